"""Reads an uploaded calendar, whichever program it came from."""

import json
import re
from dataclasses import replace
from pathlib import PureWindowsPath
from string import capwords

from calendars.errors import BadCalendar
from calendars.importers.fantasy_calendar import read_fantasy_calendar
from calendars.importers.simple_calendar import read_simple_calendar
from calendars.importers.typed_months import read_months
from calendars.importers.validation import strip_html
from calendars.preview import Preview
from rules.values import MAX_JSON_VALUES, MAX_NAME, MAX_UPLOAD_BYTES, small_json
from tables.importers.decoding import decode

MAX_CALENDARS = 50
MONTH_LISTS = (".txt", ".csv", ".tsv", ".md")
# The words of a file's name that are not the calendar's name.
NOT_A_NAME = re.compile(r"\b(?:(?:simple|fantasy) ?calendar|export)\b|\(\d+\)", re.I)


def read_file(data: bytes, filename: str) -> list[Preview]:
    """Returns every calendar in a file, or raises BadCalendar if there is none."""
    if len(data) > MAX_UPLOAD_BYTES:
        raise BadCalendar(f"A calendar file can be at most {MAX_UPLOAD_BYTES // 1_000_000} MB.")
    if not (decoded := decode(data)):
        raise BadCalendar("This is not a text file. Export the calendar as JSON.")
    if not (text := decoded.text.strip()):
        raise BadCalendar("The file is empty.")
    # This kind of path splits at either slash.
    path = PureWindowsPath(filename)
    name = _name_from_filename(path.stem)
    is_a_list = path.suffix.lower() in MONTH_LISTS and not text.startswith("{")
    previews = [replace(read_months(text), name=name)] if is_a_list else _read_export(_parse_json(text), name)
    return [replace(preview, warnings=decoded.warnings + preview.warnings) for preview in previews]


def _name_from_filename(stem: str) -> str:
    """Returns a calendar's name from its file's: "simple-calendar-harptos" gives "Harptos"."""
    words = strip_html(NOT_A_NAME.sub("", re.sub(r"[-_]", " ", stem[:MAX_NAME])))
    return (capwords(words) if words.islower() else words)[:MAX_NAME] or "Imported calendar"


def _parse_json(text: str) -> object:
    try:
        small_json(text)
    except ValueError:
        raise BadCalendar(
            f"A calendar file can hold at most {MAX_JSON_VALUES:,} values. Export it without its events or notes."
        ) from None
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BadCalendar(
            f"The file is not valid JSON at line {error.lineno}, column {error.colno}."
        ) from None
    except (RecursionError, ValueError):
        raise BadCalendar("The file's JSON is nested too deeply, or holds too long a number.") from None


def _read_export(data: object, name: str) -> list[Preview]:
    """Returns the calendars in parsed JSON, using the reader for the program that wrote it."""
    match data:
        case {"static_data": _}:
            return [read_fantasy_calendar(data, name)]
        case {"calendar": {"months": _} as calendar} | ({"months": _, "leapYear": _} as calendar):
            return [read_simple_calendar(calendar, name)]
        case {"calendars": [_, *_] as calendars}:
            return _read_several(list(calendars), name)
        case {"calendars": []}:
            raise BadCalendar("This export holds no calendar. Tick one in Simple Calendar, and export again.")
        case {"monthSettings": _}:
            raise BadCalendar(
                "This is an export of Simple Calendar 1. Export it again from version 2 or later."
            )
    raise BadCalendar("This JSON is neither a Simple Calendar nor a Fantasy Calendar export.")


def _read_several(calendars: list[object], name: str) -> list[Preview]:
    """Returns the readable calendars of a Simple Calendar export, with a warning about each of the others."""
    if len(calendars) > MAX_CALENDARS:
        raise BadCalendar(f"A file can hold at most {MAX_CALENDARS} calendars.")
    previews, errors = [], {}
    for number, calendar in enumerate(calendars, 1):
        try:
            previews.append(read_simple_calendar(calendar, name))
        except BadCalendar as error:
            errors[number] = error
    if not previews:
        raise errors[1]
    left_out = [f"Calendar {number} of the file is left out. {error}" for number, error in errors.items()]
    return [preview.with_warnings(*left_out) for preview in previews]

"""Reads an uploaded calendar, whichever program it came from."""

import json
import re
from dataclasses import replace
from pathlib import PureWindowsPath

from calendars.errors import BadCalendar
from calendars.importers.exports import read_each
from calendars.importers.fantasy_calendar import read_fantasy_calendar
from calendars.importers.seasons_and_stars import read_seasons_and_stars
from calendars.importers.simple_calendar import read_simple_calendar
from calendars.importers.typed_months import read_months
from calendars.preview import Preview
from rules.values import MAX_JSON_VALUES, MAX_NAME, MAX_UPLOAD_BYTES, small_json
from tables.importers.files import decode

MONTH_LISTS = (".txt", ".csv", ".tsv", ".md")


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
    is_a_list = path.suffix.lower() in MONTH_LISTS and not text.startswith("{")
    previews = [read_months(text)] if is_a_list else _read_export(_parse_json(text))
    name = " ".join(re.split(r"[-_\s]+", path.stem)).strip()
    return [
        replace(each, name=(each.name or name)[:MAX_NAME], warnings=decoded.warnings + each.warnings)
        for each in previews
    ]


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


def _read_export(data: object) -> list[Preview]:
    """Returns the calendars in parsed JSON, using the reader for the program that wrote it."""
    match data:
        case {"static_data": _}:
            return [read_fantasy_calendar(data)]
        case (
            {"id": _, "translations": _} | {"baseCalendar": _} | {"months": [{"days": _}, *_], "leapYear": _}
        ):
            return read_seasons_and_stars(data)
        case {"calendars": [{"file": _} | {"url": _}, *_]}:
            raise BadCalendar(
                "This file only lists a pack of Seasons & Stars calendars. Import one of its files."
            )
        case {"calendar": {"months": _} as calendar} | ({"months": _, "leapYear": _} as calendar):
            return [read_simple_calendar(calendar)]
        case {"calendars": [_, *_] as calendars}:
            return read_each(list(calendars), read_simple_calendar)
        case {"calendars": []}:
            raise BadCalendar("This export holds no calendar. Tick one in Simple Calendar, and export again.")
        case {"monthSettings": _}:
            raise BadCalendar(
                "This is an export of Simple Calendar 1. Export it again from version 2 or later."
            )
    raise BadCalendar("This JSON is not a calendar of Simple Calendar, Seasons & Stars or Fantasy Calendar.")

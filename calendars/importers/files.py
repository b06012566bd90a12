"""Reads an uploaded calendar, whichever program it came from."""

import json
import re
from dataclasses import replace
from pathlib import PureWindowsPath
from string import capwords

from calendars.errors import Unreadable
from calendars.importers.fantasy_calendar import read_fantasy_calendar
from calendars.importers.shared import Reading, plain
from calendars.importers.simple_calendar import read_simple_calendar
from calendars.importers.typed_months import read_months
from rules.values import MAX_JSON_VALUES, MAX_NAME, MAX_UPLOAD_BYTES, small_json
from tables.importers.decoding import decode

MAX_CALENDARS = 50
MONTH_LISTS = (".txt", ".csv", ".tsv", ".md")
# What a file's name says of its program, and not of its world.
NOT_A_NAME = re.compile(r"\b(?:(?:simple|fantasy) ?calendar|export)\b|\(\d+\)", re.I)


def read_file(data: bytes, filename: str) -> list[Reading]:
    """Every calendar in a file: at least one, or else `Unreadable`."""
    if len(data) > MAX_UPLOAD_BYTES:
        raise Unreadable(f"A calendar file can be at most {MAX_UPLOAD_BYTES // 1_000_000} MB.")
    if not (decoded := decode(data)):
        raise Unreadable("This is not a text file. Export the calendar as JSON.")
    if not (text := decoded.text.strip()):
        raise Unreadable("The file is empty.")
    # This kind of path splits at either slash.
    path = PureWindowsPath(filename)
    name = _title(path.stem)
    is_a_list = path.suffix.lower() in MONTH_LISTS and not text.startswith("{")
    readings = [replace(read_months(text), name=name)] if is_a_list else _read_json(_parse(text), name)
    return [replace(reading, warnings=decoded.warnings + reading.warnings) for reading in readings]


def _title(stem: str) -> str:
    """For a calendar with no name of its own: "simple-calendar-harptos" is Harptos."""
    words = plain(NOT_A_NAME.sub("", re.sub(r"[-_]", " ", stem[:MAX_NAME])))
    return (capwords(words) if words.islower() else words)[:MAX_NAME] or "Imported calendar"


def _parse(text: str) -> object:
    try:
        small_json(text)
    except ValueError:
        raise Unreadable(
            f"A calendar file can hold at most {MAX_JSON_VALUES:,} values. Export it without its events or notes."
        ) from None
    try:
        return json.loads(text)
    except json.JSONDecodeError as fault:
        raise Unreadable(
            f"The file is not valid JSON at line {fault.lineno}, column {fault.colno}."
        ) from None
    except (RecursionError, ValueError):
        raise Unreadable("The file's JSON is nested too deeply, or holds too long a number.") from None


def _read_json(data: object, name: str) -> list[Reading]:
    match data:
        case {"static_data": _}:
            return [read_fantasy_calendar(data, name)]
        case {"calendar": {"months": _} as calendar} | ({"months": _, "leapYear": _} as calendar):
            return [read_simple_calendar(calendar, name)]
        case {"calendars": [_, *_] as calendars}:
            return _read_several(list(calendars), name)
        case {"calendars": []}:
            raise Unreadable("This export holds no calendar. Tick one in Simple Calendar, and export again.")
        case {"monthSettings": _}:
            raise Unreadable(
                "This is an export of Simple Calendar 1. Export it again from version 2 or later."
            )
    raise Unreadable("This JSON is neither a Simple Calendar nor a Fantasy Calendar export.")


def _read_several(calendars: list[object], name: str) -> list[Reading]:
    """One calendar that cannot be read does not keep the GM from choosing another."""
    if len(calendars) > MAX_CALENDARS:
        raise Unreadable(f"A file can hold at most {MAX_CALENDARS} calendars.")
    readings, faults = [], {}
    for number, calendar in enumerate(calendars, 1):
        try:
            readings.append(read_simple_calendar(calendar, name))
        except Unreadable as fault:
            faults[number] = fault
    if not readings:
        raise faults[1]
    left_out = tuple(
        f"Calendar {number} of the file is left out. {fault}" for number, fault in faults.items()
    )
    return [replace(reading, warnings=reading.warnings + left_out) for reading in readings]

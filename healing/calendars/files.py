"""Reads an uploaded calendar, whichever program it came from."""

import json
from dataclasses import replace
from pathlib import PureWindowsPath

from healing.calendars.errors import Unreadable
from healing.calendars.fantasy_calendar import read_fantasy_calendar
from healing.calendars.reading import Reading, plain
from healing.calendars.simple_calendar import read_simple_calendar
from healing.calendars.typed_months import read_months
from rules.values import MAX_NAME, MAX_UPLOAD_BYTES

MAX_CALENDARS = 50
# A calendar has too few words to tell dozens of code pages apart: "Año" would come out as "Ańo".
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
MONTH_LISTS = (".txt", ".csv", ".tsv", ".md")


def read_file(data: bytes, filename: str) -> list[Reading]:
    """Every calendar in a file: at least one, or else `Unreadable`."""
    text = _decode(data)
    # This kind of path splits at either slash.
    path = PureWindowsPath(filename)
    name = plain(path.stem[:MAX_NAME]) or "Calendar"
    if path.suffix.lower() in MONTH_LISTS and not text.startswith("{"):
        return [replace(read_months(text), name=name)]
    return _read_json(_parse(text), name)


def _decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    if len(data) > MAX_UPLOAD_BYTES:
        raise Unreadable(f"A calendar file can be at most {MAX_UPLOAD_BYTES // 1_000_000} MB.")
    match = from_bytes(data, cp_isolation=ENCODINGS).best()
    if match is None:
        raise Unreadable("This is not a text file. Export the calendar as JSON.")
    if text := str(match).strip():
        return text
    raise Unreadable("The file is empty.")


def _parse(text: str) -> object:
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

"""Reads the ranges in a cell, including those that a spreadsheet has turned into dates."""

import re
from functools import lru_cache

from rules.tables.ranges import Range, read_range

LONGEST = 40
MONTHS = (
    "jan|ene|gen|jän|sty",
    "feb|f[eé]v|lut",
    "mar|mär|mrz|mrt",
    "apr|avr|abr|kwi",
    "ma[yigj]|mei",
    "jun|juin|giu|cze",
    "jul|juil|lug|lip",
    "aug|ao[uû]|ago|sie",
    "sep|set|wrz",
    "o[ck]t|ott|out|paź",
    "nov|lis",
    "de[cz]|déc|dic|gru",
)
MONTH = re.compile("(?:" + "|".join(f"({names})" for names in MONTHS) + r")[a-zé]{0,6}\.?", re.I)
MIDNIGHT = re.compile(r"[ T](?:0?0|12):00(?::00)?(?: AM)?$")


def ranges_in(text: str) -> tuple[Range, ...]:
    """Returns the ranges that make up the whole text: usually one or none, but two for "4 and 8-10"."""
    return _read_ranges(text) if len(text) <= LONGEST else ()


@lru_cache(maxsize=4096)
def _read_ranges(text: str) -> tuple[Range, ...]:
    text = text.lstrip("([#=\"'").rstrip('.:)]"')
    # A ten-sided die shows 10 as 0, and a spreadsheet cuts 00 down to it.
    text = re.sub(r"^([1-9]\d?)[-–]0$", lambda found: f"{found[1]}-1{'0' * len(found[1])}", text)
    if whole := read_range(text):
        return (whole,)
    parts = [read_range(part) for part in re.split(r", | and | or | & ", text)]
    return tuple(filter(None, parts)) if all(parts) else ()


def date_as_range(text: str) -> Range | None:
    """Returns the range that a spreadsheet may have turned into this date: 3-5 for 5-Mar."""
    if len(text) > LONGEST or not re.search(r"\d", text):
        return None
    parts = re.split(r"[-/., ]+", MIDNIGHT.sub("", text).rstrip("."))
    numbers = [number for part in parts if (number := _date_part(part))]
    if len(numbers) != len(parts) or len(parts) not in (2, 3):
        return None
    if len(parts) == 2 and "/" not in text and not MONTH.search(text):
        return None
    ends = numbers[1:] if len(parts) == 3 and numbers[0] > 31 else numbers[:2]
    low, high = sorted(end % 100 for end in ends)
    return (low, high) if 1 <= low <= 12 else None


def is_range(text: str) -> bool:
    return bool(text and (ranges_in(text) or date_as_range(text)))


def _date_part(part: str) -> int | None:
    """Returns the number of a day, a month or a year, or None for other words."""
    if month := MONTH.fullmatch(part):
        return month.lastindex
    return int(part) if re.fullmatch(r"\d{1,2}|(?:19|20)\d\d", part) else None

"""Reads a calendar that is typed or pasted, one month to a line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from calendars.errors import Unreadable
from calendars.importers.month_columns import Columns
from calendars.importers.month_lines import GAP, PUNCTUATION, pattern, read_period, split_line
from calendars.importers.shared import Reading, blaming, plain
from calendars.importers.typed_settings import Settings
from calendars.periods import MAX_PERIODS, Period
from rules.values import MAX_ROWS

MAX_LINE = 1_000
MARKUP = re.compile(r"^ *(?:[-*•]|#+) +|[*_`]{1,2}")
TOTAL = pattern(rf"(?:grand )?(?:totals?|sum)(?: days)?(?:{GAP}|[\d/])*(?:days)?")
# Its number is a year, not a length.
DATED_TITLE = pattern(r"(?:the )?year \d+\b\D*|.*\bcalendar\b.*")


def read_months(text: str) -> Reading:
    settings, warnings = Settings(), list[str]()
    lines = {}
    for number, line in _lines(text):
        with _on_line(number):
            if not settings.read(line.strip(PUNCTUATION)):
                lines[number] = line
    periods = _periods(lines, settings, warnings)
    if not periods:
        raise Unreadable("There are no months here. Type one to a line, with its length: “Frostfall 30”.")
    if len(periods) > MAX_PERIODS:
        raise Unreadable(f"A year can have at most {MAX_PERIODS} months and festivals.")
    with blaming("The calendar"):
        return Reading(settings.calendar(periods, warnings), "Custom calendar", warnings=tuple(warnings))


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    with blaming(f"Line {number}"):
        try:
            yield
        except Unreadable as fault:
            raise Unreadable(f"Line {number}: {fault}") from None


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that say something, by number. Tabs stay, as they part a spreadsheet's cells."""
    lines = text.lstrip("\ufeff").rstrip().splitlines()
    if len(lines) > MAX_ROWS or any(len(line) > MAX_LINE for line in lines):
        raise Unreadable(f"Months take at most {MAX_ROWS:,} lines of {MAX_LINE:,} characters.")
    for number, line in enumerate(lines, 1):
        line = "\t".join(map(plain, MARKUP.sub("", line).split("\t")))
        if any(map(str.isalnum, line)) and not TOTAL.fullmatch(line.strip(PUNCTUATION)):
            yield number, line


def _periods(lines: dict[int, str], settings: Settings, warnings: list[str]) -> tuple[Period, ...]:
    header, columns = _header(lines)
    if columns and (unread := columns.unread()):
        warnings.append(f"These columns are not used: {', '.join(unread)}.")
    periods: list[Period] = []
    for number, line in lines.items():
        if line == lines.get(header):
            continue
        with _on_line(number):
            if number > header and (parts := _split(line, columns, periods)):
                period, note = read_period(*parts)
                periods.append(period)
            else:
                note = _not_a_month(line.strip(PUNCTUATION), settings, at_top=not periods)
        if note:
            warnings.append(f"Line {number}: {note}")
    return tuple(periods)


def _split(line: str, columns: Columns | None, periods: list[Period]) -> tuple[str, str] | None:
    if columns:
        return columns.split(line)
    if not periods and DATED_TITLE.fullmatch(line):
        return None
    return split_line(line.strip(PUNCTUATION), 1 + sum(not period.festival for period in periods))


def _not_a_month(line: str, settings: Settings, at_top: bool) -> str:
    if settings.read_bare_week(line):
        return "These are taken as the weekdays."
    if at_top:
        return f"“{line}” is taken as a title, not a month."
    raise Unreadable(f"“{line}” needs a name and a length, as in “Frostfall 30”.")


def _header(lines: dict[int, str]) -> tuple[int, Columns | None]:
    for number, line in lines.items():
        if columns := Columns.from_header(line):
            return number, columns
    return 0, None

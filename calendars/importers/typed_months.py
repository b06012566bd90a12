"""Reads a calendar that is typed or pasted: a line for each month, and lines about weeks and leap years."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from calendars.calendar import Calendar
from calendars.errors import BadCalendar, validating
from calendars.importers.month_lines import (
    GAP,
    PUNCTUATION,
    Columns,
    names_in,
    pattern,
    read_period,
    split_line,
)
from calendars.leap import LeapRule
from calendars.periods import MAX_PERIODS, Period
from calendars.preview import Preview
from rules.values import MAX_ROWS
from tables.importers.markup import from_html

MAX_LINE = 1_000
MARKUP = re.compile(r"^ *(?:[-*•]|#+) +|[*_`]{1,2}")
TOTAL = pattern(rf"(?:grand )?(?:totals?|sum)(?: days)?(?:{GAP}|[\d/])*(?:days)?")
# The number in such a title is a year, not a length.
DATED_TITLE = pattern(r"(?:the )?year \d+\b\D*|.*\bcalendar\b.*")
WEEK = pattern(rf"(?:week ?days?|days of the week|week(?= ?:)|days(?= ?:))(?: are)?{GAP}+(.*)")
RESTART = pattern(r"(?:the )?weeks? restarts?(?: (?:each|every) month)?")
LEAP_RULE = pattern(rf"leap (?:years?|rule){GAP}+(.*)")
EVERY = pattern(r"(?:every )?(\d+)(?:th|nd|rd)?(?: years?)?(?:,? from (?:year )?(-?\d+))?")
ANCHOR = pattern(r"(?:the )?(?:year )?(-?\d+) (?:starts|begins) on (?:an? )?(.+)")


def read_months(text: str) -> Preview:
    reader, lines = MonthsReader(), {}
    for number, line in _numbered_lines(text):
        with _errors_with_line_number(number):
            if not reader.read_setting(line.strip(PUNCTUATION)):
                lines[number] = line
    headers = ((number, found) for number, line in lines.items() if (found := Columns.from_header(line)))
    header, columns = next(headers, (0, None))
    if columns and columns.unread:
        reader.warnings.append(f"These columns are not used: {', '.join(columns.unread)}.")
    for number, line in lines.items():
        with _errors_with_line_number(number):
            if line != lines.get(header):
                warnings = reader.read_line(line, columns, number > header)
                reader.warnings += [f"Line {number}: {warning}" for warning in warnings]
    with validating("The calendar"):
        return Preview(reader.build(), warnings=tuple(reader.warnings))


def _numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yields each line's number and its text without markup, leaving out empty lines and totals."""
    lines = text.lstrip("\ufeff").rstrip().splitlines()
    if len(lines) > MAX_ROWS or any(len(line) > MAX_LINE for line in lines):
        raise BadCalendar(f"Months take at most {MAX_ROWS:,} lines of {MAX_LINE:,} characters.")
    for number, line in enumerate(lines, 1):
        # Tabs stay, because they separate a spreadsheet's cells.
        line = "\t".join(" ".join(from_html(cell).text.split()) for cell in MARKUP.sub("", line).split("\t"))
        if any(map(str.isalnum, line)) and not TOTAL.fullmatch(line.strip(PUNCTUATION)):
            yield number, line


@contextmanager
def _errors_with_line_number(number: int) -> Iterator[None]:
    """Puts the line's number before any error that is raised inside."""
    with validating(f"Line {number}"):
        try:
            yield
        except BadCalendar as error:
            raise BadCalendar(f"Line {number}: {error}") from None


@dataclass
class MonthsReader:
    """Collects the parts of a calendar, line by line."""

    periods: list[Period] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    weekdays: tuple[str, ...] = ()
    week_restarts: bool = False
    leap_rule: LeapRule | None = None
    anchor: tuple[int, str] | None = None

    def read_setting(self, line: str) -> bool:
        """Reads a line about the week or leap years. Returns False for any other line."""
        if RESTART.fullmatch(line):
            self.week_restarts = True
        elif found := WEEK.fullmatch(line):
            if self.weekdays:
                raise BadCalendar("The weekdays are given twice.")
            names = names_in(found[1])
            self.weekdays = tuple(names if len(names) > 1 else found[1].split())
            if len(self.weekdays) < 2:
                raise BadCalendar("Name each weekday, as in “Weekdays: Sunday, Moonday, Starday”.")
        elif found := LEAP_RULE.fullmatch(line):
            self.leap_rule = _read_leap_rule(found[1])
        elif found := ANCHOR.fullmatch(line):
            self.anchor = int(found[1]), found[2]
        else:
            return False
        return True

    def read_line(self, line: str, columns: Columns | None, below_header: bool) -> list[str]:
        """Reads a line as a month, or else as a title, and returns any warnings about it."""
        text, parts = line.strip(PUNCTUATION), None
        if columns:
            parts = columns.split(line) if below_header else None
        elif self.periods or not DATED_TITLE.fullmatch(line):
            parts = split_line(text, 1 + sum(not period.festival for period in self.periods))
        if parts:
            period, warnings = read_period(*parts)
            self.periods.append(period)
            return warnings
        advice = " If these are the weekdays, begin the line with “Weekdays:”." * (len(names_in(text)) > 2)
        if self.periods:
            raise BadCalendar(f"“{text}” needs a name and a length, as in “Frostfall 30”.{advice}")
        return [f"“{text}” is taken as a title, not a month.{advice}"]

    def build(self) -> Calendar:
        """Returns the calendar that the lines describe."""
        if not self.periods:
            raise BadCalendar(
                "There are no months here. Type one to a line, with its name and then its length: “Frostfall 30”."
            )
        if len(self.periods) > MAX_PERIODS:
            raise BadCalendar(f"A year can have at most {MAX_PERIODS} months and festivals.")
        if self.leap_rule is None and any(period.days != period.leap_days for period in self.periods):
            self.leap_rule = LeapRule.every(4)
            self.warnings.append(
                "Every 4th year is taken as a leap year. A line like “Leap years: every 8” changes that."
            )
        return Calendar(
            periods=tuple(self.periods),
            leap_rule=self.leap_rule or LeapRule(),
            weekdays=self.weekdays,
            week_restarts=self.week_restarts,
            anchor_year=self.anchor[0] if self.anchor else 1,
            anchor_weekday=self._first_weekday(*self.anchor) if self.anchor else 0,
        )

    def _first_weekday(self, year: int, name: str) -> int:
        """Returns the index of the weekday that a year is said to start on, if it can start there."""
        weekdays = [weekday.casefold() for weekday in self.weekdays]
        if name.casefold() not in weekdays:
            raise BadCalendar(f"The year {year} starts on “{name}”, which is not one of the weekdays.")
        if self.week_restarts and name.casefold() != weekdays[0]:
            raise BadCalendar(f"No year can start on {name} if the week restarts each month.")
        return weekdays.index(name.casefold())


def _read_leap_rule(text: str) -> LeapRule:
    if found := EVERY.fullmatch(text):
        return LeapRule.every(int(found[1]), int(found[2] or 0))
    if text.casefold() == "gregorian":
        return LeapRule.gregorian()
    if text.casefold() in ("none", "never"):
        return LeapRule()
    raise BadCalendar(
        f"Leap years can be “every 4”, “every 4 from 1372”, “Gregorian” or “none”, not “{text}”."
    )

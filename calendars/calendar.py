"""A calendar, which converts between dates and counts of days, and its tie to a campaign's numbered days."""

from bisect import bisect_right
from calendar import day_name, month_name, monthrange
from collections.abc import Callable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from calendars.errors import BadDate
from calendars.leap import MAX_YEAR, LeapRule, Year
from calendars.periods import MAX_PERIODS, MAX_WEEKDAYS, Period, Weekday
from rules.values import Label, Name, Value
from rules.words import count_of


class Date(NamedTuple):
    """A date. `period` is an index into the calendar's periods, and `day` a position in it, from 1."""

    year: int
    period: int
    day: int


class DayTotals:
    """Running totals of days from year 0 over one leap cycle, so that no conversion loops over years."""

    def __init__(self, calendar: "Calendar", days: Callable[[Period, bool], int]) -> None:
        self.leaps = calendar.leaps
        self.periods = [[0, *accumulate(days(p, leap) for p in calendar.periods)] for leap in (False, True)]
        self.years = [0, *accumulate(self.periods[leap][-1] for leap in self.leaps)]

    def before(self, year: int, period: int = 0) -> int:
        """Returns the days that pass before that period of that year begins."""
        cycles, year = divmod(year, len(self.leaps))
        return cycles * self.years[-1] + self.years[year] + self.periods[self.leaps[year]][period]

    def locate(self, count: int) -> tuple[int, int, int]:
        """Returns the year, the period and the days into it, once `count` days have passed."""
        cycles, count = divmod(count, self.years[-1])
        year = bisect_right(self.years, count) - 1
        count -= self.years[year]
        starts = self.periods[self.leaps[year]]
        period = bisect_right(starts, count) - 1
        return cycles * len(self.leaps) + year, period, count - starts[period]


class Calendar(Value):
    """Months, leap years and weekdays. Do not `model_copy` one: the copy would keep the cached totals."""

    periods: tuple[Period, ...] = Field(min_length=1, max_length=MAX_PERIODS)
    leap_rule: LeapRule = Field(default_factory=LeapRule)
    year_zero: bool = True
    weekdays: tuple[Name, ...] = Field(default=(), max_length=MAX_WEEKDAYS)
    # The first day of `anchor_year` that is inside the week falls on `anchor_weekday`.
    anchor_year: Year = 1
    anchor_weekday: Weekday = 0
    week_restarts: bool = False
    show_weekday: bool = True
    year_prefix: Label = ""
    year_suffix: Label = ""

    @model_validator(mode="after")
    def _check_days_and_weekdays(self) -> Self:
        if not (self.year_length(leap=False) and self.year_length(leap=True)):
            raise ValueError("Every year needs at least one day.")
        starts = [self.anchor_weekday, *(period.starts_on or 0 for period in self.periods)]
        if max(starts) >= max(len(self.weekdays), 1):
            raise ValueError("A year or a month starts on a weekday that the week does not have.")
        self.check_year(self.anchor_year)
        return self

    @cached_property
    def leaps(self) -> bytes:
        """One leap cycle from year 0, with a 1 for each leap year and a 0 for each common year."""
        return self.leap_rule.pattern()

    @cached_property
    def _days(self) -> DayTotals:
        return DayTotals(self, Period.length)

    @cached_property
    def _week_days(self) -> DayTotals:
        return DayTotals(self, Period.days_with_a_weekday)

    def _astronomical(self, year: int) -> int:
        """Returns the year's number in a count that includes a year 0."""
        return year + 1 if year < 0 and not self.year_zero else year

    def is_leap(self, year: int) -> bool:
        return bool(self.leaps[self._astronomical(year) % len(self.leaps)])

    def year_length(self, leap: bool) -> int:
        return sum(period.length(leap) for period in self.periods)

    def check_year(self, year: int) -> None:
        if abs(year) > MAX_YEAR:
            raise BadDate(f"Years go up to {MAX_YEAR:,}.")
        if year == 0 and not self.year_zero:
            raise BadDate("This calendar has no year 0.")

    def check(self, date: Date) -> None:
        """Raises BadDate unless the calendar has that date."""
        self.check_year(date.year)
        if not 0 <= date.period < len(self.periods):
            raise BadDate("This calendar has no such month.")
        period = self.periods[date.period]
        length = period.length(self.is_leap(date.year))
        if not 1 <= date.day <= length:
            raise BadDate(f"{period.name} has {count_of(length, 'day')} in {date.year}.")

    def day_count(self, date: Date) -> int:
        """Returns the number of days from the first day of year 1 to a date."""
        self.check(date)
        before = self._days.before(self._astronomical(date.year), date.period) - self._days.before(1)
        return before + date.day - 1

    def date_of(self, count: int) -> Date:
        """Returns the date that is `count` days after the first day of year 1."""
        year, period, days = self._days.locate(count + self._days.before(1))
        return Date(year if year > 0 or self.year_zero else year - 1, period, days + 1)

    def new_year(self, year: int) -> Date:
        """Returns the first date of a year."""
        self.check_year(year)
        return self.date_of(self._days.before(self._astronomical(year)) - self._days.before(1))

    def years_before(self, date: Date, count: int) -> Date:
        """Returns the same date that many years earlier, or the next one if that year lacks it."""
        year = self._astronomical(date.year) - count
        length = self.periods[date.period].length(bool(self.leaps[year % len(self.leaps)]))
        days = self._days.before(year, date.period) + min(date.day - 1, length)
        return self.date_of(days - self._days.before(1))

    def weekday(self, date: Date) -> str | None:
        days = self.periods[date.period].weekdays_before(date.day, self.is_leap(date.year))
        if days is None or not self.weekdays:
            return None
        return self.weekdays[(self._first_weekday(date) + days) % len(self.weekdays)]

    def _first_weekday(self, date: Date) -> int:
        """Returns the index of the weekday on which the date's period starts, not yet wrapped to a week."""
        start = self.periods[date.period].starts_on
        if start is not None or self.week_restarts:
            return start or 0
        anchor = self._week_days.before(self._astronomical(self.anchor_year))
        passed = self._week_days.before(self._astronomical(date.year), date.period) - anchor
        return self.anchor_weekday + passed

    def short(self, date: Date, with_year: bool = False) -> str:
        """Returns a date in words, such as "29 March" or "Midwinter"."""
        words = self.periods[date.period].name_of_day(date.day, self.is_leap(date.year))
        return f"{words} {date.year}" if with_year else words

    def long(self, date: Date) -> str:
        """Returns a date in full, such as "Tuesday, 29 March 2022" or "Midwinter 1495 DR"."""
        weekday = self.weekday(date) if self.show_weekday else None
        words = " ".join(filter(None, [self.short(date), self.year_prefix, str(date.year), self.year_suffix]))
        return f"{weekday}, {words}" if weekday else words


class AnchoredCalendar(Value):
    """A calendar and the date of campaign day 1. Replacing it changes the days' dates, but not their numbers."""

    calendar: Calendar
    day_one: Date

    @model_validator(mode="after")
    def _day_one_exists(self) -> Self:
        self.calendar.check(self.day_one)
        return self

    @classmethod
    def at(cls, calendar: Calendar, date: Date, day: int) -> Self:
        """Returns the calendar anchored so that campaign day `day` falls on `date`."""
        day_one = calendar.date_of(calendar.day_count(date) - day + 1)
        calendar.check(day_one)
        return cls(calendar=calendar, day_one=day_one)

    @cached_property
    def _day_zero(self) -> int:
        return self.calendar.day_count(self.day_one) - 1

    def date_of(self, day: int) -> Date:
        return self.calendar.date_of(self._day_zero + day)

    def day_of(self, date: Date) -> int:
        return self.calendar.day_count(date) - self._day_zero


def gregorian() -> Calendar:
    """Returns the calendar of our own world, extended back before 1582 as `datetime` extends it."""
    periods = tuple(
        Period(name=month_name[month], days=monthrange(2023, month)[1], leap_days=monthrange(2024, month)[1])
        for month in range(1, 13)
    )
    return Calendar(
        periods=periods, leap_rule=LeapRule.gregorian(), year_zero=False, weekdays=tuple(day_name)
    )

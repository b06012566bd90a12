"""A calendar: dates, the count of days that they stand for, and their names."""

from functools import cached_property
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from calendars.cycle_totals import Tally
from calendars.errors import BadDate
from calendars.leap import MAX_YEAR, LeapRule, Year
from calendars.periods import MAX_PERIODS, MAX_WEEKDAYS, Period, Weekday
from rules.time import count_of
from rules.values import Label, Name, Value


class Date(NamedTuple):
    """`period` is an index into the calendar's periods, and `day` a place in that period, from 1."""

    year: int
    period: int
    day: int


class Calendar(Value):
    """Change one by building another: `model_copy` would carry over the cached totals."""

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
    def _is_sound(self) -> Self:
        if not (self.year_length(leap=False) and self.year_length(leap=True)):
            raise ValueError("Every year needs at least one day.")
        pins = [self.anchor_weekday, *(period.starts_on or 0 for period in self.periods)]
        if max(pins) >= max(len(self.weekdays), 1):
            raise ValueError("A year or a month starts on a weekday that the week does not have.")
        self.check_year(self.anchor_year)
        return self

    @cached_property
    def leaps(self) -> bytes:
        return self.leap_rule.pattern()

    @cached_property
    def _days(self) -> Tally:
        return Tally(self.periods, self.leaps, Period.length)

    @cached_property
    def _week(self) -> Tally:
        return Tally(self.periods, self.leaps, Period.days_in_week)

    def _unbroken(self, year: int) -> int:
        """With no year 0, the year -1 takes its place in sums and in the leap rule."""
        return year + 1 if year < 0 and not self.year_zero else year

    def is_leap(self, year: int) -> bool:
        return bool(self.leaps[self._unbroken(year) % len(self.leaps)])

    def year_length(self, leap: bool) -> int:
        return sum(period.length(leap) for period in self.periods)

    def check_year(self, year: int) -> None:
        if abs(year) > MAX_YEAR:
            raise BadDate(f"Years go up to {MAX_YEAR:,}.")
        if year == 0 and not self.year_zero:
            raise BadDate("This calendar has no year 0.")

    def check(self, date: Date) -> None:
        self.check_year(date.year)
        if not 0 <= date.period < len(self.periods):
            raise BadDate("This calendar has no such month.")
        period = self.periods[date.period]
        length = period.length(self.is_leap(date.year))
        if not 1 <= date.day <= length:
            raise BadDate(f"{period.name} has {count_of(length, 'day')} in {date.year}.")

    def day_count(self, date: Date) -> int:
        """The days from the first day of year 1 to a date."""
        self.check(date)
        return self._days.before(self._unbroken(date.year), date.period) + date.day - 1 - self._days.before(1)

    def date_of(self, count: int) -> Date:
        year, period, days = self._days.locate(count + self._days.before(1))
        return Date(year if year > 0 or self.year_zero else year - 1, period, days + 1)

    def new_year(self, year: int) -> Date:
        self.check_year(year)
        return self.date_of(self._days.before(self._unbroken(year)) - self._days.before(1))

    def weekday(self, date: Date) -> str | None:
        days = self.periods[date.period].weekdays_before(date.day, self.is_leap(date.year))
        if days is None or not self.weekdays:
            return None
        return self.weekdays[(self._first_weekday(date) + days) % len(self.weekdays)]

    def _first_weekday(self, date: Date) -> int:
        pin = self.periods[date.period].starts_on
        if pin is not None or self.week_restarts:
            return pin or 0
        anchor = self._week.before(self._unbroken(self.anchor_year))
        return self.anchor_weekday + self._week.before(self._unbroken(date.year), date.period) - anchor

    def short(self, date: Date, with_year: bool = False) -> str:
        """Such as "29 March" or "Midwinter"."""
        words = self.periods[date.period].words(date.day, self.is_leap(date.year))
        return f"{words} {date.year}" if with_year else words

    def long(self, date: Date) -> str:
        """Such as "Tuesday, 29 March 2022" or "Midwinter 1495 DR"."""
        weekday = self.weekday(date) if self.show_weekday else None
        parts = (
            weekday and f"{weekday},",
            self.short(date),
            self.year_prefix,
            str(date.year),
            self.year_suffix,
        )
        return " ".join(filter(None, parts))

"""A calendar that is tied to a campaign's numbered days."""

from functools import cached_property
from typing import Self

from pydantic import model_validator

from calendars.calendar import Calendar, Date
from calendars.typed_dates import read_date
from rules.values import Value


class AnchoredCalendar(Value):
    """A calendar and the date of campaign day 1. Replacing it renames the days and moves nothing."""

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

    def long(self, day: int) -> str:
        return self.calendar.long(self.date_of(day))

    def short(self, day: int, today: int) -> str:
        date = self.date_of(day)
        return self.calendar.short(date, with_year=date.year != self.date_of(today).year)

    def read_day(self, text: str, today: int) -> int:
        """Returns the campaign day of a typed date. One with a year may be in the past, even before day 1."""
        return self.day_of(read_date(text, self.calendar, self.date_of(today)))

"""The months and festivals that make up a year."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.values import Label, Name, Value

MAX_PERIODS = 200
MAX_PERIOD_DAYS = 1_000
MAX_HOLIDAYS = 20
MAX_WEEKDAYS = 100

Days = Annotated[int, Field(ge=0, le=MAX_PERIOD_DAYS)]
Weekday = Annotated[int, Field(ge=0, lt=MAX_WEEKDAYS)]


class Holiday(Value):
    """A day outside the week, set into a period after so many of its ordinary days."""

    name: Label = ""
    after: Days
    leap_only: bool = False
    numbered: bool = True

    @model_validator(mode="after")
    def _can_be_named(self) -> Self:
        if not (self.name or self.numbered):
            raise ValueError("A day with no number needs a name.")
        return self


class Period(Value):
    """A month or a festival. Its methods take a day by its place, from 1, holidays included."""

    name: Name
    # Ordinary days, in a common and in a leap year. Holidays come on top.
    days: Days
    leap_days: Days
    holidays: tuple[Holiday, ...] = Field(default=(), max_length=MAX_HOLIDAYS)
    festival: bool = False
    in_week: bool = True
    # Pins this period's weekdays, and leaves those of later periods as they would have been.
    starts_on: Weekday | None = None
    first_number: int = Field(default=1, ge=0, le=100_000)

    @model_validator(mode="after")
    def _holidays_are_in_order(self) -> Self:
        places = [holiday.after for holiday in self.holidays]
        if places != sorted(places):
            raise ValueError(f"The holidays of {self.name} are out of order.")
        return self

    def ordinary_days(self, leap: bool) -> int:
        return self.leap_days if leap else self.days

    def days_in_week(self, leap: bool) -> int:
        return self.ordinary_days(leap) if self.in_week else 0

    def length(self, leap: bool) -> int:
        return self.ordinary_days(leap) + len(self.holidays_in(leap))

    def holidays_in(self, leap: bool) -> dict[int, Holiday]:
        """The holidays of such a year, by their places."""
        places: dict[int, Holiday] = {}
        for holiday in self.holidays:
            if leap or not holiday.leap_only:
                places[min(holiday.after, self.ordinary_days(leap)) + len(places) + 1] = holiday
        return places

    def is_one_day(self) -> bool:
        return self.festival and max(self.days, self.leap_days) == 1 and not self.holidays

    def weekdays_before(self, day: int, leap: bool) -> int | None:
        """How far the week has moved since the period began, or None if this day is outside the week."""
        holidays = self.holidays_in(leap)
        if day in holidays or not self.in_week:
            return None
        return day - 1 - len([place for place in holidays if place < day])

    def number(self, day: int, leap: bool) -> int | None:
        """The number that people give to a day, if it has one."""
        skipped = [place for place, holiday in self.holidays_in(leap).items() if not holiday.numbered]
        if day in skipped:
            return None
        return self.first_number + day - 1 - len([place for place in skipped if place < day])

    def place(self, number: int, leap: bool) -> int | None:
        """The day that bears a number, if such a year has one."""
        day = number - self.first_number + 1
        for place, holiday in self.holidays_in(leap).items():
            day += place <= day and not holiday.numbered
        return day if 1 <= day <= self.length(leap) else None

    def words(self, day: int, leap: bool) -> str:
        if self.is_one_day():
            return self.name
        holiday = self.holidays_in(leap).get(day)
        return holiday.name if holiday and holiday.name else f"{self.number(day, leap)} {self.name}"

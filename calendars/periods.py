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
    """A day outside the week, which comes `after` that many ordinary days of its period."""

    name: Label = ""
    after: Days
    leap_only: bool = False
    numbered: bool = True

    @model_validator(mode="after")
    def _has_a_name_or_a_number(self) -> Self:
        if not (self.name or self.numbered):
            raise ValueError("A day with no number needs a name.")
        return self


class Period(Value):
    """A month or a festival. In its methods, `day` is a position from 1 that counts holidays too."""

    name: Name
    # Ordinary days, in a common and in a leap year. Holidays come on top.
    days: Days
    leap_days: Days
    holidays: tuple[Holiday, ...] = Field(default=(), max_length=MAX_HOLIDAYS)
    festival: bool = False
    in_week: bool = True
    # The weekday that it always starts on. This does not move the weekdays of later periods.
    starts_on: Weekday | None = None
    first_number: int = Field(default=1, ge=0, le=100_000)

    @model_validator(mode="after")
    def _holidays_are_in_order(self) -> Self:
        positions = [holiday.after for holiday in self.holidays]
        if positions != sorted(positions):
            raise ValueError(f"The holidays of {self.name} are out of order.")
        return self

    def ordinary_days(self, leap: bool) -> int:
        return self.leap_days if leap else self.days

    def days_with_a_weekday(self, leap: bool) -> int:
        return self.ordinary_days(leap) if self.in_week else 0

    def length(self, leap: bool) -> int:
        return self.ordinary_days(leap) + len(self.holidays_in(leap))

    def holidays_in(self, leap: bool) -> dict[int, Holiday]:
        """Returns the holidays of a leap or a common year, by position."""
        positions: dict[int, Holiday] = {}
        for holiday in self.holidays:
            if leap or not holiday.leap_only:
                positions[min(holiday.after, self.ordinary_days(leap)) + len(positions) + 1] = holiday
        return positions

    def is_one_day(self) -> bool:
        """Returns whether it is a one-day festival, whose date is written without a number."""
        return self.festival and max(self.days, self.leap_days) == 1 and not self.holidays

    def weekdays_before(self, day: int, leap: bool) -> int | None:
        """Returns how many weekdays of the period come before a day, or None if the day is outside the week."""
        holidays = self.holidays_in(leap)
        if day in holidays or not self.in_week:
            return None
        return day - 1 - sum(position < day for position in holidays)

    def number(self, day: int, leap: bool) -> int | None:
        """Returns the number that a day is known by, or None for an unnumbered holiday."""
        skipped = [position for position, holiday in self.holidays_in(leap).items() if not holiday.numbered]
        return None if day in skipped else self.first_number + day - 1 - sum(each < day for each in skipped)

    def position_of(self, named: int | Holiday, leap: bool) -> int | None:
        """Returns the position of a holiday or of the day with that number, if such a year has it."""
        if isinstance(named, Holiday):
            return next((day for day, holiday in self.holidays_in(leap).items() if holiday is named), None)
        day = named - self.first_number + 1
        for position, holiday in self.holidays_in(leap).items():
            day += position <= day and not holiday.numbered
        return day if 1 <= day <= self.length(leap) else None

    def name_of_day(self, day: int, leap: bool) -> str:
        if self.is_one_day():
            return self.name
        holiday = self.holidays_in(leap).get(day)
        return holiday.name if holiday and holiday.name else f"{self.number(day, leap)} {self.name}"

"""Reads a calendar file of Seasons & Stars, the Foundry VTT module, with each of its variants."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from pydantic import AliasChoices, AliasPath, Field

from calendars.calendar import Calendar, gregorian
from calendars.errors import BadCalendar, validating
from calendars.importers.exports import (
    MAX_CALENDARS,
    FoundryModel,
    Named,
    PlainText,
    leap_rule,
    read_each,
    weekday_names,
)
from calendars.leap import Year
from calendars.periods import MAX_PERIODS, MAX_WEEKDAYS, Days, Period
from calendars.preview import Preview

# The module takes each section that a file leaves out from its Gregorian calendar, whose week begins on Sunday.
EARTH = gregorian()


class Month(Named):
    days: Days = Field(validation_alias=AliasChoices("days", "length"))


class Intercalary(Named):
    before: PlainText = ""
    after: PlainText = ""
    days: Days = 1
    leap_year_only: bool = False
    counts_for_weekdays: bool = True

    def as_period(self) -> Period:
        days = self.days or 1
        return Period(
            name=self.name or "Festival",
            days=0 if self.leap_year_only else days,
            leap_days=days,
            festival=True,
            in_week=self.counts_for_weekdays,
        )


class LeapSettings(FoundryModel):
    rule: PlainText = "gregorian"
    interval: int = 0
    offset: int = 0
    month: PlainText = "February"
    extra_days: int = 1


class YearSettings(FoundryModel):
    epoch: Year = 0
    current_year: Year | None = None
    # The weekday on which the year `epoch` starts.
    start_day: int = 6
    prefix: PlainText = ""
    suffix: PlainText = ""


class Override(Named):
    days: Days | None = None


class Overrides(FoundryModel):
    year: dict[str, Any] = {}
    months: dict[PlainText, Override] = Field(default={}, max_length=MAX_PERIODS)
    weekdays: dict[PlainText, Override] = Field(default={}, max_length=MAX_WEEKDAYS)


class Variant(Named):
    default: bool = False
    # The module calls it an offset, but it replaces the epoch.
    epoch: Year | None = Field(default=None, validation_alias=AliasPath("config", "yearOffset"))
    overrides: Overrides = Field(default_factory=Overrides)


class Translation(FoundryModel):
    label: PlainText = ""


class StarsFile(Named):
    base_calendar: PlainText = "gregorian"
    translations: dict[str, Translation] = Field(default={}, max_length=200)
    year: YearSettings = Field(default_factory=YearSettings)
    leap_year: LeapSettings = Field(default_factory=LeapSettings)
    months: list[Month] = Field(
        default_factory=lambda: [Month(name=month.name, days=month.days) for month in EARTH.periods],
        max_length=MAX_PERIODS,
    )
    weekdays: list[Named] = Field(
        default_factory=lambda: [Named(name=EARTH.weekdays[day]) for day in range(-1, 6)],
        max_length=MAX_WEEKDAYS,
    )
    intercalary: list[Intercalary] = Field(default=[], max_length=MAX_PERIODS)
    hours: int = Field(default=24, validation_alias=AliasPath("time", "hoursInDay"))
    variants: dict[str, Variant] = Field(default={}, max_length=MAX_CALENDARS)

    def label(self) -> str:
        """Returns the calendar's name, in English if the file has it."""
        translation = self.translations.get("en") or next(iter(self.translations.values()), Translation())
        return translation.label or self.name


def read_seasons_and_stars(data: object) -> list[Preview]:
    """Returns the file's calendar and its variants. A default variant stands in for the calendar itself."""
    with validating("The Seasons & Stars file"):
        file = StarsFile.model_validate(data)
    if file.base_calendar != "gregorian":
        raise BadCalendar(
            f"This file holds only variants of the calendar “{file.base_calendar}”, without its months. "
            "Import that calendar's own file."
        )
    variants = sorted(file.variants.values(), key=lambda variant: not variant.default)
    if not any(variant.default for variant in variants):
        variants.insert(0, Variant())
    return read_each(variants, partial(_read_variant, file))


def _read_variant(file: StarsFile, variant: Variant) -> Preview:
    leap, renamed = file.leap_year, variant.overrides.weekdays
    with validating(f"The variant “{variant.name}”" if variant.name else "The Seasons & Stars file"):
        year = _year_settings(file.year, variant)
        rule = leap_rule(leap.rule, leap.interval, leap.offset if leap.rule == "custom" else 0)
        calendar = Calendar(
            # Months that share a name repeat its festivals, so stop once there are too many.
            periods=tuple(islice(_periods(file, variant), MAX_PERIODS + 1)),
            leap_rule=rule,
            weekdays=weekday_names(renamed.get(day.name, day).name or day.name for day in file.weekdays),
            anchor_year=year.epoch,
            anchor_weekday=year.start_day % len(file.weekdays),
            year_prefix=year.prefix,
            year_suffix=year.suffix,
        )
    name = ": ".join(filter(None, [file.label(), variant.name]))
    today = None if year.current_year is None else calendar.new_year(year.current_year)
    return Preview(calendar, name, today, tuple(_warnings(file)))


def _year_settings(base: YearSettings, variant: Variant) -> YearSettings:
    """Returns a variant's settings for years. A new epoch moves the current year with it."""
    year = base.model_dump(by_alias=True)
    if variant.epoch is not None:
        year["epoch"] = variant.epoch
        if base.current_year is not None:
            year["currentYear"] += variant.epoch - base.epoch
    return YearSettings.model_validate(year | variant.overrides.year)


def _periods(file: StarsFile, variant: Variant) -> Iterator[Period]:
    """Yields the months in order, each with the intercalary days that come before and after it."""
    for number, month in enumerate(file.months, 1):
        override = variant.overrides.months.get(month.name, month)
        name, days = override.name or month.name or f"Month {number}", override.days or month.days
        leap_days = max(days + file.leap_year.extra_days, 1) if month.name == file.leap_year.month else days
        festivals = file.intercalary if month.name else []
        yield from (each.as_period() for each in festivals if each.before == month.name)
        yield Period(name=name, days=days, leap_days=leap_days)
        yield from (each.as_period() for each in festivals if each.after == month.name)


def _warnings(file: StarsFile) -> Iterator[str]:
    """Yields a warning for each part of the file that has no effect."""
    months, leap = {month.name for month in file.months if month.name}, file.leap_year
    for each in file.intercalary:
        if not months & {each.before, each.after}:
            yield f"“{each.name}” is left out, as it is not before or after any month of the file."
    if "month" in leap.model_fields_set and leap.rule != "none" and leap.month not in months:
        yield f"The leap day is left out, as the file has no month called “{leap.month}”."
    if file.hours != 24:
        yield f"The file's day has {file.hours} hours. The rules still count 24 to a day."

"""Reads a JSON export of Simple Calendar, the Foundry VTT module."""

from pydantic import Field

from calendars.calendar import Calendar, Date
from calendars.errors import validating
from calendars.importers.exports import FoundryModel, Named, PlainText, leap_rule, weekday_names
from calendars.leap import LeapRule
from calendars.periods import MAX_PERIODS, MAX_WEEKDAYS, Days, Period
from calendars.preview import Preview
from rules.values import MAX_NAME


class Month(Named):
    number_of_days: Days
    number_of_leap_year_days: int | None = None
    numeric_representation_offset: int = 0
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None


class LeapSettings(FoundryModel):
    rule: PlainText = "none"
    custom_mod: int = 0
    starting_year: int = 0


class YearSettings(FoundryModel):
    year_zero: int = 0
    first_weekday: int = 0
    prefix: PlainText = ""
    postfix: PlainText = ""
    show_weekday_headings: bool = True


class CurrentDate(FoundryModel):
    year: int
    month: int
    day: int


class SimpleExport(Named):
    months: list[Month] = Field(max_length=MAX_PERIODS)
    weekdays: list[Named] = Field(default=[], max_length=MAX_WEEKDAYS)
    leap_year: LeapSettings = Field(default_factory=LeapSettings)
    year: YearSettings = Field(default_factory=YearSettings)
    current_date: CurrentDate | None = None


def read_simple_calendar(data: object) -> Preview:
    with validating("The Simple Calendar file"):
        export = SimpleExport.model_validate(data)
        leap, week = export.leap_year, len(export.weekdays) or 1
        rule = leap_rule(leap.rule, leap.custom_mod, leap.starting_year)
        calendar = Calendar(
            periods=tuple(_as_period(month, n, rule, week) for n, month in enumerate(export.months, 1)),
            leap_rule=rule,
            weekdays=weekday_names(day.name for day in export.weekdays),
            anchor_year=export.year.year_zero,
            anchor_weekday=export.year.first_weekday % week,
            show_weekday=export.year.show_weekday_headings,
            year_prefix=export.year.prefix,
            year_suffix=export.year.postfix,
        )
    preview, now = Preview(calendar, export.name), export.current_date
    return preview.with_today(Date(now.year, now.month, now.day + 1)) if now else preview


def _as_period(month: Month, number: int, rule: LeapRule, week: int) -> Period:
    """Returns a month of the file as a month or a festival. `week` is the number of weekdays."""
    name = month.name or f"Month {number}"
    # A file keeps its leap lengths after leap years are switched off.
    leap_days = month.number_of_leap_year_days if rule.votes else None
    with validating(f"The month “{name[:MAX_NAME]}”"):
        return Period(
            name=name,
            days=month.number_of_days,
            leap_days=month.number_of_days if leap_days is None else leap_days,
            festival=month.intercalary,
            in_week=month.intercalary_include or not month.intercalary,
            starts_on=None if month.starting_weekday is None else (month.starting_weekday - 1) % week,
            first_number=month.numeric_representation_offset + 1,
        )

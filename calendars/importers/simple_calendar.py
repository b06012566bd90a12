"""Reads a calendar of Simple Calendar, the Foundry VTT module."""

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from calendars.calendar import Calendar, Date
from calendars.importers.shared import Foreign, Plain, Reading, blaming, checked_today, unsupported
from calendars.leap import LeapRule
from calendars.periods import MAX_PERIODS, MAX_WEEKDAYS, Days, Period
from rules.values import MAX_NAME


class Part(Foreign):
    model_config = ConfigDict(alias_generator=to_camel)


class Month(Part):
    name: Plain = ""
    number_of_days: Days
    number_of_leap_year_days: int | None = None
    numeric_representation_offset: int = 0
    intercalary: bool = False
    intercalary_include: bool = False
    starting_weekday: int | None = None


class Named(Part):
    name: Plain = ""


class Leap(Part):
    rule: Plain = "none"
    custom_mod: int = 0
    starting_year: int = 0


class Years(Part):
    year_zero: int = 0
    first_weekday: int = 0
    prefix: Plain = ""
    postfix: Plain = ""
    show_weekday_headings: bool = True


class Today(Part):
    year: int
    month: int
    day: int


class Source(Named):
    months: list[Month] = Field(max_length=MAX_PERIODS)
    weekdays: list[Named] = Field(default=[], max_length=MAX_WEEKDAYS)
    leap_year: Leap = Field(default_factory=Leap)
    year: Years = Field(default_factory=Years)
    current_date: Today | None = None


def read_simple_calendar(data: object, default_name: str) -> Reading:
    with blaming("The Simple Calendar file"):
        source = Source.model_validate(data)
        calendar = _calendar(source)
    warnings: list[str] = []
    now = source.current_date
    today = checked_today(calendar, Date(now.year, now.month, now.day + 1), warnings) if now else None
    return Reading(calendar, source.name[:MAX_NAME] or default_name, today, tuple(warnings))


def _calendar(source: Source) -> Calendar:
    rule = _leap_rule(source.leap_year)
    week = len(source.weekdays) or 1
    return Calendar(
        periods=tuple(_period(month, number, rule, week) for number, month in enumerate(source.months, 1)),
        leap_rule=rule,
        weekdays=tuple(day.name or f"Weekday {number}" for number, day in enumerate(source.weekdays, 1)),
        anchor_year=source.year.year_zero,
        anchor_weekday=source.year.first_weekday % week,
        show_weekday=source.year.show_weekday_headings,
        year_prefix=source.year.prefix,
        year_suffix=source.year.postfix,
    )


def _leap_rule(leap: Leap) -> LeapRule:
    match leap.rule.casefold():
        case "gregorian":
            return LeapRule.gregorian(leap.starting_year)
        case "custom" if leap.custom_mod > 0:
            return LeapRule.every(leap.custom_mod, leap.starting_year)
        case "custom" | "none":
            return LeapRule()
    raise unsupported(f"The leap rule is “{leap.rule}”")


def _period(month: Month, number: int, rule: LeapRule, week: int) -> Period:
    name = month.name or f"Month {number}"
    # A file keeps its leap lengths after leap years are switched off.
    leap_days = month.number_of_leap_year_days if rule.votes else None
    with blaming(f"The month “{name[:MAX_NAME]}”"):
        return Period(
            name=name,
            days=month.number_of_days,
            leap_days=month.number_of_days if leap_days is None else leap_days,
            festival=month.intercalary,
            in_week=month.intercalary_include or not month.intercalary,
            starts_on=None if month.starting_weekday is None else (month.starting_weekday - 1) % week,
            first_number=month.numeric_representation_offset + 1,
        )

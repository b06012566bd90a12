"""Folds Fantasy Calendar's leap days and leap months, each with its own interval, into one leap rule."""

import re

from calendars.errors import Unreadable
from calendars.importers.fantasy_file import LeapDay, Timespan, YearData
from calendars.importers.shared import blaming, unsupported
from calendars.leap import LeapRule, Vote
from calendars.periods import Holiday, Period

# "!" votes against a leap year, and "+" ignores the offset.
VOTE = re.compile(r"([!+]{0,2})([1-9][0-9]{0,8})(?:\.0)?")
NEVER, ALWAYS = b"\0", b"\1"


def rule_of(part: LeapDay | Timespan) -> LeapRule:
    terms = [VOTE.fullmatch(term) for term in part.interval.replace(" ", "").strip(",").split(",")]
    if not all(terms):
        raise Unreadable(
            f"“{part.name}” has the interval “{part.interval}”, not one like “4” or “400,!100,4”."
        )
    with blaming(f"The interval of “{part.name}”"):
        votes = [
            Vote(every=int(term[2]), offset=0 if "+" in term[1] else part.offset, leap="!" not in term[1])
            for term in filter(None, terms)
        ]
        return LeapRule(votes=tuple(sorted(votes, key=lambda vote: -vote.every)))


def years_of(part: LeapDay | Timespan) -> bytes:
    return rule_of(part).pattern()


def shared_rule(data: YearData) -> LeapRule:
    parts: list[LeapDay | Timespan] = [*data.timespans, *data.leap_days]
    by_years = {years_of(part): part for part in parts}
    leaping = [part for years, part in by_years.items() if years not in (NEVER, ALWAYS)]
    if len(leaping) > 1:
        raise unsupported(f"“{leaping[0].name}” and “{leaping[1].name}” follow different leap rules")
    return rule_of(leaping[0]) if leaping else LeapRule()


def periods_of(data: YearData) -> tuple[Period, ...]:
    for day in data.leap_days:
        _refuse_odd_day(day, data)
    return tuple(_period(index, span, data) for index, span in enumerate(data.timespans))


def _refuse_odd_day(day: LeapDay, data: YearData) -> None:
    if not 0 <= day.timespan < len(data.timespans):
        raise Unreadable(f"The leap day “{day.name}” is in a month that the file does not have.")
    if day.adds_week_day and not day.intercalary:
        raise unsupported(f"The leap day “{day.name}” adds a weekday")
    if day.removes_day or day.removes_week_day:
        raise unsupported(f"The leap day “{day.name}” removes a day")
    # There, an interval counts the times that the month has come round, not years.
    if years_of(data.timespans[day.timespan]) != ALWAYS and years_of(day) != ALWAYS:
        raise unsupported(f"The leap day “{day.name}” has an interval of its own inside a leap month")


def _period(index: int, span: Timespan, data: YearData) -> Period:
    name = span.name or f"Month {index + 1}"
    festival = span.type == "intercalary"
    if span.week and span.week != data.global_week and not festival:
        raise unsupported(f"The month “{name}” has a week of its own")
    years = years_of(span)
    extras = [] if years == NEVER else [day for day in data.leap_days if day.timespan == index]
    extras = [day for day in extras if years_of(day) != NEVER]
    ordinary = [years_of(day) for day in extras if not day.intercalary]
    with blaming(f"The month “{name}”"):
        holidays = [_holiday(day, span) for day in extras if day.intercalary]
        return Period(
            name=name,
            days=span.length + ordinary.count(ALWAYS) if years == ALWAYS else 0,
            leap_days=0 if years == NEVER else span.length + len(ordinary),
            holidays=tuple(sorted(holidays, key=lambda holiday: holiday.after)),
            festival=festival,
            in_week=not festival,
        )


def _holiday(day: LeapDay, span: Timespan) -> Holiday:
    leap_only = years_of(day) != ALWAYS or years_of(span) != ALWAYS
    if span.type == "intercalary":
        # The day lengthens its festival, wherever the file says that it stands.
        return Holiday(name=day.name, after=span.length, leap_only=leap_only)
    return Holiday(name=day.name, after=day.day, leap_only=leap_only, numbered=not day.not_numbered)

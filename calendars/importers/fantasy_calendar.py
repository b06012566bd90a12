"""Reads a JSON export of Fantasy Calendar. Its leap days and leap months must share one leap rule."""

import re
from typing import Annotated, Literal

from pydantic import Field

from calendars.calendar import Calendar, Date
from calendars.errors import BadCalendar, BadDate, unsupported, validating
from calendars.importers.exports import FileModel, PlainText, weekday_names
from calendars.leap import MAX_YEAR, LeapCondition, LeapRule
from calendars.periods import MAX_PERIODS, MAX_WEEKDAYS, Days, Holiday, Period
from calendars.preview import Preview
from rules.values import tidied
from rules.words import count_of

# One term of an interval. "!" excludes those years, and "+" ignores the offset.
TERM = re.compile(r"([!+]{0,2})([1-9][0-9]{0,8})(?:\.0)?")
NEVER, ALWAYS = b"\0", b"\1"


class Recurring(FileModel):
    """A month or a leap day, which occurs in the years that its interval picks."""

    name: PlainText = ""
    interval: PlainText = "1"
    offset: int = 0

    def leap_rule(self) -> LeapRule:
        terms = [TERM.fullmatch(term) for term in self.interval.replace(" ", "").strip(",").split(",")]
        if not all(terms):
            raise BadCalendar(
                f"“{self.name}” has the interval “{self.interval}”, not one like “4” or “400,!100,4”."
            )
        with validating(f"The interval of “{self.name}”"):
            votes = [
                LeapCondition(
                    every=int(term[2]), offset=0 if "+" in term[1] else self.offset, leap="!" not in term[1]
                )
                for term in filter(None, terms)
            ]
            return LeapRule(votes=tuple(sorted(votes, key=lambda each: -each.every)))

    def years(self) -> bytes:
        """Returns the repeating pattern of the years in which it occurs."""
        return self.leap_rule().pattern()


class Timespan(Recurring):
    type: Annotated[Literal["month", "intercalary"], tidied(lambda text: text.strip().casefold())] = "month"
    length: Days
    week: list[PlainText] = Field(default=[], max_length=MAX_WEEKDAYS)


class LeapDay(Recurring):
    name: PlainText = "Leap day"
    timespan: int
    intercalary: bool = False
    # An intercalary day comes after this day of its month.
    day: Days = 0
    not_numbered: bool = False
    adds_week_day: bool = False
    removes_day: bool = False
    removes_week_day: bool = False


class YearData(FileModel):
    timespans: list[Timespan] = Field(max_length=MAX_PERIODS)
    leap_days: list[LeapDay] = Field(default=[], max_length=MAX_PERIODS)
    global_week: list[PlainText] = Field(default=[], max_length=MAX_WEEKDAYS)
    first_day: int = 1
    overflow: bool = True


class FantasyDate(FileModel):
    year: int | None = None
    timespan: int = 0
    day: int = 1
    epoch: int | None = Field(default=None, ge=-(MAX_YEAR**2), le=MAX_YEAR**2)

    def as_date(self) -> Date | None:
        return None if self.year is None else Date(self.year, self.timespan, self.day)


class EraSettings(FileModel):
    starting_era: bool = False
    ends_year: bool = False
    restart: bool = False


class Era(FileModel):
    name: PlainText = "Era"
    settings: EraSettings = Field(default_factory=EraSettings)
    date: FantasyDate = Field(default_factory=FantasyDate)


class FantasySettings(FileModel):
    year_zero_exists: bool = False


class StaticData(FileModel):
    year_data: YearData
    eras: list[Era] = Field(default=[], max_length=1_000)
    settings: FantasySettings = Field(default_factory=FantasySettings)


class FantasyExport(FileModel):
    name: PlainText = ""
    static_data: StaticData
    dynamic_data: FantasyDate = Field(default_factory=FantasyDate)


def read_fantasy_calendar(data: object) -> Preview:
    with validating("The Fantasy Calendar file"):
        export = FantasyExport.model_validate(data)
        year, year_zero = export.static_data.year_data, export.static_data.settings.year_zero_exists
        for day in year.leap_days:
            _check_leap_day(day, year)
        calendar = Calendar(
            periods=tuple(_as_period(index, span, year) for index, span in enumerate(year.timespans)),
            leap_rule=_shared_leap_rule(year),
            year_zero=year_zero,
            weekdays=weekday_names(year.global_week),
            anchor_year=0 if year_zero else 1,
            anchor_weekday=(year.first_day - 1) % (len(year.global_week) or 1),
            week_restarts=not year.overflow,
        )
    for era in export.static_data.eras:
        _check_era(era, calendar)
    preview, today = Preview(calendar, export.name), export.dynamic_data.as_date()
    return _warn_of_epoch(preview.with_today(today), export.dynamic_data.epoch) if today else preview


def _shared_leap_rule(year: YearData) -> LeapRule:
    """Returns the one rule that all leap days and leap months follow, or raises BadCalendar."""
    by_years = {part.years(): part for part in (*year.timespans, *year.leap_days)}
    leaping = [part for years, part in by_years.items() if years not in (NEVER, ALWAYS)]
    if len(leaping) > 1:
        raise unsupported(f"“{leaping[0].name}” and “{leaping[1].name}” follow different leap rules")
    return leaping[0].leap_rule() if leaping else LeapRule()


def _check_leap_day(day: LeapDay, year: YearData) -> None:
    """Raises BadCalendar if a leap day does anything but add a day to one of the file's months."""
    if not 0 <= day.timespan < len(year.timespans):
        raise BadCalendar(f"The leap day “{day.name}” is in a month that the file does not have.")
    if day.adds_week_day and not day.intercalary:
        raise unsupported(f"The leap day “{day.name}” adds a weekday")
    if day.removes_day or day.removes_week_day:
        raise unsupported(f"The leap day “{day.name}” removes a day")
    # Inside a leap month, an interval counts the times that the month has occurred, not years.
    if year.timespans[day.timespan].years() != ALWAYS and day.years() != ALWAYS:
        raise unsupported(f"The leap day “{day.name}” has an interval of its own inside a leap month")


def _check_era(era: Era, calendar: Calendar) -> None:
    """Raises BadCalendar if an era would change which day is which."""
    # The starting era has no beginning, so its date and its settings mean nothing.
    if era.settings.starting_era:
        return
    if era.settings.ends_year and not _is_last_of_year(era.date.as_date(), calendar):
        raise unsupported(f"The era “{era.name}” ends a year early")
    if era.settings.restart and (era.settings.ends_year or era.date.year != calendar.anchor_year):
        raise unsupported(f"The era “{era.name}” restarts the count of years")


def _is_last_of_year(date: Date | None, calendar: Calendar) -> bool:
    try:
        return date is not None and calendar.date_of(calendar.day_count(date) + 1).year != date.year
    except BadDate:
        return False


def _as_period(index: int, span: Timespan, year: YearData) -> Period:
    """Returns a timespan of the file as a month or a festival, with its leap days."""
    name, festival = span.name or f"Month {index + 1}", span.type == "intercalary"
    if span.week and span.week != year.global_week and not festival:
        raise unsupported(f"The month “{name}” has a week of its own")
    years = span.years()
    extras = [day for day in year.leap_days if day.timespan == index and NEVER not in (years, day.years())]
    ordinary = [day.years() for day in extras if not day.intercalary]
    with validating(f"The month “{name}”"):
        holidays = [_as_holiday(day, span) for day in extras if day.intercalary]
        return Period(
            name=name,
            days=span.length + ordinary.count(ALWAYS) if years == ALWAYS else 0,
            leap_days=0 if years == NEVER else span.length + len(ordinary),
            holidays=tuple(sorted(holidays, key=lambda holiday: holiday.after)),
            festival=festival,
            in_week=not festival,
        )


def _as_holiday(day: LeapDay, span: Timespan) -> Holiday:
    """Returns an intercalary leap day as a holiday of its month."""
    leap_only = day.years() != ALWAYS or span.years() != ALWAYS
    if span.type == "intercalary":
        # The day lengthens its festival, wherever the file says that it stands.
        return Holiday(name=day.name, after=span.length, leap_only=leap_only)
    return Holiday(name=day.name, after=day.day, leap_only=leap_only, numbered=not day.not_numbered)


def _warn_of_epoch(preview: Preview, epoch: int | None) -> Preview:
    """Adds a warning if the file's count of days, which can be stale, disagrees with its current date."""
    calendar, today = preview.calendar, preview.today
    if today is None or epoch is None:
        return preview
    gap = abs(calendar.day_count(today) - calendar.day_count(calendar.new_year(calendar.anchor_year)) - epoch)
    warning = (
        f"The file's own count of days (its epoch) is {count_of(gap, 'day')} away from its current date. "
        f"Check that Fantasy Calendar shows {calendar.long(today)}."
    )
    return preview.with_warnings(warning) if gap else preview

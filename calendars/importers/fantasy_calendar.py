"""Reads an export of Fantasy Calendar."""

from calendars.calendar import Calendar, Date
from calendars.importers.fantasy_file import Era, Moment, Source, StaticData
from calendars.importers.fantasy_periods import periods_of, shared_rule
from calendars.importers.shared import Reading, blaming, checked_today, unsupported
from rules.time import count_of
from rules.values import MAX_NAME


def read_fantasy_calendar(data: object, default_name: str) -> Reading:
    with blaming("The Fantasy Calendar file"):
        source = Source.model_validate(data)
        calendar = _calendar(source.static_data)
    for era in source.static_data.eras:
        _refuse_odd_era(era, calendar)
    warnings: list[str] = []
    today = _today(source.dynamic_data, calendar, warnings)
    return Reading(calendar, source.name[:MAX_NAME] or default_name, today, tuple(warnings))


def _calendar(static: StaticData) -> Calendar:
    data = static.year_data
    return Calendar(
        periods=periods_of(data),
        leap_rule=shared_rule(data),
        year_zero=static.settings.year_zero_exists,
        weekdays=tuple(name or f"Weekday {number}" for number, name in enumerate(data.global_week, 1)),
        anchor_year=0 if static.settings.year_zero_exists else 1,
        anchor_weekday=(data.first_day - 1) % (len(data.global_week) or 1),
        week_restarts=not data.overflow,
    )


def _refuse_odd_era(era: Era, calendar: Calendar) -> None:
    # The starting era reaches back for ever, so its date and its switches mean nothing.
    if era.settings.starting_era:
        return
    if era.settings.ends_year and not _is_last_day(era.date, calendar):
        raise unsupported(f"The era “{era.name}” ends a year early")
    if era.settings.restart and (era.settings.ends_year or era.date.year != calendar.anchor_year):
        raise unsupported(f"The era “{era.name}” restarts the count of years")


def _is_last_day(moment: Moment, calendar: Calendar) -> bool:
    date = _date(moment, calendar, [])
    return date is not None and calendar.date_of(calendar.day_count(date) + 1).year != date.year


def _date(moment: Moment, calendar: Calendar, warnings: list[str]) -> Date | None:
    if moment.year is None:
        return None
    return checked_today(calendar, Date(moment.year, moment.timespan, moment.day), warnings)


def _today(now: Moment, calendar: Calendar, warnings: list[str]) -> Date | None:
    today = _date(now, calendar, warnings)
    if today is None or now.epoch is None:
        return today
    epoch = calendar.day_count(today) - calendar.day_count(calendar.new_year(calendar.anchor_year))
    # The epoch is a stored total that an edit can leave behind, so a mismatch is for the GM to judge.
    if epoch != now.epoch:
        gap = count_of(abs(epoch - now.epoch), "day")
        warnings.append(
            f"The file's own count of days (its epoch) is {gap} away from its current date. "
            f"Check that Fantasy Calendar shows {calendar.long(today)}."
        )
    return today

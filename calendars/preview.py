"""A calendar laid out for the GM to check against their own."""

from typing import NamedTuple

from calendars.calendar import Calendar
from calendars.forms import TodayForm, today_in
from calendars.importers.shared import Reading
from calendars.leap import LeapRule
from calendars.periods import Period
from rules.narration import join_names
from rules.time import count_of


class Preview(NamedTuple):
    reading: Reading
    form: TodayForm

    @property
    def example(self) -> str:
        return self.reading.calendar.long(today_in(self.reading))

    @property
    def year(self) -> str:
        calendar = self.reading.calendar
        common, leap = calendar.year_length(leap=False), calendar.year_length(leap=True)
        if len(set(calendar.leaps)) == 1 or common == leap:
            return f"A year has {count_of(leap if calendar.leaps[0] else common, 'day')}."
        return f"A year has {count_of(common, 'day')}, or {leap} {_leap_years(calendar)}."

    @property
    def periods(self) -> list[tuple[str, str]]:
        calendar = self.reading.calendar
        return [(period.name, _length(period, calendar.leaps)) for period in calendar.periods]


def _leap_years(calendar: Calendar) -> str:
    leaps = calendar.leaps
    if leaps == LeapRule.gregorian().pattern():
        return "in Gregorian leap years"
    return f"in {count_of(sum(leaps), 'year')} of every {len(leaps)}"


def _length(period: Period, leaps: bytes) -> str:
    common, leap = period.length(all(leaps)), period.length(any(leaps))
    facts = [count_of(common, "day") if common == leap else f"{common} or {leap} days"]
    if leap and not common:
        facts = [f"{count_of(leap, 'day')} in leap years"]
    if period.festival:
        facts.append("festival")
    if period.holidays:
        names = [holiday.name for holiday in period.holidays if holiday.name]
        whole = len(names) == len(period.holidays)
        facts.append(f"with {join_names(names)}" if whole else f"{len(period.holidays)} outside the week")
    return ", ".join(facts)

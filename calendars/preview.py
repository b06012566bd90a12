"""A calendar that has been read, described for the GM to check before it is stored."""

from dataclasses import dataclass, replace
from typing import Self

from calendars.calendar import Calendar, Date
from calendars.errors import BadDate
from calendars.leap import LeapRule
from calendars.periods import Period
from rules.words import count_of, join_names


@dataclass(frozen=True)
class Preview:
    calendar: Calendar
    name: str = ""
    today: Date | None = None
    warnings: tuple[str, ...] = ()

    def with_warnings(self, *warnings: str) -> Self:
        return replace(self, warnings=self.warnings + warnings)

    def with_today(self, date: Date) -> Self:
        """Returns the preview with a file's current date, or with a warning if the calendar lacks that date."""
        try:
            self.calendar.check(date)
        except BadDate as error:
            return self.with_warnings(f"The file's current date does not exist, and is left out. {error}")
        return replace(self, today=date)

    def suggested_today(self) -> Date:
        return self.today or self.calendar.new_year(self.calendar.anchor_year)

    def example_date(self) -> str:
        return self.calendar.long(self.suggested_today())

    def describe_year(self) -> str:
        """Returns a sentence that gives the lengths of common and leap years."""
        leaps, (common, leap) = self.calendar.leaps, map(self.calendar.year_length, (False, True))
        if len(set(leaps)) == 1 or common == leap:
            return f"A year has {count_of(leap if leaps[0] else common, 'day')}."
        years = f"{count_of(sum(leaps), 'year')} of every {len(leaps)}"
        if leaps == LeapRule.gregorian().pattern():
            years = "Gregorian leap years"
        return f"A year has {count_of(common, 'day')}, or {leap} in {years}."

    def describe_periods(self) -> list[tuple[str, str]]:
        """Returns the name of each month and festival, with its length in words."""
        return [(period.name, _describe(period, self.calendar.leaps)) for period in self.calendar.periods]


def _describe(period: Period, leaps: bytes) -> str:
    """Returns a period's length and holidays in words, such as "28 or 29 days, with Yule"."""
    common, leap = period.length(all(leaps)), period.length(any(leaps))
    facts = [count_of(common, "day") if common == leap else f"{common} or {leap} days"]
    if leap and not common:
        facts = [f"{count_of(leap, 'day')} in leap years"]
    if period.festival:
        facts.append("festival")
    if names := [holiday.name for holiday in period.holidays]:
        facts.append(f"with {join_names(names)}" if all(names) else f"{len(names)} outside the week")
    return ", ".join(facts)

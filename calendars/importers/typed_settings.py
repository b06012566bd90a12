"""The typed lines that are about the week and leap years, and not about one month."""

from dataclasses import dataclass

from calendars.calendar import Calendar
from calendars.errors import Unreadable
from calendars.importers.month_lines import GAP, names_in, pattern
from calendars.leap import LeapRule
from calendars.periods import Period

WEEK = pattern(rf"(?:week ?days?|days of the week|week(?= ?:)|days(?= ?:))(?: are)?{GAP}+(.*)")
RESTART = pattern(r"(?:the )?weeks? restarts?(?: (?:each|every) month)?")
LEAP_RULE = pattern(rf"leap (?:years?|rule){GAP}+(.*)")
EVERY = pattern(r"(?:every )?(\d+)(?:th|nd|rd)?(?: years?)?(?:,? from (?:year )?(-?\d+))?")
ANCHOR = pattern(r"(?:the )?(?:year )?(-?\d+) (?:starts|begins) on (?:an? )?(.+)")
SHORTEST_BARE_WEEK = 4


@dataclass
class Settings:
    weekdays: tuple[str, ...] = ()
    week_restarts: bool = False
    leap_rule: LeapRule | None = None
    anchor: tuple[int, str] | None = None

    def read(self, line: str) -> bool:
        """Takes in a line if it is a setting."""
        if RESTART.fullmatch(line):
            self.week_restarts = True
        elif found := WEEK.fullmatch(line):
            self._set_week(found[1])
        elif found := LEAP_RULE.fullmatch(line):
            self.leap_rule = _leap_rule(found[1])
        elif found := ANCHOR.fullmatch(line):
            self.anchor = int(found[1]), found[2]
        else:
            return False
        return True

    def read_bare_week(self, line: str) -> bool:
        """Takes a list of names with no label for the week, if it is too long to be a title."""
        names = names_in(line)
        if len(names) == 1 and all(word.lower().endswith("day") for word in line.split()):
            names = line.split()
        if self.weekdays or len(names) < SHORTEST_BARE_WEEK or any(map(str.isdigit, line)):
            return False
        self.weekdays = tuple(names)
        return True

    def _set_week(self, text: str) -> None:
        if self.weekdays:
            raise Unreadable("The weekdays are given twice.")
        names = names_in(text)
        self.weekdays = tuple(names if len(names) > 1 else text.split())
        if len(self.weekdays) < 2:
            raise Unreadable("Name each weekday, as in “Weekdays: Sunday, Moonday, Starday”.")

    def calendar(self, periods: tuple[Period, ...], warnings: list[str]) -> Calendar:
        rule = self.leap_rule
        if rule is None and any(period.days != period.leap_days for period in periods):
            rule = LeapRule.every(4)
            warnings.append(
                "Every 4th year is taken as a leap year. A line like “Leap years: every 8” changes that."
            )
        year, weekday = self._anchor()
        return Calendar(
            periods=periods,
            leap_rule=rule or LeapRule(),
            weekdays=self.weekdays,
            week_restarts=self.week_restarts,
            anchor_year=year,
            anchor_weekday=weekday,
        )

    def _anchor(self) -> tuple[int, int]:
        if self.anchor is None:
            return 1, 0
        year, name = self.anchor
        weekdays = [weekday.casefold() for weekday in self.weekdays]
        if name.casefold() not in weekdays:
            raise Unreadable(f"The year {year} starts on “{name}”, which is not one of the weekdays.")
        if self.week_restarts and name.casefold() != weekdays[0]:
            raise Unreadable(f"No year can start on {name} if the week restarts each month.")
        return year, weekdays.index(name.casefold())


def _leap_rule(text: str) -> LeapRule:
    if found := EVERY.fullmatch(text):
        return LeapRule.every(int(found[1]), int(found[2] or 0))
    match text.casefold():
        case "gregorian":
            return LeapRule.gregorian()
        case "none" | "never":
            return LeapRule()
    raise Unreadable(
        f"Leap years can be “every 4”, “every 4 from 1372”, “Gregorian” or “none”, not “{text}”."
    )

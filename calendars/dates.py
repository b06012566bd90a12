"""How a campaign names its days."""

import re
from contextlib import suppress
from functools import lru_cache

from calendars.anchored import AnchoredCalendar
from calendars.errors import BadDate
from calendars.models import CampaignCalendar
from campaigns.models import Campaign
from rules.errors import Refused
from rules.stored import Stored
from rules.time import numbered_day

NUMBERED = re.compile(r"(?:day ?)?(\d{1,12})", re.ASCII | re.IGNORECASE)
# Beside a calendar, a bare number could be a day of the month.
SAID_TO_BE_NUMBERED = re.compile(r"day ?(\d{1,12})|.* \(day (\d{1,12})\)", re.ASCII | re.IGNORECASE)


class Dates:
    """Numbered days. `read` gives back the day of whatever `short` or `long` wrote."""

    def short(self, day: int) -> str:
        """For the middle of a sentence: "heals on day 36"."""
        return numbered_day(day)

    def long(self, day: int) -> str:
        """For a heading."""
        return numbered_day(day).capitalize()

    def read(self, typed: str, past: bool = False) -> int:
        """The day that the GM means. A date with no year is the next such one, or with `past` the last."""
        day = self._day(" ".join(typed.split()), past)
        if day < 1:
            raise Refused(f"That is before the campaign began, on {self.short(1)}.")
        return day

    def _day(self, text: str, past: bool) -> int:
        if found := NUMBERED.fullmatch(text):
            return int(found[1])
        raise Refused("Give the day’s number, such as 36.")


NUMBERED_DAYS = Dates()


class CalendarDates(Dates):
    def __init__(self, reckoning: AnchoredCalendar, today: int) -> None:
        self.reckoning, self.today = reckoning, today
        # Each name is checked by reading it back, which is too slow to repeat for every sentence.
        self._name = lru_cache(maxsize=512)(self._first_clear_name)

    def short(self, day: int) -> str:
        """Only the rest of this year goes without its year."""
        return self._name(day, False)

    def long(self, day: int) -> str:
        return self._name(day, True)

    def _first_clear_name(self, day: int, long: bool) -> str:
        calendar, date = self.reckoning.calendar, self.reckoning.date_of(day)
        dated = calendar.long(date) if long else calendar.short(date, with_year=True)
        for name in [dated] if long else [self.reckoning.short(day, self.today), dated]:
            with suppress(Refused):
                if self._day(name, past=False) == day:
                    return name
        # A calendar may give two days the same name.
        return f"{dated} ({numbered_day(day)})"

    def _day(self, text: str, past: bool) -> int:
        if found := SAID_TO_BE_NUMBERED.fullmatch(text):
            return int(found[1] or found[2])
        try:
            return (past and self._last(text)) or self.reckoning.read_day(text, self.today)
        except BadDate as fault:
            raise Refused(str(fault)) from None

    def _last(self, text: str) -> int | None:
        """Looks back a year at a time, as far as one cycle of leap years or the campaign's start."""
        reckoning, start = self.reckoning, self.today + 1
        for _ in range(len(reckoning.calendar.leaps) + 1):
            start = reckoning.day_of(reckoning.calendar.new_year(reckoning.date_of(start - 1).year))
            with suppress(BadDate):
                if (day := reckoning.read_day(text, start)) <= self.today:
                    return day
            if start <= 1:
                break
        return None


def calendar_of(campaign: Campaign) -> CampaignCalendar | None:
    """Django keeps the answer on the instance, also when there is no calendar."""
    return getattr(campaign, "calendar", None)


def dates_of(campaign: Campaign) -> Dates:
    calendar = calendar_of(campaign)
    return _dates(calendar.reckoning, campaign.day) if calendar else NUMBERED_DAYS


@lru_cache(maxsize=128)
def _dates(stored: str, today: int) -> CalendarDates:
    return CalendarDates(reckoning_from(stored), today)


@lru_cache(maxsize=64)
def reckoning_from(stored: str) -> AnchoredCalendar:
    return Stored(AnchoredCalendar).read(stored)

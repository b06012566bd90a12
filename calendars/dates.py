"""Writes and reads a campaign's days, as numbers or as dates of its calendar."""

import re
from contextlib import suppress
from functools import lru_cache

from calendars.calendar import AnchoredCalendar
from calendars.errors import BadDate
from calendars.models import CampaignCalendar
from calendars.typed_dates import read_date
from campaigns.models import Campaign
from rules.errors import Refused
from rules.stored import Stored
from rules.time import BACKSTORY_UNITS, WEEK_DAYS, numbered_day, on_day

NUMBERED = re.compile(r"(?:day ?)?(-?\d{1,12})", re.ASCII | re.IGNORECASE)
# Beside a calendar, a bare number could be a day of the month.
EXPLICITLY_NUMBERED = re.compile(r"day ?(-?\d{1,12})|.* \(day (-?\d{1,12})\)", re.ASCII | re.IGNORECASE)
SPAN = re.compile(r"(\d{1,7}|\ban?\b) ?(year|month|week|day)s?", re.ASCII | re.IGNORECASE)
BACK = re.compile(
    rf"(?:{SPAN.pattern},? (?:and )?){{1,4}}(?:(?P<ago>ago)|before(?: day ?(?:1|one))?)", SPAN.flags
)
UNIT_DAYS = BACKSTORY_UNITS | {"week": WEEK_DAYS}


class Dates:
    """Names days by number. `read` returns the day of whatever `short` or `long` wrote."""

    def __init__(self, day: int = 1) -> None:
        # Today, from which "3 days ago" counts.
        self.day = day

    def short(self, day: int) -> str:
        """Returns a day's name for the middle of a sentence: "heals on day 36"."""
        return numbered_day(day)

    def long(self, day: int) -> str:
        """Returns a day's name for a heading."""
        return numbered_day(day).capitalize()

    def on(self, day: int) -> str:
        """Returns a past day's name as it follows a verb: "on day 36", or "3 years before day 1"."""
        return on_day(self.short(day))

    def read(self, typed: str, past: bool = False) -> int:
        """Returns the day that was typed. A date with no year is the next such date, or with `past` the last.

        Only with `past` may it be before day 1.
        """
        text = " ".join(typed.split())
        if back := BACK.fullmatch(text):
            day = self.day if back["ago"] else 1
            for count, unit in SPAN.findall(text):
                day = self._before(day, int(count) if count.isdecimal() else 1, unit.lower())
        else:
            day = self._parse(text, past)
        if day < 1 and not past:
            raise Refused(f"That is before the campaign began, on {self.short(1)}.")
        return day

    def _before(self, day: int, count: int, unit: str) -> int:
        """Returns the day that many units earlier."""
        return day - count * UNIT_DAYS[unit]

    def _parse(self, text: str, past: bool) -> int:
        if found := NUMBERED.fullmatch(text):
            return int(found[1])
        raise Refused(f"Give the day’s number, such as 36{', or “3 years ago”' * past}.")


NUMBERED_DAYS = Dates()


class CalendarDates(Dates):
    """Names days by date. A short name leaves out the year only for the rest of this year."""

    def __init__(self, anchored: AnchoredCalendar, today: int) -> None:
        super().__init__(today)
        self.anchored, self.today = anchored, anchored.date_of(today)
        # Each name is checked by reading it back, which is too slow to repeat for every sentence.
        self._name = lru_cache(maxsize=512)(self._unambiguous_name)

    def short(self, day: int) -> str:
        return self._name(day, False)

    def long(self, day: int) -> str:
        return self._name(day, True)

    def _unambiguous_name(self, day: int, long: bool) -> str:
        """Returns the shortest name for a day that reads back as that day."""
        calendar, date = self.anchored.calendar, self.anchored.date_of(day)
        dated = calendar.long(date) if long else calendar.short(date, with_year=True)
        this_year = not long and date.year == self.today.year
        for name in [calendar.short(date), dated] if this_year else [dated]:
            with suppress(Refused):
                if self._parse(name, past=False) == day:
                    return name
        # A calendar may give two days the same name.
        return f"{dated} (day {day})"

    def _before(self, day: int, count: int, unit: str) -> int:
        if unit != "year":
            return super()._before(day, count, unit)
        return self.anchored.day_of(self.anchored.calendar.years_before(self.anchored.date_of(day), count))

    def _parse(self, text: str, past: bool) -> int:
        if found := EXPLICITLY_NUMBERED.fullmatch(text):
            return int(found[1] or found[2])
        try:
            return self.anchored.day_of(read_date(text, self.anchored.calendar, self.today, past))
        except BadDate as error:
            raise Refused(str(error)) from None


def calendar_of(campaign: Campaign) -> CampaignCalendar | None:
    """Returns the campaign's stored calendar, if any. Django caches the lookup on the instance."""
    return getattr(campaign, "calendar", None)


def dates_of(campaign: Campaign) -> Dates:
    """Returns the campaign's dates. It is the same object all day, so that what is rendered with it can be kept."""
    calendar = calendar_of(campaign)
    return _cached_dates(calendar.reckoning if calendar else "", campaign.day)


@lru_cache(maxsize=256)
def _cached_dates(stored: str, today: int) -> Dates:
    return CalendarDates(load_anchored_calendar(stored), today) if stored else Dates(today)


@lru_cache(maxsize=64)
def load_anchored_calendar(stored: str) -> AnchoredCalendar:
    return Stored(AnchoredCalendar).read(stored)

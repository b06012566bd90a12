"""How a campaign names its days."""

from campaigns.models import Campaign
from rules.errors import Refused
from rules.time import numbered_day


class Dates:
    def short(self, day: int) -> str:
        """For the middle of a sentence: "heals on day 36"."""
        return numbered_day(day)

    def long(self, day: int) -> str:
        """For a heading."""
        return numbered_day(day).capitalize()

    def read(self, typed: str, past: bool = False) -> int:
        """The day that the GM means. A date with no year is the next such one, or with `past` the last."""
        number = typed.lower().removeprefix("day").strip()
        if not (number.isascii() and number.isdigit() and len(number) < 9):
            raise Refused("Give the day’s number, such as 36.")
        return int(number)


def dates_of(campaign: Campaign) -> Dates:
    return Dates()

"""Days as percentages of a timeline's width."""

from collections.abc import Collection
from typing import NamedTuple, Self

from rules.time import WEEK_DAYS

# The furthest that a timeline looks ahead. What lies beyond runs off its edge.
HORIZON = 3 * 365
LEFT, RIGHT = 2, 98
# The share of the width that the past may take while anything lies ahead.
MOST_PAST = 0.6


class Scale(NamedTuple):
    """Past and future are each even, but a long past is squeezed so that next week can still be seen."""

    first: int
    today: int
    last: int
    past: float

    @classmethod
    def fitting(cls, days: Collection[int], today: int) -> Self:
        first = min(today, *days)
        last = max(day for day in (today, *days) if day <= today + HORIZON)
        if max(days) > last:
            # Room to see that something runs on past the rest.
            last += max(WEEK_DAYS, (last - today) // 8)
        last = max(last, first + WEEK_DAYS)
        share = (today - first) / (last - first)
        return cls(first, today, last, min(share, MOST_PAST) if max(days) > today else share)

    def x(self, day: int) -> float:
        if day > self.last:
            return 100
        if day <= self.today:
            share = self.past * (day - self.first) / max(self.today - self.first, 1)
        else:
            share = self.past + (1 - self.past) * (day - self.today) / (self.last - self.today)
        return round(LEFT + (RIGHT - LEFT) * share, 1)

"""A timeline's axis: where each day falls on it, and which dates are labelled."""

from collections.abc import Collection, Iterator
from typing import NamedTuple, Self

from calendars.dates import Dates
from rules.time import WEEK_DAYS
from rules.words import capital

# The furthest that a timeline looks ahead. What lies beyond runs off its edge.
HORIZON = 3 * 365
LEFT, RIGHT = 2, 98
# The share of the width that the past may take while anything lies ahead.
MAX_PAST_SHARE = 0.6
# The least width in pixels of an axis in each layout, by the CSS class that shows its dates.
LAYOUT_WIDTHS = {"narrow": 320, "middling": 610, "broad": 810}
# The numbers of days that may lie between two ticks.
STEPS = (1, 2, 7, 14, 28, 56, *(91 * 2**n for n in range(12)))
LETTER_PIXELS, GAP_PIXELS = 7, 3
# The share of the axis to leave between two dates, where there is a choice.
GAP_SHARE = 0.06
LONGEST_LABEL = 17


class Scale(NamedTuple):
    """Maps days to positions. A long past is drawn smaller than the future, so that next week stays visible."""

    first: int
    today: int
    last: int
    # The share of the width that the past takes.
    past: float

    @classmethod
    def fitting(cls, days: Collection[int], today: int) -> Self:
        """Returns a scale that covers today and those days, from day 1 to the horizon at most."""
        first = max(1, min(today, *days))
        last = max(day for day in (today, *days) if day <= today + HORIZON)
        if max(days) > last:
            # Room to see that something runs on past the rest.
            last += max(WEEK_DAYS, (last - today) // 8)
        last = max(last, first + WEEK_DAYS)
        share = (today - first) / (last - first)
        return cls(first, today, last, min(share, MAX_PAST_SHARE) if max(days) > today else share)

    def x(self, day: int) -> float:
        """Returns the day's position, as a percentage of the width."""
        if not self.first <= day <= self.last:
            return 0 if day < self.first else 100
        if day <= self.today:
            share = self.past * (day - self.first) / max(self.today - self.first, 1)
        else:
            share = self.past + (1 - self.past) * (day - self.today) / (self.last - self.today)
        return round(LEFT + (RIGHT - LEFT) * share, 1)


class Tick(NamedTuple):
    """A labelled date on the axis."""

    x: float
    label: str
    # Which part of the label stands at `x`, and the pixels that the label takes.
    anchor: str
    left: float
    right: float


def today_tick(scale: Scale, dates: Dates) -> Tick:
    label = f"Today, {_clipped(dates.short(scale.today))}"
    return _tick(scale.x(scale.today), label, min(LAYOUT_WIDTHS.values()))


def ticks_on(scale: Scale, dates: Dates) -> dict[str, list[Tick]]:
    """Returns the ticks for each layout: as many as fit, at round steps from today."""
    return {
        layout: [t for end in (scale.first, scale.last) for t in _ticks_towards(scale, dates, width, end)]
        for layout, width in LAYOUT_WIDTHS.items()
    }


def _ticks_towards(scale: Scale, dates: Dates, width: int, end: int) -> list[Tick]:
    """Returns the ticks from today towards the day `end`, or only `end` itself if no others fit."""
    if end == scale.today:
        return []
    direction = 1 if end > scale.today else -1
    step = direction * _days_between_ticks(scale, width, end, len(_clipped(dates.short(end))) * LETTER_PIXELS)
    days = [scale.today + n * step for n in range(1, (end - scale.today) // step + 1)]
    return [*_non_overlapping(days, scale, dates, width)] or [*_non_overlapping([end], scale, dates, width)]


def _days_between_ticks(scale: Scale, width: int, end: int, label_size: int) -> int:
    """Returns the fewest days between ticks that leave room for their labels, between today and `end`."""
    days, pixels = abs(end - scale.today), abs(scale.x(end) - scale.x(scale.today)) * width / 100
    steps = [step for step in STEPS if step <= days]
    widest = steps[-1] if days >= WEEK_DAYS else days
    return next((step for step in steps if pixels * step / days >= label_size + width * GAP_SHARE), widest)


def _non_overlapping(days: list[int], scale: Scale, dates: Dates, width: int) -> Iterator[Tick]:
    """Yields a tick for each day whose label would not overlap the previous one or today's line."""
    last = _tick(scale.x(scale.today), "", width)
    for day in days:
        tick = _tick(scale.x(day), _clipped(capital(dates.short(day))), width)
        if max(tick.left - last.right, last.left - tick.right) >= GAP_PIXELS:
            yield (last := tick)


def _tick(x: float, label: str, width: int) -> Tick:
    """Returns a tick whose label is aligned to stay within the axis."""
    at, size = x * width / 100, len(label) * LETTER_PIXELS
    if at < size / 2:
        return Tick(x, label, "start", at, at + size)
    if at > width - size / 2:
        return Tick(x, label, "end", at - size, at)
    return Tick(x, label, "middle", at - size / 2, at + size / 2)


def _clipped(label: str) -> str:
    """Cuts the middle out of a label that is too long."""
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 6]}…{label[-5:]}"

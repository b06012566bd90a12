"""The dates along a timeline's axis: whole weeks from today, as many as there is room for."""

from collections.abc import Iterator
from typing import NamedTuple

from calendars.dates import Dates
from healing.scale import Scale
from healing.words import capital
from rules.time import WEEK_DAYS

# The least width in pixels of an axis in each layout, by the CSS class that shows its dates.
ROOMS = {"narrow": 320, "middling": 610, "broad": 810}
STEPS = (1, 2, 7, 14, 28, 56, *(91 * 2**n for n in range(12)))
LETTER, GAP = 7, 3
# The share of the axis to leave between two dates, where there is a choice.
AIR = 0.06
LONGEST_LABEL = 17


class Tick(NamedTuple):
    x: float
    label: str
    # Which part of the label stands at `x`, and the pixels that the label takes.
    anchor: str
    left: float
    right: float


def today_on(scale: Scale, dates: Dates) -> Tick:
    return _tick(scale.x(scale.today), f"Today, {_clipped(dates.short(scale.today))}", min(ROOMS.values()))


def ticks_on(scale: Scale, dates: Dates) -> dict[str, list[Tick]]:
    return {
        room: [*_outwards(scale, dates, width, scale.first), *_outwards(scale, dates, width, scale.last)]
        for room, width in ROOMS.items()
    }


def _outwards(scale: Scale, dates: Dates, width: int, end: int) -> list[Tick]:
    """From today towards one end. Where no round step has room, the end itself is dated."""
    if end == scale.today:
        return []
    step = _step(scale, width, end, len(_clipped(dates.short(end))) * LETTER) * (
        1 if end > scale.today else -1
    )
    days = [scale.today + n * step for n in range(1, (end - scale.today) // step + 1)]
    return list(_spaced(days, scale, dates, width)) or list(_spaced([end], scale, dates, width))


def _step(scale: Scale, width: int, end: int, label_size: int) -> int:
    """The past and the future each have their own scale, and so their own step."""
    days, pixels = abs(end - scale.today), abs(scale.x(end) - scale.x(scale.today)) * width / 100
    steps = [step for step in STEPS if step <= days]
    widest = steps[-1] if days >= WEEK_DAYS else days
    return next((step for step in steps if pixels * step / days >= label_size + width * AIR), widest)


def _spaced(days: list[int], scale: Scale, dates: Dates, width: int) -> Iterator[Tick]:
    """No date stands over another, or over today's line."""
    last = _tick(scale.x(scale.today), "", width)
    for day in days:
        tick = _tick(scale.x(day), _clipped(capital(dates.short(day))), width)
        if max(tick.left - last.right, last.left - tick.right) >= GAP:
            yield (last := tick)


def _tick(x: float, label: str, width: int) -> Tick:
    at, size = x * width / 100, len(label) * LETTER
    if at < size / 2:
        return Tick(x, label, "start", at, at + size)
    if at > width - size / 2:
        return Tick(x, label, "end", at - size, at)
    return Tick(x, label, "middle", at - size / 2, at + size / 2)


def _clipped(label: str) -> str:
    return label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 6]}…{label[-5:]}"

"""How a table's ranges cover its dice: the gaps, the overlaps, and the odds of each row."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from math import prod

from rules import formula
from rules.formula import Formula
from rules.ranges import FAR, Range, Span, closed, write_range
from rules.story import listed

MOST_NAMED = 20


def gaps(dice: str, ranges: Sequence[Range], adds_wounds: bool = False) -> list[Span]:
    """The runs of totals that can come up and have no row."""
    rolled = formula.parse(dice)
    first, possible = rolled.lowest, _possible(rolled)
    if adds_wounds:
        # Wounds can lift a roll to any higher total, and past the top it takes the top row.
        top = max([rolled.highest, *(low for low, _ in ranges if low is not None)])
        possible = "1" * (top - first + 1)
    found = []
    for low, high in _uncovered(ranges):
        start, end = max(low - first, 0), max(high - first + 1, 0)
        if (lowest := possible.find("1", start, end)) >= 0:
            found.append((first + lowest, first + possible.rfind("1", start, end)))
    return found


def overlaps(ranges: Sequence[Range]) -> list[Range]:
    """The runs of totals that have more than one row."""
    found: list[Span] = []
    reached = -FAR - 1
    for low, high in sorted(map(closed, ranges)):
        if low <= reached:
            start, end = found.pop() if found and low <= found[-1][1] + 1 else (low, low)
            found.append((start, max(end, min(high, reached))))
        reached = max(reached, high)
    return [(None if low == -FAR else low, None if high == FAR else high) for low, high in found]


def problems(dice: str, ranges: Sequence[Range], adds_wounds: bool = False) -> list[str]:
    """A sentence for the gaps and one for the overlaps, where there are any."""
    missing, doubled = gaps(dice, ranges, adds_wounds), overlaps(ranges)
    sentences = [f"There is a gap: no row covers {in_words(missing)}."] if missing else []
    if doubled:
        sentences.append(f"Rows overlap: more than one covers {in_words(doubled)}.")
    return sentences


def row_odds(dice: str, ranges: Sequence[Range], wounds: int = 0) -> list[Fraction]:
    """The chance of each row when `wounds` is added to the roll, as `Table.row_for` picks rows."""
    if not ranges:
        return []
    rolled, row_for, ways = formula.parse(dice), _row_finder(list(map(closed, ranges))), [0] * len(ranges)
    for total, count in rolled.ways().items():
        ways[row_for(total + wounds)] += count
    rolls = prod(rolled.sides)
    return [Fraction(count, rolls) for count in ways]


def _uncovered(ranges: Sequence[Range]) -> Iterator[Span]:
    reached = -FAR
    for low, high in [*sorted(map(closed, ranges)), (FAR, FAR)]:
        if low > reached + 1:
            yield reached + 1, low - 1
        reached = max(reached, high)


def _possible(rolled: Formula) -> str:
    """A "1" or a "0" for each total from the lowest up. Far quicker than counting the ways to each."""
    bits = 1
    for pool in rolled.pools:
        steps, taken = pool.keep * (pool.sides - 1), 0
        while taken < steps:
            stride = min(taken + 1, steps - taken)
            bits |= bits << stride * abs(pool.times)
            taken += stride
    return f"{bits:b}"[::-1]


def _row_finder(spans: list[Span]) -> Callable[[int], int]:
    """Between two neighbouring ends, the same row is the first to hold every total."""
    cuts = sorted({-FAR, *(low for low, _ in spans), *(high + 1 for _, high in spans)})
    holders: list[int | None] = [None] * len(cuts)
    nearest: dict[int, int] = {}
    for row, (low, high) in reversed(list(enumerate(spans))):
        start, end = bisect_left(cuts, low), bisect_left(cuts, high + 1)
        holders[start:end] = [row] * (end - start)
        nearest[low] = nearest[high] = row
    ends = sorted(nearest)

    def row_for(total: int) -> int:
        if (holder := holders[bisect_right(cuts, total) - 1]) is not None:
            return holder
        at = bisect_left(ends, total)
        return min((abs(end - total), nearest[end]) for end in ends[max(at - 1, 0) : at + 1])[1]

    return row_for


def in_words(runs: Sequence[Range]) -> str:
    named = [write_range(*run) for run in runs[:MOST_NAMED]]
    if len(runs) > MOST_NAMED:
        named.append(f"{len(runs) - MOST_NAMED} more")
    return listed(named)

"""How a table's ranges cover its dice: the gaps, the overlaps, and the odds of each row."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from math import prod

from rules.dice import formula
from rules.dice.formula import Formula
from rules.tables.ranges import FAR, ClosedRange, Range, closed, write_range
from rules.words import first_few

MOST_NAMED = 20


def gaps(dice: str, ranges: Sequence[Range], adds_wounds: bool = False) -> list[ClosedRange]:
    """Returns the runs of totals that can come up and have no row."""
    rolled = formula.parse(dice)
    first, possible = rolled.lowest, _rollable_totals(rolled)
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
    """Returns the runs of totals that have more than one row."""
    found: list[ClosedRange] = []
    reached = -FAR - 1
    for low, high in sorted(map(closed, ranges)):
        if low <= reached:
            start, end = found.pop() if found and low <= found[-1][1] + 1 else (low, low)
            found.append((start, max(end, min(high, reached))))
        reached = max(reached, high)
    return [(None if low == -FAR else low, None if high == FAR else high) for low, high in found]


def problems(dice: str, ranges: Sequence[Range], adds_wounds: bool = False) -> list[str]:
    """Returns a sentence for the gaps and one for the overlaps, where there are any."""
    missing, doubled = gaps(dice, ranges, adds_wounds), overlaps(ranges)
    sentences = [f"There is a gap: no row covers {totals_in_words(missing)}."] if missing else []
    if doubled:
        sentences.append(f"Rows overlap: more than one covers {totals_in_words(doubled)}.")
    return sentences


def row_odds(dice: str, ranges: Sequence[Range], wounds: int = 0) -> list[Fraction]:
    """Returns the chance of each row when `wounds` is added to the roll.

    A total in a gap counts for no row, and one in an overlap for the first.
    """
    if not ranges:
        return []
    rolled, spans = formula.parse(dice), list(map(closed, ranges))
    top_row = max(range(len(spans)), key=lambda row: spans[row][1])
    past_the_top = max(rolled.highest, spans[top_row][1]) + 1
    ways = [0] * len(spans)
    for start, end, row in [*_runs_by_row(spans), (past_the_top, FAR, top_row)]:
        ways[row] += _ways_below(dice, end - wounds) - _ways_below(dice, start - wounds)
    rolls = prod(rolled.sides)
    return [Fraction(count, rolls) for count in ways]


def out_of_reach(dice: str, ranges: Sequence[Range], adds_wounds: bool = False) -> list[bool]:
    """Returns, for each row, whether no roll can land in it. With `adds_wounds`, any number may be added to a roll."""
    rolled = formula.parse(dice)
    first, possible, spans = rolled.lowest, _rollable_totals(rolled), map(closed, ranges)
    if adds_wounds:
        return [high < first for _, high in spans]
    return [possible.find("1", max(low - first, 0), max(high - first + 1, 0)) < 0 for low, high in spans]


def _uncovered(ranges: Sequence[Range]) -> Iterator[ClosedRange]:
    """Yields the runs of numbers that no range covers, whether the dice can roll them or not."""
    reached = -FAR
    for low, high in [*sorted(map(closed, ranges)), (FAR, FAR)]:
        if low > reached + 1:
            yield reached + 1, low - 1
        reached = max(reached, high)


def _rollable_totals(rolled: Formula) -> str:
    """Returns a string with "1" for each total that can be rolled and "0" for each that cannot, from the lowest."""
    # Shifting bits is quicker than counting the rolls that give each total.
    bits = 1
    for pool in rolled.pools:
        steps, taken = pool.keep * (pool.sides - 1), 0
        while taken < steps:
            stride = min(taken + 1, steps - taken)
            bits |= bits << stride * abs(pool.times)
            taken += stride
    return f"{bits:b}"[::-1]


def _runs_by_row(spans: list[ClosedRange]) -> list[tuple[int, int, int]]:
    """Returns (first total, last total + 1, row's index) for each covered run. An overlap goes to its first row."""
    cuts = sorted({*(low for low, _ in spans), *(high + 1 for _, high in spans)})
    holders: list[int | None] = [None] * (len(cuts) - 1)
    for row, (low, high) in reversed(list(enumerate(spans))):
        start, end = bisect_left(cuts, low), bisect_left(cuts, high + 1)
        holders[start:end] = [row] * (end - start)
    return [(*run, row) for run, row in zip(pairwise(cuts), holders, strict=True) if row is not None]


def _ways_below(dice: str, total: int) -> int:
    """Returns how many rolls of the dice come to less than `total`."""
    totals, ways_before = _cumulative_counts(dice)
    return ways_before[bisect_left(totals, total)]


# The editor asks again at every keystroke.
@lru_cache(maxsize=2)
def _cumulative_counts(dice: str) -> tuple[list[int], list[int]]:
    """Returns the dice's totals in order, and the number of rolls below each."""
    ways = formula.parse(dice).ways()
    totals = sorted(ways)
    return totals, [0, *accumulate(ways[total] for total in totals)]


def totals_in_words(runs: Sequence[Range]) -> str:
    """Returns the first few runs of totals as a list in words."""
    return first_few([write_range(*run) for run in runs], MOST_NAMED)

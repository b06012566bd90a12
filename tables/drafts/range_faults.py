"""Gaps and overlaps, each pinned on a row whose range could mend it."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping

from rules.tables import coverage
from rules.tables.ranges import Range, closed, write_range


def span_faults(
    dice: str | None, ranges: Mapping[str, Range], adds_wounds: bool
) -> Iterator[tuple[str, str]]:
    """`ranges` is by row id. Yields a row's id with a sentence. Without dice there is no telling a gap."""
    rising = sorted((*closed(ends), id) for id, ends in ranges.items())
    for low, high in coverage.gaps(dice, list(ranges.values()), adds_wounds) if dice and rising else ():
        after = bisect_left(rising, high, key=lambda row: row[0])
        yield rising[min(after, len(rising) - 1)][2], f"Gap: no row covers {write_range(low, high)}."
    doubled = coverage.overlaps(list(ranges.values()))
    for low, high, id in rising:
        at = bisect_left(doubled, low, key=lambda ends: closed(ends)[1])
        if at < len(doubled) and closed(doubled[at])[0] <= high:
            yield id, f"Rows overlap at {write_range(*doubled[at])}."

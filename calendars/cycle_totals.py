"""Running totals over one leap cycle, which make every conversion a division and a look-up."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from calendars.periods import Period


class Tally:
    """Counts some kind of day from the start of year 0. Here there is always a year 0."""

    def __init__(self, periods: Sequence[Period], leaps: bytes, days: Callable[[Period, bool], int]) -> None:
        self.leaps = leaps
        self.periods = [[0, *accumulate(days(period, leap) for period in periods)] for leap in (False, True)]
        self.years = [0, *accumulate(self.periods[leap][-1] for leap in leaps)]

    def before(self, year: int, period: int = 0) -> int:
        cycles, year = divmod(year, len(self.leaps))
        return cycles * self.years[-1] + self.years[year] + self.periods[self.leaps[year]][period]

    def locate(self, count: int) -> tuple[int, int, int]:
        """The year, the period and the days into it, once `count` days have passed."""
        cycles, count = divmod(count, self.years[-1])
        year = bisect_right(self.years, count) - 1
        count -= self.years[year]
        starts = self.periods[self.leaps[year]]
        period = bisect_right(starts, count) - 1
        return cycles * len(self.leaps) + year, period, count - starts[period]

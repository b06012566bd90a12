"""One run's options and results, and the Markdown that they are printed as."""

import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from statistics import median

from benchmarks.samples import Samples, figure, p95

COLUMNS = SMALL, CROWD, QUERIES, LONG, ROWS = (
    "Small",
    "Party of 60",
    "Queries, 6 and 60",
    "100,000 entries",
    "1,000 rows",
)
LEGEND = """Milliseconds, as median / 95th percentile, and in brackets against the small case taken beside it.
Small is a wounded party of 6 with about 100 entries, or a table of 20 rows."""


@dataclass
class Run:
    systems: list[str]
    effort: float
    only: str
    targets: list[list[str]] = field(default_factory=list)
    others: dict[str, dict[str, str]] = field(default_factory=dict)
    began: float = field(default_factory=time.monotonic)

    def times(self, usual: int) -> int:
        return max(1, round(usual * self.effort))

    def say(self, words: str) -> None:
        print(f"{time.monotonic() - self.began:4.0f} s  {words}", file=sys.stderr, flush=True)

    def row(
        self, name: str, samples: Samples, unit: str, target: float | None = None, judge: Callable = median
    ) -> None:
        """A row of the first table. It meets its target if the `judge` of its samples is no higher."""
        unit = unit if unit in ("x", "%", "") else f" {unit}"
        cells = [
            name,
            figure(median(samples)) + unit,
            figure(p95(samples)) + unit,
            f"{len(samples):,}",
            "",
            "",
        ]
        if target is not None:
            by = {median: "", p95: ", 95th", max: ", at most"}[judge]
            cells[-2:] = figure(target) + unit + by, "met" if judge(samples) <= target else "**MISS**"
        self._add(cells)

    def failure(self, name: str, why: str) -> None:
        self._add([name, why, "", "", "", "**MISS**"])

    def _add(self, cells: list[str]) -> None:
        self.targets.append(cells)
        self.say("  ".join(cells))

    def cell(self, name: str, column: str, text: str) -> None:
        """A cell of the second table."""
        self.others.setdefault(name, {}).setdefault(column, text)

    def markdown(self) -> str:
        parts = []
        if self.targets:
            parts.append(_table(["Measure", "Median", "95th", "Samples", "Target", "Result"], self.targets))
        if self.others:
            columns = [c for c in COLUMNS if any(c in cells for cells in self.others.values())]
            rows = [[name, *(cells.get(c, "") for c in columns)] for name, cells in self.others.items()]
            parts += [LEGEND, _table(["Page, request or command", *columns], rows)]
        return "\n\n".join(parts)


def _table(header: list[str], rows: Iterable[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))

"""Guessing what each column of a grid is for, from its header and then from its cells."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from rules.notation.phrases import read_healing
from tables.importers.grid import Grid
from tables.importers.headers import RESULT, ColumnRole, role_named
from tables.importers.markup import Cell
from tables.importers.names import has_effects, is_only_a_name
from tables.importers.ranges import is_range, ranges_in

SAMPLE_SIZE = 3
ENOUGH_TO_JUDGE = 30
LONGEST_SAMPLE = 120

Roles = list[ColumnRole | None]


@dataclass(frozen=True)
class Column:
    header: str
    sample: tuple[str, ...]
    role: ColumnRole


def describe(grid: Grid, roles: list[ColumnRole]) -> tuple[Column, ...]:
    return tuple(
        Column(grid.heading(n), tuple(c.text[:LONGEST_SAMPLE] for c in grid.filled(n)[:SAMPLE_SIZE]), role)
        for n, role in enumerate(roles)
    )


def guess_roles(grid: Grid) -> list[ColumnRole]:
    roles = [_by_header(grid, n) for n in range(grid.width)]
    _find_ranges(grid, roles)
    _find_names(grid, roles)
    _find_stages(grid, roles)
    return [role or _by_cells(grid, n) for n, role in enumerate(roles)]


def _mostly(grid: Grid, column: int, test: Callable[[Cell], object]) -> bool:
    cells = grid.filled(column)[:ENOUGH_TO_JUDGE]
    return 2 * sum(bool(test(cell)) for cell in cells) > len(cells)


def _is_numeric(grid: Grid, column: int) -> bool:
    return _mostly(grid, column, lambda cell: is_range(cell.text))


def _by_header(grid: Grid, column: int) -> ColumnRole | None:
    role = role_named(grid.heading(column))
    if role in ("range", "low", "high", "weight") and not _is_numeric(grid, column):
        return None
    return role if role or grid.filled(column) else "ignore"


def _find_ranges(grid: Grid, roles: Roles) -> None:
    if "low" in roles and "high" in roles:
        return
    numeric = [n for n in range(len(roles)) if _is_numeric(grid, n)]
    named = [n for n, role in enumerate(roles) if role in ("range", "low", "high")]
    candidates = named or [n for n in numeric if roles[n] is None]
    if not candidates and "weight" not in roles:
        candidates = numeric
    for n in named:
        roles[n] = "text"
    if not candidates:
        return
    best = max(candidates, key=lambda n: _likeness_to_ranges(grid, n))
    roles[best] = "range"
    for low, high in pairwise(candidates):
        if best in (low, high) and _are_two_ends(grid, low, high):
            roles[low], roles[high] = "low", "high"
            return


def _likeness_to_ranges(grid: Grid, column: int) -> tuple[bool, bool]:
    """A column of ranges has spans such as 3-5, or at least no number twice. Row numbers have only that."""
    texts = [cell.text for cell in grid.filled(column)]
    has_spans = any(low != high for text in texts for low, high in ranges_in(text))
    return 10 * len(set(texts)) >= 9 * len(grid.rows), has_spans


def _are_two_ends(grid: Grid, low: int, high: int) -> bool:
    """Whether each row starts just after the one above it ends."""
    lows, highs = ([ranges_in(cell.text) for cell in grid.filled(n)] for n in (low, high))
    steps = [(a[0][0] or 0) - (b[0][1] or 0) for a, b in zip(lows[1:], highs, strict=False) if a and b]
    return set(steps) == {1} and all(one[0][0] == one[0][1] for one in lows if one)


def _find_names(grid: Grid, roles: Roles) -> None:
    if "name" in roles:
        return
    free = [n for n, role in enumerate(roles) if role is None and not _is_numeric(grid, n)]
    results = [n for n in free if RESULT.search(grid.heading(n))]
    named = [n for n in results or free if _mostly(grid, n, _is_a_result if results else _is_a_name)]
    others = [n for n, role in enumerate(roles) if role not in ("range", "low", "high", "weight", "ignore")]
    # A lone column holds whole rows, whose names are picked out one by one.
    if named and len(others) > 1:
        roles[max(named, key=lambda n: 4 * len(set(grid.filled(n))) > 3 * len(grid.rows))] = "name"


def _is_a_result(cell: Cell) -> bool:
    """Under a header such as Injury, "Blinded" is a name."""
    return is_only_a_name(cell) if cell.text.isalpha() else _is_a_name(cell)


def _is_a_name(cell: Cell) -> bool:
    return is_only_a_name(cell) and not has_effects(cell.text) and not read_healing(cell.text)


def _find_stages(grid: Grid, roles: Roles) -> None:
    """With no header, a number and two columns of effects are laid out as the built-in charts are."""
    free = [n for n, role in enumerate(roles) if role is None]
    if len(free) < 3 or any(grid.header) or not _is_numeric(grid, free[0]):
        return
    if all(any(has_effects(cell.text) for cell in grid.filled(n)[:ENOUGH_TO_JUDGE]) for n in free[1:3]):
        roles[free[0]], roles[free[1]], roles[free[2]] = "dc", "until_treated", "until_healed"


def _by_cells(grid: Grid, column: int) -> ColumnRole:
    return "healing" if _mostly(grid, column, lambda cell: read_healing(cell.text)) else "text"

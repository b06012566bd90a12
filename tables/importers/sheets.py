"""Finding the tables among rows of cells: under titles, one above another, or side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tables.importers.grid import Cells, Grid, cell_at
from tables.importers.headers import DAMAGE_TYPE, RESULT, role_named
from tables.importers.limits import MAX_CELLS, MAX_COLUMNS, MAX_TABLES, at_most, check_rows
from tables.importers.markup import Cell
from tables.importers.ranges import is_range
from tables.importers.titles import ONLY_DICE


@dataclass
class Block:
    """The rows of one table, and those between it and the table above."""

    above: list[Cells]
    rows: list[Cells] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)


def check_cells(rows: Sequence[Sequence[object]]) -> None:
    at_most(MAX_COLUMNS, max(map(len, rows), default=0), "columns", "A table")
    at_most(MAX_CELLS, sum(map(len, rows)), "cells")


def grids_in(rows: Sequence[Cells], title: str = "", about: str = "") -> list[Grid]:
    """`title` is for a table that has none among the rows."""
    grids: list[Grid] = []
    header: Sequence[str] = ()
    for block in _blocks([row for row in rows if _texts(row)]):
        check_rows(len(block.rows))
        at_most(MAX_TABLES, len(grids), "tables")
        header, above = _header(block, header)
        lines = [text for row in above for text in _texts(row) if not text.startswith("sep=")]
        name = next((line for line in lines if not ONLY_DICE.match(line)), title)
        grid = Grid(name, header, block.rows, "\n".join([about, *(line for line in lines if line != name)]))
        grids += [each for part in _side_by_side(grid) for each in _by_damage_type(part)]
    return grids


def _texts(row: Cells) -> list[str]:
    return [cell.text for cell in row if cell.text]


def _blocks(rows: list[Cells]) -> Iterator[Block]:
    numbers = [{n for n, cell in enumerate(row) if is_range(cell.text)} for row in rows]
    counts = Counter(n for columns in numbers for n in columns)
    most = max(counts.values(), default=0)
    numeric = sorted(n for n, count in counts.items() if 2 * count > most)
    block, between = Block([]), list[Cells]()
    for row, columns in zip(rows, numbers, strict=True):
        if columns.isdisjoint(numeric) or (not block.rows and _is_header(row, numeric[0])):
            between.append(row)
            continue
        first = cell_at(row, numeric[0]).text
        if not block.rows or (
            between and (first in block.seen or _has_new_header(block, between, numeric[0]))
        ):
            yield from _finished(block, [])
            block, between = Block(between), []
        block.rows += [*(other for other in between if _belongs(other, block, numeric[0])), row]
        block.seen.add(first)
        between = []
    yield from _finished(block, [row for row in between if numeric and _belongs(row, block, numeric[0])])


def _finished(block: Block, last_rows: list[Cells]) -> Iterator[Block]:
    if any(len(_texts(row)) > 1 for row in block.rows):
        yield replace(block, rows=block.rows + last_rows)


def _is_header(row: Cells, column: int) -> bool:
    return len(_texts(row)) > 1 and role_named(cell_at(row, column).text) == "range"


def _has_new_header(block: Block, between: list[Cells], column: int) -> bool:
    return _is_header(between[-1], column) and between[-1] not in block.above


def _belongs(row: Cells, block: Block, column: int) -> bool:
    """A row with no range is part of the table, unless it is a subheading or the header again."""
    left = "".join(_texts(row[: column + 1]))
    return row not in block.above[-2:] and (len(_texts(row)) > 1 or not left or left[0].isdigit())


def _header(block: Block, previous: Sequence[str]) -> tuple[Sequence[str], list[Cells]]:
    """The header, and the rows above it. A table with only a title shares the header of the one before."""
    wide = [n for n, row in enumerate(block.above) if len(_texts(row)) > 1]
    known = [
        n for n in wide if sum(bool(role_named(t) or RESULT.search(t)) for t in _texts(block.above[n])) > 1
    ]
    known = known or [n for n in wide if _is_header(block.above[n], 0)]
    last = block.above[-1] if block.above else ()
    if not wide and last and not last[0].text and block.rows[0][0].text:
        wide = [len(block.above) - 1]
    if not wide:
        return previous, block.above
    at = (known or wide)[-1]
    block.rows[:0] = [row for row in block.above[at + 1 :] if len(_texts(row)) > 1]
    return [cell.text for cell in block.above[at]], block.above[:at]


def _side_by_side(grid: Grid) -> list[Grid]:
    """Columns that repeat carry one long table on, unless they start its numbers again."""
    starts = [n for n, heading in enumerate(grid.header) if role_named(heading) == "range"]
    ends = [*starts[1:], grid.width]
    parts = [_columns(grid, range(start, end)) for start, end in zip(starts, ends, strict=False)]
    if len(parts) < 2 or starts[0] > 1 or not all(map(_has_results, parts)):
        return [grid]
    if len({part.rows[0][0].text for part in parts}) == len(parts):
        return [replace(parts[0], rows=[row for part in parts for row in part.rows])]
    return [_titled(part, part.heading(1)) for part in parts]


def _has_results(grid: Grid) -> bool:
    return any(is_range(row[0].text) and row[1].text for row in grid.rows if len(row) > 1)


def _by_damage_type(grid: Grid) -> list[Grid]:
    """Makes a table of each column of results."""
    types = [n for n, heading in enumerate(grid.header) if DAMAGE_TYPE.search(heading) and grid.filled(n)]
    if len(types) < 2:
        return [grid]
    others = [
        n for n in range(types[0], len(grid.header)) if grid.header[n] and not role_named(grid.header[n])
    ]
    results = sorted({*types, *others})
    shared = [n for n in range(grid.width) if n not in results]
    parts = [(_columns(grid, sorted([*shared, n])), grid.header[n]) for n in results]
    return [replace(_titled(part, name), about=f"{grid.about}\nDamage chart") for part, name in parts]


def _columns(grid: Grid, columns: Sequence[int]) -> Grid:
    rows: list[list[Cell]] = [[cell_at(row, n) for n in columns] for row in grid.rows]
    return replace(grid, header=[grid.heading(n) for n in columns], rows=[row for row in rows if _texts(row)])


def _titled(grid: Grid, name: str) -> Grid:
    return replace(grid, title=f"{grid.title}: {name}" if grid.title else name)

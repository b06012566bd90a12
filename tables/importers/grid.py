"""The grid of cells that every format is read into, and how the grids are found among a sheet's rows."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from tables.importers.headers import DAMAGE_TYPE, ONLY_DICE, RESULT, role_named
from tables.importers.limits import MAX_TABLES, at_most, check_row_count
from tables.importers.markup import Cell
from tables.importers.ranges import is_range

GridRow = Sequence[Cell]


@dataclass(frozen=True)
class Grid:
    """One table as text. `about` is the prose around it, and `dice` the file's formula field."""

    title: str
    header: Sequence[str]
    rows: Sequence[GridRow]
    about: str = ""
    dice: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return max([len(self.header), *map(len, self.rows)])

    def warned(self, warnings: Iterable[str]) -> "Grid":
        """Returns a copy with more warnings."""
        return replace(self, warnings=(*self.warnings, *warnings))

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def filled(self, column: int) -> list[Cell]:
        """Returns the column's cells that are not empty."""
        return [row[column] for row in self.rows if column < len(row) and row[column].text]


@dataclass
class Block:
    """The rows of one table, and those between it and the table above."""

    above: list[GridRow]
    rows: list[GridRow] = field(default_factory=list)
    ranges: set[str] = field(default_factory=set)


def cell_at(row: GridRow, column: int) -> Cell:
    return row[column] if column < len(row) else Cell()


def grids_in(rows: Sequence[GridRow], title: str = "", about: str = "") -> list[Grid]:
    """Returns the tables among rows of cells, stacked or side by side. `title` is for one that has none."""
    grids: list[Grid] = []
    header: Sequence[str] = ()
    for block in _stacked_blocks([row for row in rows if _texts(row)]):
        if all(len(_texts(row)) < 2 for row in block.rows):
            continue
        check_row_count(len(block.rows))
        at_most(MAX_TABLES, len(grids), "tables")
        header, above = _take_header(block, header)
        lines = [text for row in above for text in _texts(row) if not text.startswith("sep=")]
        name = next((line for line in lines if not ONLY_DICE.match(line)), title)
        grid = Grid(name, header, block.rows, "\n".join([about, *(line for line in lines if line != name)]))
        grids += [each for part in _split_side_by_side(grid) for each in _split_by_damage_type(part)]
    return grids


def _texts(row: GridRow) -> list[str]:
    """Returns the text of each cell that is not empty."""
    return [cell.text for cell in row if cell.text]


def _stacked_blocks(rows: list[GridRow]) -> Iterator[Block]:
    """Yields a block for each table. A new one starts where ranges start again, or under a new header."""
    numbers = [{n for n, cell in enumerate(row) if is_range(cell.text)} for row in rows]
    counts = Counter(n for columns in numbers for n in columns)
    most = max(counts.values(), default=0)
    if not (numeric := sorted(n for n, count in counts.items() if 2 * count > most)):
        return
    block, between, first = Block([]), list[GridRow](), numeric[0]
    for row, columns in zip(rows, numbers, strict=True):
        if columns.isdisjoint(numeric) or (not block.rows and _is_header(row, first)):
            between.append(row)
            continue
        written = cell_at(row, first).text
        has_new_header = between and _is_header(between[-1], first) and between[-1] not in block.above
        if not block.rows or has_new_header or (between and written in block.ranges):
            yield block
            block, between = Block(between), []
        block.rows += [*(other for other in between if _belongs(other, block, first)), row]
        block.ranges.add(written)
        between = []
    block.rows += [row for row in between if block.rows and _belongs(row, block, first)]
    yield block


def _is_header(row: GridRow, range_column: int) -> bool:
    return len(_texts(row)) > 1 and role_named(cell_at(row, range_column).text) == "range"


def _belongs(row: GridRow, block: Block, range_column: int) -> bool:
    """Returns whether a row with no range is part of the table, and not a subheading or the header again."""
    left = "".join(_texts(row[: range_column + 1]))
    return row not in block.above[-2:] and (len(_texts(row)) > 1 or not left or left[0].isdigit())


def _take_header(block: Block, previous: Sequence[str]) -> tuple[Sequence[str], list[GridRow]]:
    """Returns a block's header, or else the previous one, and the rows above it. Rows below it join the block."""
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


def _split_side_by_side(grid: Grid) -> list[Grid]:
    """Returns a grid for each repeat of the columns, or one long grid if the repeats carry its ranges on."""
    starts = [n for n, heading in enumerate(grid.header) if role_named(heading) == "range"]
    ends = [*starts[1:], grid.width]
    parts = [_with_columns(grid, range(start, end)) for start, end in zip(starts, ends, strict=False)]
    if len(parts) < 2 or starts[0] > 1 or not all(map(_has_results, parts)):
        return [grid]
    if len({part.rows[0][0].text for part in parts}) == len(parts):
        return [replace(parts[0], rows=[row for part in parts for row in part.rows])]
    return [_subtitled(part, part.heading(1)) for part in parts]


def _has_results(grid: Grid) -> bool:
    """Returns whether any row starts with a range and has words beside it."""
    return any(is_range(row[0].text) and row[1].text for row in grid.rows if len(row) > 1)


def _split_by_damage_type(grid: Grid) -> list[Grid]:
    """Returns a grid for each column of results, if several are headed by damage types."""
    types = [n for n, heading in enumerate(grid.header) if DAMAGE_TYPE.search(heading) and grid.filled(n)]
    if len(types) < 2:
        return [grid]
    others = [n for n, text in enumerate(grid.header) if n > types[0] and text and not role_named(text)]
    results = sorted({*types, *others})
    shared = [n for n in range(grid.width) if n not in results]
    grid = replace(grid, about=f"{grid.about}\nDamage chart")
    return [_subtitled(_with_columns(grid, sorted([*shared, n])), grid.header[n]) for n in results]


def _with_columns(grid: Grid, columns: Sequence[int]) -> Grid:
    """Returns the grid with only those columns."""
    rows = [[cell_at(row, n) for n in columns] for row in grid.rows]
    return replace(grid, header=[grid.heading(n) for n in columns], rows=[row for row in rows if _texts(row)])


def _subtitled(grid: Grid, name: str) -> Grid:
    return replace(grid, title=f"{grid.title}: {name}" if grid.title else name)

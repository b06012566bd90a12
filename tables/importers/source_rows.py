"""The rows of a grid with their ranges worked out, and their cells sorted by role."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from rules.tables.ranges import Range, closed, write_range
from tables.importers.grid import Grid, cell_at
from tables.importers.headers import ColumnRole
from tables.importers.limits import Unreadable, check_rows, check_text, quoted
from tables.importers.markup import Cell
from tables.importers.ranges import date_as_range, ranges_in

# A spreadsheet counts dates in days from here, and shows the count in a cell that has lost its format.
EPOCH = date(1899, 12, 30)
DATE_SERIALS = range(40_000, 55_000)


@dataclass
class SourceRow:
    ends: Range
    # The filled cells for each role, each with its header.
    cells: dict[ColumnRole, list[tuple[str, Cell]]]

    def text(self, role: ColumnRole) -> str:
        return "\n".join(cell.text for _, cell in self.cells.get(role, ()))


def source_rows_of(grid: Grid, roles: Sequence[ColumnRole], warnings: list[str]) -> list[SourceRow]:
    """In rising order."""
    if not {"range", "low", "high", "weight"} & set(roles):
        raise Unreadable("No column holds the ranges, such as 1-3, or weights. Choose one.")
    rows = [SourceRow((None, None), {}) for _ in grid.rows]
    for entry, row in zip(rows, grid.rows, strict=True):
        for n, role in enumerate(roles):
            for holds, header, cell in _filled(role, grid.heading(n), cell_at(row, n)):
                check_text(cell.text)
                entry.cells.setdefault(holds, []).append((header, cell))
    has_ranges = bool({"range", "low", "high"} & set(roles))
    entries = _ranged(rows, warnings) if has_ranges else _weighed(rows, warnings)
    check_rows(len(entries))
    return sorted(entries, key=lambda entry: closed(entry.ends))


def _filled(role: ColumnRole, header: str, cell: Cell) -> Iterator[tuple[ColumnRole, str, Cell]]:
    """Lines under a name say what the wound does, unless they are the name itself, wrapped."""
    name, _, rest = cell.text.partition("\n")
    if role == "name" and rest and not rest[0].islower():
        yield role, header, Cell(name)
        yield "effects", "", Cell(rest)
    elif role != "ignore" and cell.text:
        yield role, header, cell


def _ranged(rows: list[SourceRow], warnings: list[str]) -> list[SourceRow]:
    entries: list[SourceRow] = []
    ends = [end or 0 for row in rows for pair in ranges_in(_written(row)) for end in pair]
    small = all(end <= 100 or end in DATE_SERIALS for end in ends)
    for row in rows:
        written = _written(row)
        if not written and entries and "name" not in row.cells:
            for role, cells in row.cells.items():
                entries[-1].cells.setdefault(role, []).extend(cells)
        elif ranges := _ranges(written, small, warnings):
            entries += [SourceRow(pair, row.cells) for pair in ranges]
        elif row.cells:
            cause = f"{quoted(written)} is not a range" if written else "it has no range"
            warnings.append(f"The row {_label(row)} was left out: {cause}.")
    _lift_zero(entries)
    return entries


def _written(row: SourceRow) -> str:
    low, high = row.text("low"), row.text("high")
    if low and high:
        return low if low.endswith("+") else f"{low}+" if high == "+" else f"{low} to {high}"
    return low or high or row.text("range")


def _ranges(written: str, among_small: bool, warnings: list[str]) -> Sequence[Range]:
    is_serial = among_small and len(written) == 5 and written.isdecimal() and int(written) in DATE_SERIALS
    if not is_serial and (ranges := ranges_in(written)):
        return ranges
    ends = date_as_range(str(EPOCH + timedelta(int(written))) if is_serial else written)
    if ends:
        warnings.append(
            f"{quoted(written)} is a date, which is ambiguous: a spreadsheet may have made it from the range "
            f"{write_range(*ends)}, and it was read as that. Check it."
        )
    return [ends] if ends else []


def _lift_zero(entries: list[SourceRow]) -> None:
    """A last row of 0 after 9 or 99 is the die's top face."""
    if len(entries) > 2 and entries[-1].ends == (0, 0) and (top := entries[-2].ends[1]) in (9, 99):
        entries[-1].ends = (top + 1, top + 1)


def _weighed(rows: list[SourceRow], warnings: list[str]) -> list[SourceRow]:
    entries, total = [], 0
    for row in rows:
        written = row.text("weight").removesuffix(".0")
        if len(written) < 10 and written.isdecimal() and int(written):
            entries.append(SourceRow((total + 1, total + int(written)), row.cells))
            total += int(written)
        else:
            warnings.append(f"The row {_label(row)} was left out: its weight is not a whole number above 0.")
    return entries


def _label(row: SourceRow) -> str:
    return quoted(row.text("name") or row.text("text") or row.text("effects") or _written(row))

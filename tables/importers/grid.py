"""The form that every source is brought into before it is read as a table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from tables.importers.markup import Cell

Cells = Sequence[Cell]


@dataclass(frozen=True)
class Grid:
    """`about` is the prose around the table, and `dice` a formula that the file gives as such."""

    title: str
    header: Sequence[str]
    rows: Sequence[Cells]
    about: str = ""
    dice: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return max([len(self.header), *map(len, self.rows)])

    def warned(self, warnings: Iterable[str]) -> "Grid":
        return replace(self, warnings=(*self.warnings, *warnings))

    def heading(self, column: int) -> str:
        return self.header[column] if column < len(self.header) else ""

    def filled(self, column: int) -> list[Cell]:
        return [row[column] for row in self.rows if column < len(row) and row[column].text]


def cell_at(row: Cells, column: int) -> Cell:
    return row[column] if column < len(row) else Cell()

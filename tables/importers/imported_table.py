"""A table as it was read, with what a preview needs to show and to correct."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from rules.dice import formula
from rules.tables import coverage
from rules.tables.ranges import closed
from rules.tables.table import Table
from tables.importers.columns import Column, describe, guess_roles
from tables.importers.grid import Grid
from tables.importers.headers import COLUMN_ROLES, ColumnRole
from tables.importers.hints import Doubts, hints_for
from tables.importers.json_files import first_fault
from tables.importers.limits import Unreadable, quoted
from tables.importers.links import Targets
from tables.importers.rows import RowMaker
from tables.importers.source_rows import source_rows_of
from tables.importers.table_role import how_to_roll, role_of


@dataclass(frozen=True)
class Source:
    """A grid, its table's name, and the other tables of the file that its prose may point to."""

    grid: Grid
    name: str
    others: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """`warnings` are faults and guesses in the table's ranges, dice and names. `hints` are about its wounds.

    Woundbook's own JSON has no columns.
    """

    table: Table
    warnings: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    columns: tuple[Column, ...] = ()
    source: Source | None = field(default=None, repr=False, compare=False)

    def warned(self, warnings: Sequence[str]) -> "Reading":
        """The warnings stay when it is read again."""
        source = self.source and replace(self.source, grid=self.source.grid.warned(warnings))
        return replace(self, warnings=(*self.warnings, *warnings), source=source)

    def reread(self, dice: str | None = None, roles: Sequence[ColumnRole] | None = None) -> "Reading":
        """The same table with other dice, or a role for each column. Dice not given are found anew."""
        try:
            dice = formula.parse(dice).text if dice else None
        except formula.BadFormula as error:
            raise Unreadable(str(error)) from error
        if self.source is None:
            return read_table(self.table.model_copy(update={"dice": dice or self.table.dice}))
        roles = roles or [column.role for column in self.columns]
        if len(roles) != len(self.columns) or not COLUMN_ROLES.keys() >= set(roles):
            raise Unreadable(f"Choose what each of the {len(self.columns)} columns holds.")
        return read_source(self.source, dice, list(roles))


def read_table(table: Table, doubts: Doubts | None = None) -> Reading:
    problems = coverage.problems(table.dice, [(row.low, row.high) for row in table.rows], table.adds_wounds)
    return Reading(table, tuple(problems), tuple(hints_for(table, doubts or Doubts())))


def read_source(source: Source, dice: str | None = None, roles: list[ColumnRole] | None = None) -> Reading:
    try:
        return _read(source, dice, roles or guess_roles(source.grid))
    except ValidationError as error:
        raise Unreadable(f"{quoted(source.name)} cannot be imported. {first_fault(error)}") from error


def summary(readings: Sequence[Reading]) -> dict[str, Any]:
    """What `woundbook read-table` prints."""
    return {"tables": [_summary(reading) for reading in readings]}


def _read(source: Source, dice: str | None, roles: list[ColumnRole]) -> Reading:
    grid, warnings = source.grid, list(source.grid.warnings)
    if not (entries := source_rows_of(grid, roles, warnings)):
        raise Unreadable(" ".join([f"No row of {quoted(source.name)} can be read.", *warnings[:1]]))
    ranges = [entry.ends for entry in entries]
    maker = RowMaker(roles, Targets(source.others), warnings, source.name)
    rows = tuple(maker.rows(entries))
    dice, adds = how_to_roll(grid, roles, ranges, warnings, dice)
    table = Table(name=source.name, role=role_of(grid, rows, adds), dice=dice, adds_wounds=adds, rows=rows)
    reading = read_table(table, maker.doubts)
    return replace(
        reading, warnings=(*warnings, *reading.warnings), columns=describe(grid, roles), source=source
    )


def _summary(reading: Reading) -> dict[str, Any]:
    rows = sorted(reading.table.rows, key=lambda row: closed((row.low, row.high)))
    return {
        "name": reading.table.name,
        "dice": reading.table.dice,
        "rows": [{"low": row.low, "high": row.high, "name": row.name or None} for row in rows],
        "warnings": list(reading.warnings),
    }

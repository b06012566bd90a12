"""Reads a file's grids as tables, each with its name, its dice, its role and its links to the others."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from typing import Any

from pydantic import ValidationError

from rules.dice import formula
from rules.notation.rule_list import NO_RULES, Rules
from rules.tables import coverage
from rules.tables.ranges import closed
from rules.tables.table import LOCATION, Role, Row, Table
from rules.values import MAX_NAME
from tables.importers import limits, ranges
from tables.importers.grids import COLUMN_ROLES, RANGES, Column, Grid
from tables.importers.limits import Unreadable, first_fault, quoted
from tables.importers.names import TableNames, distinct
from tables.importers.rows import RowReader
from tables.importers.words import says

NO_TABLE = "No table to roll on was found. Each row needs a number or a range, such as 7 or 3-4."
NOT_LINKED = "Rows that point to earlier tables are not linked: that would make a loop."
# A rule in brackets after a title, as in "Slashing (2d10kl1, +1 for each wound)".
HOW_TO_ROLL = re.compile(rf" *\([^()]{{0,60}}{ranges.ADDS_WOUNDS.pattern}[^()]*\)$", re.I)
# Takes a table's index in its file, and returns the roles that the user has chosen for its columns.
ChosenRoles = Callable[[int], Sequence[str]]


@dataclass(frozen=True)
class ImportedTable:
    """A table as it was read, with a sentence for each of its `guesses`, and the text that went into no row."""

    table: Table
    guesses: tuple[str, ...] = ()
    left_out: tuple[str, ...] = ()
    # None for Woundbook's own JSON, which is not read from a grid.
    reader: RowReader | None = None
    # The file's encoding, unless it is Unicode, and the warnings that reading the grid again would not give.
    code_page: str | None = None
    notes: tuple[str, ...] = ()

    @property
    def warnings(self) -> tuple[str, ...]:
        """Its guesses and notes, and then its gaps and overlaps."""
        ends = [(row.low, row.high) for row in self.table.rolled_rows]
        return *self.guesses, *self.notes, *coverage.problems(self.table.dice, ends, self.table.adds_wounds)

    @property
    def targets(self) -> list[str]:
        """The names of the tables that its rows lead to."""
        return sorted({row.then for row in self.table.rows if row.then} - {LOCATION})

    @property
    def columns(self) -> list[Column]:
        return self.reader.grid.columns if self.reader else []

    @property
    def is_export(self) -> bool:
        return not self.reader or bool(self.reader.grid.exported_as)

    def written_rules(self, row: Row) -> Rules:
        """Returns the rules that the file gives a row in the notation, and not those that were read from its words."""
        return self.reader.written_rules.get((row.low, row.name), NO_RULES) if self.reader else row.rules

    def warned(self, *notes: str) -> "ImportedTable":
        """Returns a copy with the notes added to its warnings."""
        return replace(self, notes=(*self.notes, *notes))

    def with_table(self, **changes: object) -> "ImportedTable":
        return replace(self, table=self.table.model_copy(update=changes))

    def reread(self, dice: str | None = None, roles: Sequence[str] = ()) -> "ImportedTable":
        """Returns the table read again with those dice or column roles. Dice not given are found anew."""
        try:
            dice = dice and formula.parse(dice).text
        except formula.BadFormula as error:
            raise Unreadable(str(error)) from error
        if not (reader := self.reader):
            return self.with_table(dice=dice or self.table.dice)
        if roles and list(roles) != [column.role for column in self.columns]:
            reader = RowReader(replace(reader.grid, roles=roles))
        again = _read_grid(reader, self.table.name, dice)
        return again.with_table(role=self.table.role).warned(*self.notes)


def read_grids(grids: list[Grid], untitled: str, roles: ChosenRoles | None) -> list[ImportedTable]:
    """Returns a table for each grid, using the chosen column roles where they work. `untitled` is the default name."""
    limits.check_table_sizes([len(grid.rows) for grid in grids])
    # A row for "4 and 8-10" is read once for each range.
    rows = ([cell.text for cell in row] for grid in grids for row in grid.rows)
    read = (row for row in rows for _ in range(max(1, *map(len, map(ranges.ranges_in, row)))))
    limits.check_length([len(grid.header) for grid in grids], read)
    names = distinct(HOW_TO_ROLL.sub("", grid.title[: 2 * MAX_NAME]) or untitled for grid in grids)
    tables, leads_to = dict[str, ImportedTable](), dict[str, list[str]]()
    for n, (grid, name) in enumerate(zip(grids, names, strict=True)):
        # A link found in prose is only a suggestion, so one that makes a loop is dropped.
        cells = (cell.text for row in grid.rows for cell in row)
        is_led_to = any(name in targets for targets in leads_to.values())
        loops = is_led_to and loop_in(leads_to | {name: set(map(TableNames(names[:n]).pointed_to, cells))})
        grid = replace(grid, targets=([] if loops else names[:n]) + names[n + 1 :])
        tables[name] = _read_with_roles(grid, name, roles(n) if roles else ()).warned(
            *[NOT_LINKED] * bool(loops)
        )
        leads_to[name] = tables[name].targets
    for name, target in [(near, far) for near in names for far in leads_to[near] if far in tables]:
        # A table is the damage chart in place of one that it leads to, unless the file states their roles.
        is_stated = any(grids[names.index(each)].exported_as for each in (name, target))
        if (tables[name].table.role, tables[target].table.role) == ("other", "chart") and not is_stated:
            tables[name] = tables[name].with_table(role="chart")
            tables[target] = tables[target].with_table(role="other")
    return check_links(list(tables.values()))


def check_links(tables: list[ImportedTable]) -> list[ImportedTable]:
    """Returns the tables with a warning for each link out of the file. Raises Unreadable for a loop."""
    if not (leads_to := {each.table.name: each.targets for each in tables}):
        raise Unreadable(NO_TABLE)
    if loop := " leads to ".join(map(quoted, loop_in(leads_to))):
        raise Unreadable(f"Tables cannot lead to each other in a loop: {loop}.")
    missing = "A row leads to the table {}, which is not in this file.".format
    return [each.warned(*(missing(quoted(t)) for t in each.targets if t not in leads_to)) for each in tables]


def loop_in(leads_to: Mapping[str, Iterable[str]]) -> list[str]:
    """Returns the names along one loop, with the first again at the end, or [] if there is none."""
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def summary(tables: Sequence[ImportedTable]) -> dict[str, Any]:
    """Returns what `woundbook read-table` prints."""
    outlines = []
    for table, warnings in ((each.table, each.warnings) for each in tables):
        rising = sorted(table.rolled_rows, key=lambda row: closed((row.low, row.high)))
        rows = [{"low": row.low, "high": row.high, "name": row.name or None} for row in rising]
        outlines.append({"name": table.name, "dice": table.dice, "rows": rows, "warnings": [*warnings]})
    left_out = [text for each in tables for text in each.left_out]
    return {"tables": outlines} | ({"left_out": left_out} if left_out else {})


def _read_with_roles(grid: Grid, name: str, roles: Sequence[str]) -> ImportedTable:
    """Reads a grid with the chosen column roles, or with guessed ones if the chosen ones do not work."""
    if len(roles) == len(grid.header) and set(roles) <= COLUMN_ROLES.keys():
        with suppress(Unreadable):
            return _read_grid(RowReader(replace(grid, roles=roles)), name)
    return _read_grid(RowReader(grid), name)


def _read_grid(reader: RowReader, name: str, dice: str | None = None) -> ImportedTable:
    """Returns the reader's grid as a table of that name."""
    grid = reader.grid
    guesses = [f"The table's name was shortened to {MAX_NAME} characters."] * (len(grid.title) > MAX_NAME)
    try:
        rows = reader.rows
        if all(row.stage for row in rows):
            raise Unreadable(" ".join([f"No row of {quoted(name)} can be read.", *reader.warnings[:1]]))
        dice, adds = _how_to_roll(reader, dice, guesses.append)
        role = grid.exported_as or _role_of(grid, rows, adds)
        table = Table(name=name, role=role, dice=dice, adds_wounds=adds, rows=tuple(rows))
    except ValidationError as error:
        raise Unreadable(f"{quoted(name)} cannot be imported. {first_fault(error)}") from error
    return ImportedTable(table, (*reader.warnings, *guesses), (*reader.left_out,), reader)


def _how_to_roll(reader: RowReader, dice: str | None, warn: Callable[[str], None]) -> tuple[str, bool]:
    """Returns a table's dice, and whether open wounds add to them. Calls `warn` for each guess."""
    grid, ends = reader.grid, [(row.low, row.high) for row in reader.rows if not row.stage]
    # A built-in chart has DCs, and an open top row just past its dice, which only open wounds can reach.
    top, has_open_top = ends[-1][0] or 0, ends[-1][1] is None and ends[0][0] == 1 and "dc" in reader.roles
    if not (headers := [column.header for column in grid.columns if column.role in RANGES]):
        dice = dice or ranges.one_die(1, ends[-1][1] or 1)
    if not dice and grid.dice and not ranges.in_full(grid.dice):
        warn(f"The formula {quoted(grid.dice)} cannot be rolled as it is written. Check the dice.")
    if not (dice := dice or ranges.stated_dice([grid.dice, *headers, grid.title], grid.about, ends)):
        is_chart = has_open_top and top - 1 in ranges.DIE_SIZES and "until_treated" in reader.roles
        dice = f"2d{top - 1}kl1" if is_chart else ranges.guessed_dice(ends)
        warn(f"No dice are stated, so {dice} is a guess from the ranges.")
    adds = bool(ranges.ADDS_WOUNDS.search("\n".join([grid.title, grid.about, *grid.header])))
    if not adds and has_open_top and top - 1 == formula.parse(dice).highest and not grid.exported_as:
        warn(f"{dice} cannot reach {top}+, so adding 1 for each open wound is a guess.")
        return dice, True
    return dice, adds


def _role_of(grid: Grid, rows: Sequence[Row], adds_wounds: bool) -> Role:
    """Returns a guess at what a table is for, from its title and rows."""
    if not (wounds := [row.wound for row in rows if row.wound]):
        return "location" if any(row.location for row in rows) else "other"
    if re.search(r"(?i)\binjury check\b", grid.title):
        return "injury"
    is_named_so = says("damage_type", grid.title) or re.search(r"(?i)\b(?:wound|damage) chart\b", grid.title)
    return "chart" if adds_wounds or is_named_so or all(w.dc for w in wounds) else "other"

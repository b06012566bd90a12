"""Reads all the grids of one file together, so that each table has its own name and no links make a loop."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import chain, count

from rules.tables.table import LOCATION
from rules.values import MAX_NAME
from tables.importers import limits
from tables.importers.dice import ADDS_WOUNDS
from tables.importers.grid import Grid
from tables.importers.imported_table import ImportedTable, read_grid
from tables.importers.limits import Unreadable, quoted
from tables.importers.links import loop_in
from tables.importers.names import shortened
from tables.importers.ranges import ranges_in

LAST_BRACKETS = re.compile(r"\([^()]*\)$")


def read_grids(grids: list[Grid], untitled: str) -> list[ImportedTable]:
    """Returns a table for each grid. `untitled` names those that have no title."""
    limits.check_table_sizes([len(grid.rows) for grid in grids])
    _check_length(grids)
    names = distinct(_name_in(grid.title) or untitled for grid in grids)
    tables: list[ImportedTable] = []
    # For each table so far, every table that a roll on it can come to.
    reaches: dict[str, set[str]] = {}
    for grid, name in zip(grids, names, strict=True):
        if len(grid.title) > MAX_NAME:
            grid = grid.warned([f"The table's name was shortened to {MAX_NAME} characters."])
        imported = read_grid(grid, name, [other for other in names if other != name])
        targets = _targets(imported)
        # A link found in prose is only a suggestion, so one that makes a loop is dropped.
        if back := sorted(target for target in targets if name in reaches.get(target, ())):
            said = (
                f"Rows that point to {quoted(each)} are not linked: that would make a loop." for each in back
            )
            imported = read_grid(grid.warned(said), name, [n for n in imported.other_names if n not in back])
        reaches[name] = {far for near in targets - set(back) for far in (near, *reaches.get(near, ()))}
        for reached in reaches.values():
            if name in reached:
                reached |= reaches[name]
        tables.append(imported)
    return check_links(tables)


def check_links(tables: list[ImportedTable]) -> list[ImportedTable]:
    """Returns the tables with a warning for each link out of the file. Raises Unreadable for a loop."""
    leads_to = {each.table.name: sorted(_targets(each) - {LOCATION}) for each in tables}
    if loop := loop_in(leads_to):
        raise Unreadable(
            f"Tables cannot lead to each other in a loop: {' leads to '.join(map(quoted, loop))}."
        )

    def missing(targets: list[str]) -> Iterator[str]:
        absent = (quoted(name) for name in targets if name not in leads_to)
        return (f"A row leads to the table {name}, which is not in this file." for name in absent)

    return [replace(each, warnings=(*each.warnings, *missing(leads_to[each.table.name]))) for each in tables]


def distinct(names: Iterable[str]) -> list[str]:
    """Returns the names, with a number added to each that repeats an earlier one."""
    taken: dict[str, str] = {}
    for name in names:
        free = unused(name, taken)
        taken[free.casefold()] = free
    return list(taken.values())


def unused(name: str, taken: Container[str]) -> str:
    """Returns the name, with a number added if it is among `taken`, which holds names in folded case."""
    name = shortened(name)
    candidates = chain([name], (f"{name[: MAX_NAME - 6]} ({number})" for number in count(2)))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)


def _check_length(grids: list[Grid]) -> None:
    """Raises Unreadable if the grids would take too long to read."""
    length = sum(limits.TABLE + limits.COLUMN * grid.width for grid in grids)
    for row in (row for grid in grids for row in grid.rows):
        # A row for "4 and 8-10" is read once for each range.
        times = max([1, *(len(ranges_in(cell.text)) for cell in row)])
        length += times * (limits.ROW + limits.length_of(cell.text for cell in row))
        if length > limits.MAX_LENGTH:
            raise Unreadable(
                "This is too much to import at once: the limit is about 1,000 rows of 250 characters. "
                "Import it in parts, or shorten its rows."
            )


def _targets(imported: ImportedTable) -> set[str]:
    """Returns the names of the tables that a table's rows lead to."""
    return {row.then for row in imported.table.rows if row.then}


def _name_in(title: str) -> str:
    """Returns a title without a rule in brackets, as in "Slashing (2d10kl1, +1 for each wound)"."""
    brackets = LAST_BRACKETS.search(title)
    return title[: brackets.start()].strip() if brackets and ADDS_WOUNDS.search(brackets[0]) else title

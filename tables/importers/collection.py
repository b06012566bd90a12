"""The tables of one file taken together: each with its own name, and none leading back to itself."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import chain, count

from rules.tables.table import LOCATION
from rules.values import MAX_NAME
from tables.importers import limits
from tables.importers.dice import ADDS_WOUNDS
from tables.importers.grid import Grid
from tables.importers.imported_table import Reading, Source, read_source
from tables.importers.limits import Unreadable, check_tables, quoted
from tables.importers.links import loop_in
from tables.importers.names import shortened
from tables.importers.ranges import ranges_in

ASIDE = re.compile(r"\([^()]*\)$")


def read_grids(grids: list[Grid], untitled: str) -> list[Reading]:
    check_tables([len(grid.rows) for grid in grids])
    _check_length(grids)
    names = distinct(_name(grid.title) or untitled for grid in grids)
    sources = [
        Source(_noting_a_long_title(grid), name, tuple(other for other in names if other != name))
        for grid, name in zip(grids, names, strict=True)
    ]
    readings = [read_source(source) for source in sources]
    return checked(
        [_without(r, s, back) for r, s, back in zip(readings, sources, _links_back(readings), strict=True)]
    )


def _check_length(grids: list[Grid]) -> None:
    length = sum(limits.TABLE + limits.COLUMN * grid.width for grid in grids)
    for row in (row for grid in grids for row in grid.rows):
        # A row for "4 and 8-10" is read once for each range.
        times = max([1, *(len(ranges_in(cell.text)) for cell in row)])
        length += times * (limits.ROW + limits.length_of(cell.text for cell in row))
        limits.check_length(length)


def distinct(names: Iterable[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        free = unused(name, taken)
        taken[free.casefold()] = free
    return list(taken.values())


def unused(name: str, taken: Container[str]) -> str:
    """`taken` holds names in folded case."""
    name = shortened(name)
    candidates = chain([name], (f"{name[: MAX_NAME - 6]} ({number})" for number in count(2)))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)


def checked(readings: list[Reading]) -> list[Reading]:
    """Refuses a loop, and warns of rows that lead out of the file."""
    leads_to = {r.table.name: {row.then for row in r.table.rows if row.then} - {LOCATION} for r in readings}
    if loop := loop_in({name: sorted(targets) for name, targets in leads_to.items()}):
        raise Unreadable(
            f"Tables cannot lead to each other in a loop: {' leads to '.join(map(quoted, loop))}."
        )
    return [
        replace(r, warnings=(*r.warnings, *map(_not_here, sorted(leads_to[r.table.name] - leads_to.keys()))))
        for r in readings
    ]


def _links_back(readings: list[Reading]) -> Iterator[set[str]]:
    """For each table, the links that would close a loop among those of the tables before it."""
    reaches: dict[str, set[str]] = {}
    for reading in readings:
        name, targets = reading.table.name, {row.then for row in reading.table.rows if row.then}
        back = {target for target in targets if name in reaches.get(target, ())}
        reaches[name] = {far for target in targets - back for far in (target, *reaches.get(target, ()))}
        for reached in reaches.values():
            if name in reached:
                reached |= reaches[name]
        yield back


def _without(reading: Reading, source: Source, back: set[str]) -> Reading:
    """A link found in prose is only a suggestion, so one that makes a loop is dropped."""
    if not back:
        return reading
    said = (
        f"Rows that point to {quoted(name)} are not linked: that would make a loop." for name in sorted(back)
    )
    grid = source.grid.warned(said)
    return read_source(Source(grid, source.name, tuple(name for name in source.others if name not in back)))


def _not_here(name: str) -> str:
    return f"A row leads to the table {quoted(name)}, which is not in this file."


def _name(title: str) -> str:
    """In "Slashing (2d10kl1, +1 for each wound)", the brackets hold a rule and no part of the name."""
    aside = ASIDE.search(title)
    return title[: aside.start()].strip() if aside and ADDS_WOUNDS.search(aside[0]) else title


def _noting_a_long_title(grid: Grid) -> Grid:
    if len(grid.title) <= MAX_NAME:
        return grid
    return grid.warned([f"The table's name was shortened to {MAX_NAME} characters."])

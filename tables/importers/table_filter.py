"""Leaving out the tables that have numbers but are not for rolling on, such as prices and levels."""

import re

from tables.importers.columns import guess_roles
from tables.importers.dice import dice_in
from tables.importers.grid import Grid
from tables.importers.headers import RESULT, role_named
from tables.importers.limits import check_tables
from tables.importers.ranges import ranges_in

NOT_ROLLED = re.compile(r"\b(?:level|lvl|tier|rank|cost|price|gp|xp|cr|dc|year|day|week|step|page)s?\b", re.I)
NO, PERHAPS, YES = range(3)


def for_rolling(grids: list[Grid]) -> list[Grid]:
    """Doubtful tables are kept only in a file that has none better."""
    check_tables([len(grid.rows) for grid in grids])
    verdicts = [_verdict(grid) for grid in grids]
    needed = max([PERHAPS, *verdicts])
    return [grid for grid, verdict in zip(grids, verdicts, strict=True) if verdict == needed]


def _verdict(grid: Grid) -> int:
    roles = guess_roles(grid)
    if "range" not in roles:
        is_for_sale = any(map(NOT_ROLLED.search, grid.header)) and "dc" not in roles
        return YES if "low" in roles else PERHAPS if "weight" in roles and not is_for_sale else NO
    column = roles.index("range")
    header = grid.heading(column)
    if dice_in(header):
        return YES
    if NOT_ROLLED.search(header) and role_named(header) != "range":
        return NO
    ranges = [ends for cell in grid.filled(column) for ends in ranges_in(cell.text)]
    has_spans = any(low != high for low, high in ranges)
    lows = sorted(low or 0 for low, _ in ranges)
    counts_up = len(lows) > 1 and lows == list(range(lows[0], lows[0] + len(lows)))
    if not (has_spans or counts_up or set(roles[:column]) <= {"ignore"}):
        return PERHAPS if role_named(header) == "range" else NO
    is_headed_so = role_named(header) == "range" or RESULT.search(header) or not re.search(r"\w{3}", header)
    return YES if is_headed_so or has_spans or dice_in(f"{grid.title}\n{grid.about}") else PERHAPS

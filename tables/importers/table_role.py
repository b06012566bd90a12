"""How a table is rolled and what it is for: its dice, whether wounds add to them, and its role."""

import re
from collections.abc import Sequence

from rules.dice.formula import parse
from rules.tables.ranges import Range
from rules.tables.table import Role, Row
from tables.importers import dice
from tables.importers.grid import Grid
from tables.importers.headers import DAMAGE_TYPE, ColumnRole
from tables.importers.limits import quoted

# An export states its role in these words.
ROLE_WORDS: dict[Role, str] = {
    "chart": "Damage chart",
    "injury": "Injury check",
    "location": "Hit locations",
    "other": "Rolled by hand",
}


def how_to_roll(
    grid: Grid, roles: Sequence[ColumnRole], ranges: Sequence[Range], warnings: list[str], chosen: str | None
) -> tuple[str, bool]:
    """The dice, and whether open wounds add to them."""
    low, high = ranges[-1]
    # A built-in chart has a top row that only a wounded character can reach, just past its dice.
    sides = (low or 0) - 1 if high is None and "dc" in roles and ranges[0][0] == 1 else None
    formula = chosen or _stated_dice(grid, roles, ranges, warnings)
    if not formula:
        is_chart = sides in dice.DIE_SIZES and "until_treated" in roles
        formula = f"2d{sides}kl1" if is_chart else dice.guessed(ranges)
        warnings.append(f"No dice are stated, so {formula} is a guess from the ranges.")
    if dice.ADDS_WOUNDS.search("\n".join([grid.title, grid.about, *grid.header])):
        return formula, True
    if adds := sides == parse(formula).highest and not _stated_role(grid):
        warnings.append(f"{formula} cannot reach {low}+, so adding 1 for each open wound is a guess.")
    return formula, adds


def _stated_dice(
    grid: Grid, roles: Sequence[ColumnRole], ranges: Sequence[Range], warnings: list[str]
) -> str | None:
    headers = [grid.heading(n) for n, role in enumerate(roles) if role in ("range", "low", "high")]
    if not headers:
        return dice.one_die(1, ranges[-1][1] or 1)
    if grid.dice and not dice.tidied(grid.dice):
        warnings.append(f"The formula {quoted(grid.dice)} cannot be rolled as it is written. Check the dice.")
    return dice.stated([grid.dice, *headers, grid.title], grid.about, ranges)


def role_of(grid: Grid, rows: Sequence[Row], adds_wounds: bool) -> Role:
    if role := _stated_role(grid):
        return role
    wounds = [row.wound for row in rows if row.wound]
    if not wounds:
        return "location" if any(row.location for row in rows) else "other"
    if re.search(r"(?i)\binjury check\b", grid.title):
        return "injury"
    is_named_so = DAMAGE_TYPE.search(grid.title) or re.search(r"(?i)\b(?:wound|damage) chart\b", grid.title)
    return "chart" if adds_wounds or is_named_so or all(wound.dc for wound in wounds) else "other"


def _stated_role(grid: Grid) -> Role | None:
    said = (role for role, words in ROLE_WORDS.items() if re.search(rf"(?im)^{words}(?:\.|$)", grid.about))
    return next(said, None)

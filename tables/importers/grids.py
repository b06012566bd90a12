"""The grid of cells that every table is read into, the roles of its columns, and the tables that one grid holds."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from rules.cells.columns import STAGE
from rules.cells.phrases import read_healing
from rules.notation.rule_list import read_rules
from rules.tables.table import Role
from tables.importers.markup import Cell, Cells
from tables.importers.names import has_effects, is_body_part, split_name, title_among
from tables.importers.ranges import is_range, ranges_in
from tables.importers.words import SECTIONS, says

LABELS = {"low": "From", "high": "To", "dc": "DC", "limit": "Time limit", "then": "Then roll on"}
COLUMN_ROLES = {
    role: LABELS.get(role) or role.replace("_", " ").capitalize() for role in sorted(SECTIONS["headers"])
} | {"ignore": "Leave out"}
RANGES = ("range", "low", "high")
STAGES = ("at_once", "until_treated", "until_healed", "lasting")
ENOUGH_TO_JUDGE = 30

# The line under an export's title gives its role in these words.
ROLE_WORDS: dict[Role, str] = {
    "chart": "Damage chart",
    "injury": "Injury check",
    "location": "Hit locations",
    "other": "Rolled by hand",
}
STATES_ROLE = re.compile(rf"^({'|'.join(ROLE_WORDS.values())})\.(?: Add 1 for each open wound\.)?$", re.M)


class Column(NamedTuple):
    """A column of a grid: its header, its cells that are not empty, and its role, such as "range" or "name"."""

    header: str
    cells: list[Cell]
    role: str = ""

    def mostly(self, test: Callable[[Cell], object]) -> bool:
        """Returns whether most of its first cells pass the test."""
        first = self.cells[:ENOUGH_TO_JUDGE]
        return 2 * sum(bool(test(cell)) for cell in first) > len(first)


@lru_cache(maxsize=1_024)
def role_named(header: str) -> str:
    """Returns the role that a header names, or ""."""
    plain = " ".join(re.findall(r"[^\W_]+%?", header[:200].lower()))
    return next((role for role in SECTIONS["headers"] if says(role, plain, "headers")), "")


def known_header(text: str) -> str:
    """Returns the column role that a cell names as a header, or "". One such as "Injury" gives "name"."""
    return "" if len(text.split()) > 4 else role_named(text) or ("name" if says("result", text) else "")


def _guessed_roles(columns: list[Column], height: int) -> list[str]:
    """Returns a guess at what each column holds, from its header or else its cells."""
    are_ranges = (each.mostly(lambda c: is_range(c.text) or c.text.lower() == STAGE) for each in columns)
    numeric = [n for n, has_ranges in enumerate(are_ranges) if has_ranges]
    roles = [_role_by_header(column, n in numeric) for n, column in enumerate(columns)]
    _assign_ranges(columns, roles, numeric, height)
    free = [n for n, role in enumerate(roles) if not role]
    # A lone column holds whole rows, whose names are picked out one by one.
    if "name" not in roles and sum(role not in (*RANGES, "weight", "ignore") for role in roles) > 1:
        results = [n for n in free if says("result", columns[n].header)]
        is_a_name = partial(_is_a_name, has_name_header=bool(results))
        if named := [n for n in results or free if n not in numeric and columns[n].mostly(is_a_name)]:
            roles[max(named, key=lambda n: 4 * len(set(columns[n].cells)) > 3 * height)] = "name"
    free = [n for n, role in enumerate(roles) if not role]
    # With no header, a number and two columns of effects are laid out as a built-in chart is.
    have_effects = (any(has_effects(c.text) for c in columns[n].cells[:ENOUGH_TO_JUDGE]) for n in free[1:3])
    if len(free) > 2 and not any(c.header for c in columns) and free[0] in numeric and all(have_effects):
        roles[free[0]], roles[free[1]], roles[free[2]] = "dc", "until_treated", "until_healed"
    times = [n for n in free if columns[n].mostly(lambda cell: read_healing(cell.text))]
    return [role or ("heals" if n in times else "text") for n, role in enumerate(roles)]


def _role_by_header(column: Column, is_numeric: bool) -> str:
    role = role_named(column.header)
    if role in (*RANGES, "weight") and not is_numeric:
        return ""
    try:
        for cell in column.cells if role == "rules" else ():
            read_rules(cell.text.split("\n"), "row")
    except ValueError:
        # Under that header, anything but Woundbook's notation is prose.
        return "effects"
    return role or ("" if column.cells else "ignore")


def _assign_ranges(columns: list[Column], roles: list[str], numeric: list[int], height: int) -> None:
    """Marks in `roles` the column of ranges, or the two columns of their ends."""
    if "low" in roles and "high" in roles:
        return
    named = [n for n, role in enumerate(roles) if role in RANGES]
    candidates = named or [n for n in numeric if not roles[n]] or ([] if "weight" in roles else numeric)
    ranges = {n: [ends for cell in columns[n].cells for ends in ranges_in(cell.text)] for n in candidates}
    has_spans = {n: any(low != high for low, high in ranges[n]) for n in candidates}
    for n in named:
        roles[n] = "text"
    for low, high in pairwise(candidates):
        steps = {(a or 0) - (b or 0) for (a, _), (_, b) in zip(ranges[low][1:], ranges[high], strict=False)}
        if steps == {1} and not any(has_spans.values()):
            roles[low], roles[high] = "low", "high"
            return
    if candidates:
        # Ranges hardly repeat, and often have spans such as 3-5.
        vary = {n: 10 * len(set(columns[n].cells)) >= 9 * height for n in candidates}
        roles[max(candidates, key=lambda n: (vary[n], has_spans[n]))] = "range"


def _is_a_name(cell: Cell, has_name_header: bool) -> bool:
    # Under a header such as Injury, "Blinded" is a name and not an effect.
    is_other = not has_name_header and (has_effects(cell.text) or read_healing(cell.text))
    return not is_other and split_name(cell, by_sentence=True)[1] == ""


@dataclass(frozen=True)
class Grid:
    """One table as text. `about` is the prose above it, and `dice` the file's formula field."""

    title: str
    header: Sequence[str]
    rows: list[list[Cell]]
    about: str = ""
    dice: str = ""
    warnings: tuple[str, ...] = ()
    # The text of its file that went into no table.
    left_out: tuple[str, ...] = ()
    # The tables that its rows may lead to, and the roles that the user has chosen for its columns.
    targets: Sequence[str] = ()
    roles: Sequence[str] = ()

    @cached_property
    def columns(self) -> list[Column]:
        columns = [Column(text, [r[n] for r in self.rows if r[n].text]) for n, text in enumerate(self.header)]
        roles = self.roles or _guessed_roles(columns, len(self.rows))
        return [column._replace(role=role) for column, role in zip(columns, roles, strict=True)]

    @cached_property
    def exported_as(self) -> Role | None:
        """The table's role as stated under its title, or None unless Woundbook exported it."""
        said = STATES_ROLE.search(self.about)
        return next((role for role, words in ROLE_WORDS.items() if said and said[1] == words), None)

    def only(self, columns: Sequence[int], subtitle: str) -> "Grid":
        """Returns a grid of those columns."""
        title, header = ": ".join(filter(None, [self.title, subtitle])), [self.header[n] for n in columns]
        return replace(self, title=title, header=header, rows=cut(self.rows, columns))


def cut(rows: Iterable[Cells], columns: Sequence[int]) -> list[list[Cell]]:
    """Returns the rows with just those columns, and without the rows that are then empty."""
    padded = ([row[n] if n < len(row) else Cell() for n in columns] for row in rows)
    return [row for row in padded if any(cell.text for cell in row)]


def split(grid: Grid, above: Sequence[Cells]) -> list[Grid]:
    """Returns the tables in a grid: side by side, one inside another, or one for each column of results."""
    starts = [n for n, heading in enumerate(grid.header) if role_named(heading) == "range"]
    spans = list(map(range, [0, *starts[1:]], [*starts[1:], len(grid.header)]))
    has_results = (any(is_range(a.text) and b.text for a, b in cut(grid.rows, [n, n + 1])) for n in starts)
    if len(starts) < 2 or not all(has_results):
        # Columns that are headed by damage types or by parts of the body each hold a table's results.
        unknown = [n for n, c in enumerate(grid.columns) if c.header and c.cells and not role_named(c.header)]
        kinds = [n for n in unknown if says("damage_type", grid.header[n]) or is_body_part(grid.header[n])]
        results = [n for n in unknown if len(kinds) > 1 and n >= kinds[0]]
        shared = [n for n in range(len(grid.header)) if n not in results]
        return [grid.only(sorted([*shared, n]), grid.header[n]) for n in results] or [grid]
    outer, inner = ([bool(row[n].text) for row in grid.rows] for n in starts[:2])
    if not inner[0] or outer != sorted(outer, reverse=True):
        return _with_inner_tables(grid, *starts[:2])
    parts = [grid.only(span, grid.header[start + 1]) for span, start in zip(spans, starts, strict=True)]
    lows = {low for start in starts for low, _ in ranges_in(grid.rows[0][start].text)}
    if len(lows) == len(parts) and len({part.title for part in parts}) == 1:
        # The same columns again carry on one long table.
        width = range(starts[0], starts[1])
        rows = [row for start in starts for row in cut(grid.rows, range(start, start + len(width)))]
        return [replace(grid, header=[grid.header[n] for n in width], rows=rows)]
    titles = [title_among([cell for row in cut(above, span) for cell in row]) for span in spans]
    return [replace(part, title=titles[n]) for n, part in enumerate(parts)] if all(titles) else parts


def _with_inner_tables(grid: Grid, outer: int, inner: int) -> list[Grid]:
    """Returns a grid, and then a grid for each row of it that has ranges of its own in the column `inner`."""
    rows, tables = list[list[Cell]](), list[Grid]()
    for row in grid.rows:
        if row[outer].text and row[inner].text:
            name = split_name(row[outer + 1], by_sentence=True)[0] or row[outer].text
            name += f" ({row[outer].text})" * any(table.title == name for table in tables)
            tables.append(Grid(name, grid.header[inner:], [row[inner:]]))
            rows.append([*row[:inner], *[Cell()] * len(row[inner + 1 :]), Cell(name)])
        elif row[inner].text and tables:
            tables[-1].rows.append(row[inner:])
        else:
            rows.append([*row[:inner], *row[inner + 1 :], Cell()])
    header = [*grid.header[:inner], *grid.header[inner + 1 :], "Then roll on"]
    return [replace(grid, header=header, rows=rows), *tables]

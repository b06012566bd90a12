"""Reads a file that has no ranges at all as a plain list of wounds, one to each face of a die."""

import re

from characters.delimited import guess_separator
from tables.importers.grid import Grid
from tables.importers.headers import RESULT, role_named
from tables.importers.limits import check_cell_count, check_row_count, check_row_text
from tables.importers.lists import prose_above, title_above
from tables.importers.markdown import RULE
from tables.importers.markup import Cell, from_markdown
from tables.importers.names import SEPARATOR, is_name
from tables.importers.spreadsheets import SheetRows, split_sheet

GUESS = "The rows have no ranges, so each was given one number, in order."
BULLET = re.compile(r" ?[-*+•] +")
NOT_A_LIST = re.compile(r"\b(?:cost|price|gp)\b", re.I)
LINES_ABOVE_A_HEADER = 10
FEWEST_BARE_LINES = 4


def read_text(text: str) -> list[Grid]:
    """Returns the grid, if any, of rows under a header, of bullets, or of short lines."""
    lines = [line for line in text.split("\n") if line.strip() and not RULE.fullmatch(line)]
    check_row_text(max(lines, key=len, default=""))
    top = lines[:LINES_ABOVE_A_HEADER]
    separator = guess_separator("\n".join(top), _role_of).separator
    if any(_is_header(line.split(separator)) for line in top):
        return read_sheet(split_sheet("\n".join(lines), separator))
    if bullets := [n for n, line in enumerate(lines) if BULLET.match(line)]:
        return _numbered_grid(lines[: bullets[0]], [], [[BULLET.sub("", lines[n], count=1)] for n in bullets])
    if len(lines) < FEWEST_BARE_LINES or not all(is_name(SEPARATOR.split(line)[0], 5) for line in lines):
        return []
    # "Wounds" is a title, where "Leg wound" is a row.
    titled = bool(re.search(r"(?i)^#|\b(?:wounds|injuries|table|\d*d\d+)\b", lines[0]))
    return _numbered_grid(lines[:titled], [], [[line] for line in lines[titled:]])


def read_sheet(rows: SheetRows, title: str = "") -> list[Grid]:
    """Returns the grid, if any, of the rows under a header such as Injury and Effect."""
    check_cell_count(rows)
    at = next((n for n, row in enumerate(rows[:LINES_ABOVE_A_HEADER]) if _is_header(row)), None)
    if at is None or any(role_named(cell) == "range" or NOT_A_LIST.search(cell) for cell in rows[at]):
        return []
    return _numbered_grid([title, *map(" ".join, rows[:at])], rows[at], rows[at + 1 :])


def _role_of(title: str) -> str | None:
    """Returns the column role that a title names, taking one such as Injury for the name."""
    return "name" if RESULT.fullmatch(title.strip(' "*')) else role_named(title)


def _is_header(cells: list[str]) -> bool:
    """Returns whether a row has a title for names, and at least one more known title."""
    roles = [_role_of(cell) for cell in cells[:20]]
    return "name" in roles and sum(map(bool, roles)) > 1


def _numbered_grid(above: list[str], header: list[str], rows: SheetRows) -> list[Grid]:
    """Returns one grid of the rows, numbered from 1, or none if they are too few."""
    if len(rows) < 2:
        return []
    check_row_count(len(rows))
    cells = [[Cell(str(n)), *map(from_markdown, row)] for n, row in enumerate(rows, 1)]
    headings = ["Roll", *(from_markdown(text).text for text in header)]
    return [Grid(title_above(above), headings, cells, prose_above(above), warnings=(GUESS,))]

"""A last resort for a file with no ranges at all: a plain list of wounds, one to each face of a die."""

import re

from tables.importers.delimited import SEPARATORS, rows_of
from tables.importers.grid import Grid
from tables.importers.headers import RESULT, role_named
from tables.importers.limits import check_rows, check_text
from tables.importers.markdown import RULE
from tables.importers.markup import Cell, from_markdown
from tables.importers.names import SEPARATOR, is_name
from tables.importers.sheets import check_cells
from tables.importers.titles import about, title_above

GUESS = "The rows have no ranges, so each was given one number, in order."
BULLET = re.compile(r" ?[-*+•] +")
NOT_A_LIST = re.compile(r"\b(?:cost|price|gp)\b", re.I)
LINES_ABOVE_A_HEADER = 10
FEWEST_BARE_LINES = 4


def read_text(text: str) -> list[Grid]:
    lines = [line for line in text.split("\n") if line.strip() and not RULE.fullmatch(line)]
    check_text(max(lines, key=len, default=""))
    for separator in SEPARATORS:
        if any(_is_header(line.split(separator)) for line in lines[:LINES_ABOVE_A_HEADER]):
            return read_rows(rows_of("\n".join(lines), separator))
    if bullets := [n for n, line in enumerate(lines) if BULLET.match(line)]:
        return _numbered(lines[: bullets[0]], [], [[BULLET.sub("", lines[n], count=1)] for n in bullets])
    if len(lines) < FEWEST_BARE_LINES or not all(is_name(SEPARATOR.split(line)[0], 5) for line in lines):
        return []
    # "Wounds" is a title, where "Leg wound" is a row.
    titled = lines[0].startswith("#") or bool(
        re.search(r"(?i)\b(?:wounds|injuries|table|\d*d\d+)\b", lines[0])
    )
    return _numbered(lines[:titled], [], [[line] for line in lines[titled:]])


def read_rows(rows: list[list[str]], title: str = "") -> list[Grid]:
    check_cells(rows)
    at = next((n for n, row in enumerate(rows[:LINES_ABOVE_A_HEADER]) if _is_header(row)), None)
    if at is None or any(role_named(cell) == "range" or NOT_A_LIST.search(cell) for cell in rows[at]):
        return []
    return _numbered([title, *map(" ".join, rows[:at])], rows[at], rows[at + 1 :])


def _is_header(cells: list[str]) -> bool:
    """It names the wound, and something about it."""
    roles = ["name" if RESULT.fullmatch(cell.strip(' "*')) else role_named(cell) for cell in cells[:20]]
    return "name" in roles and sum(map(bool, roles)) > 1


def _numbered(above: list[str], header: list[str], rows: list[list[str]]) -> list[Grid]:
    check_rows(len(rows))
    cells = [[Cell(str(n)), *map(from_markdown, row)] for n, row in enumerate(rows, 1)]
    headings = ["Roll", *(from_markdown(text).text for text in header)]
    return (
        [Grid(title_above(above), headings, cells, about(above), warnings=(GUESS,))] if len(rows) > 1 else []
    )

"""CSV, TSV and cells pasted from a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from tables.importers.grid import Grid
from tables.importers.headers import COLUMN_ROLES, EXPORTED
from tables.importers.limits import MAX_COLUMNS, Unreadable, check_text
from tables.importers.markup import Cell, from_markdown
from tables.importers.ranges import is_range
from tables.importers.row_start import opener
from tables.importers.sheets import check_cells, grids_in

SEPARATORS = "\t;,|"
ENOUGH_TO_JUDGE = 200
# The apostrophe that keeps a spreadsheet from running a cell as a formula.
GUARD = re.compile(r"^'(?=[-=+@'])")


def separator_of(text: str) -> str | None:
    """The separator that lines up the most ranges in one column, the leftmost in a tie. None for prose."""
    found = [(s, count, column) for s in SEPARATORS for column, count in _ranges_by_column(text, s).items()]
    separator, count, _ = max(found, key=lambda each: (each[1], -each[2]), default=(",", 0, 0))
    # Pipes with no quoted cells are read as Markdown.
    if separator == "|" and not re.search(r'(?:^|\|)"', text, re.M):
        return None
    # A list has commas too, but they seldom come straight after its ranges.
    listed = sum(bool(opener(row[0])) for row in _first_rows(text, separator))
    return separator if 2 * count > listed else None


def read_delimited(text: str, separator: str) -> list[Grid]:
    return read_sheet(rows_of(text, separator))


def rows_of(text: str, separator: str) -> list[list[str]]:
    try:
        return list(_rows(text, separator))
    except csv.Error as error:
        raise Unreadable(
            "A cell is too long to read. Look for a quotation mark that is not closed."
        ) from error


def read_sheet(rows: list[list[str]], title: str = "") -> list[Grid]:
    check_cells(rows)
    check_text(max((text for row in rows for text in row), key=len, default=""))
    # Our own exports hold plain text, in which an asterisk is an asterisk.
    is_export = [COLUMN_ROLES[role] for role in EXPORTED] in (row[1:] for row in rows[:5])
    read = Cell if is_export else from_markdown
    return grids_in([[read(GUARD.sub("", text)) for text in row] for row in rows], title)


def without_padding(row: list[str]) -> list[str]:
    cells = [text.strip() for text in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    return filter(None, map(without_padding, rows))


def _first_rows(text: str, separator: str) -> Iterator[list[str]]:
    # The start of the text is enough, and holds no cell too long for the csv module.
    return islice(_rows(text[: csv.field_size_limit()], separator), ENOUGH_TO_JUDGE)


def _ranges_by_column(text: str, separator: str) -> Counter[int]:
    columns: Counter[int] = Counter()
    for row in _first_rows(text, separator):
        if sum(map(bool, row)) > 1:
            columns.update(n for n, cell in enumerate(row[:MAX_COLUMNS]) if is_range(cell.strip("*_")))
    return columns

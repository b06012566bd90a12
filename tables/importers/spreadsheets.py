"""Reads CSV, TSV, cells pasted from a spreadsheet, and Excel workbooks."""

import csv
import io
import re
from collections.abc import Iterator
from datetime import date
from typing import Any
from zipfile import ZipFile

from characters.delimited import first_rows, guess_separator, split_rows, without_padding
from tables.importers import limits
from tables.importers.grid import Grid, grids_in
from tables.importers.headers import COLUMN_ROLES, EXPORTED
from tables.importers.limits import Unreadable, at_most, check_size
from tables.importers.lists import row_start
from tables.importers.markup import Cell, check_marks, from_markdown, printable
from tables.importers.ranges import is_range

# The apostrophe that keeps a spreadsheet from running a cell as a formula.
FORMULA_GUARD = re.compile(r"^'(?=[-=+@'])")
DEFAULT_SHEET_NAME = re.compile(
    r"(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|planilha|blad|arkusz|лист) ?\d*", re.I
)

SheetRows = list[list[str]]


def read_delimited(text: str) -> list[Grid] | None:
    """Returns the grids in delimited text, or None if the text is prose or Markdown."""
    separator, ranges = guess_separator(text, lambda cell: is_range(cell.strip("*_")))
    if separator == "|" and not re.search(r'(?:^|\|)"', text, re.M):
        return None
    # A list has commas too, but they seldom come straight after its ranges.
    if not ranges or 2 * ranges <= sum(bool(row_start(row[0])) for row in first_rows(text, separator)):
        return None
    return read_sheet(split_sheet(text, separator))


def split_sheet(text: str, separator: str) -> SheetRows:
    try:
        return [cells for _, cells in split_rows(text, separator)]
    except csv.Error as error:
        raise Unreadable(str(error)) from error


def read_sheet(rows: SheetRows, title: str = "") -> list[Grid]:
    limits.check_cell_count(rows)
    limits.check_row_text(max((text for row in rows for text in row), key=len, default=""))
    # Our own exports hold plain text, in which an asterisk is an asterisk.
    is_export = [COLUMN_ROLES[role] for role in EXPORTED] in (row[1:] for row in rows[:5])
    read = Cell if is_export else from_markdown
    return grids_in([[read(FORMULA_GUARD.sub("", text)) for text in row] for row in rows], title)


def read_workbook(data: bytes) -> list[tuple[SheetRows, str]]:
    """Returns the rows of each visible sheet, with its name if the user gave it one."""
    sheets: dict[str, SheetRows] = {}
    size = cells = 0
    for lines, (name, row) in enumerate(_workbook_rows(data), 1):
        # Any number of cells can share one long text, which the archive holds once.
        size, cells = size + sum(map(len, row)), cells + len(row)
        check_size(size, "This workbook unpacks to")
        at_most(limits.MAX_CELLS, cells, "cells")
        at_most(limits.MAX_LINES, lines, "rows, empty ones included", "A workbook")
        if row:
            sheets.setdefault(printable(name), []).append([printable(text) for text in row])
    check_marks("".join(text for rows in sheets.values() for row in rows for text in row))
    return [(rows, "" if DEFAULT_SHEET_NAME.fullmatch(name) else name) for name, rows in sheets.items()]


def _workbook_rows(data: bytes) -> Iterator[tuple[str, list[str]]]:
    """Yields each row of the visible sheets, with its sheet's name."""
    from openpyxl import load_workbook

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            check_size(sum(part.file_size for part in archive.infolist()), "This workbook unpacks to")
        book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        at_most(limits.MAX_TABLES, len(book.worksheets), "sheets")
        for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
            # Many programs record a wrong size for a sheet.
            sheet.reset_dimensions()
            for row in sheet.iter_rows(max_col=limits.MAX_COLUMNS):
                yield sheet.title, without_padding(["" if c.value is None else _cell_text(c) for c in row])
    except Unreadable:
        raise
    except Exception as error:  # A damaged archive can fail in zipfile, zlib, the XML parser or openpyxl.
        raise Unreadable(
            "This is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV."
        ) from error


def _cell_text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        # Typing 11-40 makes a month and a year, and the cell's format shows no day.
        return f"{value:%Y-%m-%d}" if "d" in cell.number_format.lower() else f"{value:%m/%y}"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)

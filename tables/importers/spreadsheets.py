"""Reads CSV, TSV, cells pasted from a spreadsheet, and Excel workbooks. Their cells are plain text."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from datetime import date
from typing import Any
from zipfile import ZipFile

from characters.delimited import first_rows, guess_separator, split_rows
from tables.importers import limits
from tables.importers.limits import Unreadable, at_most, check_size
from tables.importers.markup import Cell, printable
from tables.importers.pages import item_at
from tables.importers.sheets import Sheet
from tables.importers.words import says

# The apostrophe that keeps a spreadsheet from running a cell as a formula.
FORMULA_GUARD = re.compile(r"^'(?=[-=+@'])")
MERGED = re.compile(r'mergeCell ref="(\w{2,10}):[A-Z]{1,3}(\d{1,7})"')
STRICT = b"purl.oclc.org/ooxml"
NO_WORKBOOK = "This is an OpenDocument file, or a damaged workbook. Save the table as .xlsx or CSV."


def read_delimited(text: str, is_expected: Callable[[str], object]) -> list[Sheet]:
    """Returns CSV or TSV as one sheet, or [] for prose. Cells that pass `is_expected` identify the separator."""
    separator, matches = guess_separator(text, is_expected)
    # Pipes are Markdown's, unless a program has quoted the cells between them.
    if separator == "|" and not re.search(r'(?m)(?:^|\|)"', text):
        return []
    # A list has commas too, but they seldom come straight after its ranges.
    if 2 * matches <= sum(bool(item_at(Cell(row[0]))) for row in first_rows(text, separator)):
        return []
    try:
        rows = [cells for _, cells in split_rows(text.removeprefix(f"sep={separator}\n"), separator)]
    except csv.Error as error:
        raise Unreadable(str(error)) from error
    at_most(limits.MAX_CELLS, sum(map(len, rows)), "cells")
    return [_build_sheet(rows, "")]


def read_workbook(data: bytes) -> list[Sheet]:
    """Returns each visible sheet, with its name as its title if the user gave it one."""
    sheets: dict[str, list[list[str]]] = {}
    size = cells = filled = 0
    try:
        for lines, (name, row) in enumerate(_workbook_rows(data), 1):
            # Any number of cells can share one long text, which the archive holds once.
            size, cells, filled = size + sum(map(len, row)), cells + len(row), filled + sum(map(bool, row))
            check_size(size, "This workbook unpacks to")
            at_most(limits.MAX_CELLS, cells, "cells")
            at_most(limits.MAX_FILLED_CELLS, filled, "filled cells")
            at_most(limits.MAX_LINES, lines, "rows, empty ones included", "A workbook")
            sheets.setdefault(name, []).append(row)
    except Unreadable:
        raise
    except Exception as error:  # A damaged archive can fail in zipfile, zlib, the XML parser or openpyxl.
        raise Unreadable(NO_WORKBOOK) from error
    return [_build_sheet(rows, "" if says("sheet", name) else name) for name, rows in sheets.items()]


def _build_sheet(texts: list[list[str]], name: str) -> Sheet:
    """Returns rows of text as a sheet. A lone cell in the first row becomes a heading, unless it only gives dice."""
    rows = [[Cell(FORMULA_GUARD.sub("", text)) for text in row] for row in texts if row]
    if rows and not any(cell.text for cell in rows[0][:-1]) and not says("only_dice", rows[0][-1].text):
        rows[0][-1] = rows[0][-1]._replace(is_heading=True)
    return Sheet(rows, name)


def _workbook_rows(data: bytes) -> Iterator[tuple[str, list[str]]]:
    """Yields each row of the visible sheets, after its sheet's name. A merged cell is repeated down its span."""
    from openpyxl import load_workbook

    archive = ZipFile(io.BytesIO(data))
    check_size(sum(part.file_size for part in archive.infolist()), "This workbook unpacks to")
    if STRICT in archive.read("xl/workbook.xml"):
        raise Unreadable("This is a Strict Open XML workbook. Save it as an ordinary .xlsx, or as CSV.")
    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    at_most(limits.MAX_TABLES, len(book.worksheets), "sheets")
    for sheet in book.worksheets:
        name = printable(sheet.title)
        if sheet.sheet_state != "visible":
            yield name, [f"The hidden sheet “{name}”."]
            continue
        # openpyxl tells of merged cells only if it makes an object for each cell that they cover, however many.
        last_rows = dict(MERGED.findall(archive.read(sheet._worksheet_path).decode(errors="replace")))
        # By column: its last text, and the last row that this fills.
        spans: dict[int, tuple[str, int]] = {}
        # Many programs record a wrong size for a sheet.
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(max_col=limits.MAX_COLUMNS), 1):
            filled = ((n, cell) for n, cell in enumerate(cells) if cell.value is not None)
            spans |= {
                n: (_cell_text(cell), int(last_rows.get(cell.coordinate, number))) for n, cell in filled
            }
            spans = {n: (text, last) for n, (text, last) in spans.items() if text and number <= last}
            yield name, [spans[n][0] if n in spans else "" for n in range(max(spans, default=-1) + 1)]


def _cell_text(cell: Any) -> str:
    from openpyxl.utils.escape import unescape

    if isinstance(value := cell.value, date):
        # Typing 11-40 makes a month and a year, and the cell's format shows no day.
        return f"{value:%Y-%m-%d}" if "d" in cell.number_format.lower() else f"{value:%m/%y}"
    return printable(unescape(f"{value:.15g}" if isinstance(value, float) else str(value))).strip()

"""Excel workbooks, each visible sheet of which may hold tables."""

import io
import re
from collections.abc import Iterator
from datetime import date
from typing import TYPE_CHECKING, Any
from zipfile import ZipFile

from tables.importers import limits, unnumbered
from tables.importers.delimited import read_sheet, without_padding
from tables.importers.grid import Grid
from tables.importers.limits import Unreadable, at_most, check_size
from tables.importers.markup import check_marks, printable
from tables.importers.table_filter import for_rolling

if TYPE_CHECKING:
    from openpyxl.workbook import Workbook

UNNAMED = re.compile(r"(?:sheet|tabelle|feuil(?:le)?|hoja|foglio|planilha|blad|arkusz|лист) ?\d*", re.I)


def read_workbook(data: bytes) -> list[Grid]:
    try:
        sheets = _sheets(data)
    except Unreadable:
        raise
    except Exception as error:  # A damaged archive can fail in zipfile, zlib, the XML parser or openpyxl.
        raise Unreadable(
            "This is not an .xlsx workbook, or it is damaged. Save it as .xlsx or CSV."
        ) from error
    check_marks("".join(text for rows in sheets.values() for row in rows for text in row))
    titled = [(rows, "" if UNNAMED.fullmatch(name) else name) for name, rows in sheets.items()]
    grids = for_rolling([grid for sheet in titled for grid in read_sheet(*sheet)])
    return grids or [grid for sheet in titled for grid in unnumbered.read_rows(*sheet)]


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    from openpyxl import load_workbook

    with ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "This workbook unpacks to")
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: dict[str, list[list[str]]] = {}
    size = cells = 0
    for name, row in _rows(book):
        # Any number of cells can share one long text, which the archive holds once.
        size, cells = size + sum(map(len, row)), cells + len(row)
        check_size(size, "This workbook unpacks to")
        at_most(limits.MAX_CELLS, cells, "cells")
        sheets.setdefault(name, []).append([printable(text) for text in row])
    return sheets


def _rows(book: "Workbook") -> Iterator[tuple[str, list[str]]]:
    at_most(limits.MAX_TABLES, len(book.worksheets), "sheets")
    sheet: Any
    lines = 0
    for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
        # Many programs record a wrong size for a sheet.
        sheet.reset_dimensions()
        for row in sheet.iter_rows(max_col=limits.MAX_COLUMNS):
            lines += 1
            at_most(limits.MAX_LINES, lines, "rows, empty ones included", "A workbook")
            if texts := without_padding(["" if cell.value is None else _text(cell) for cell in row]):
                yield printable(sheet.title), texts


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date):
        # Typing 11-40 makes a month and a year, and the cell's format shows no day.
        return f"{value:%Y-%m-%d}" if "d" in cell.number_format.lower() else f"{value:%m/%y}"
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)

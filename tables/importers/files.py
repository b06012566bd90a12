"""Picks the format of a file or a paste by its content, and reads its tables."""

import re
from dataclasses import replace
from pathlib import PureWindowsPath

from tables.importers import html, json_files, markdown, spreadsheets, tabletops, unnumbered
from tables.importers.collection import check_links, read_grids
from tables.importers.columns import roll_tables
from tables.importers.decoding import decode
from tables.importers.grid import Grid
from tables.importers.imported_table import ImportedTable, with_warnings
from tables.importers.limits import MAX_LINES, MAX_MARKS, Unreadable, at_most, check_size
from tables.importers.markup import check_marks, printable

UNTITLED = "Imported table"
NO_TABLE = "No table to roll on was found. Each row needs a number or a range, such as 7 or 3-4."
FENCE = re.compile(r"\A```\w*|```\Z")
# The first entry of a file that LibreOffice saves in its own format, after 30 bytes of zip header.
OPEN_DOCUMENT = b"mimetypeapplication/vnd.oasis.opendocument"
NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"SQLite format": "a database",
}


def read_file(data: bytes, filename: str, code_page: str | None = None) -> list[ImportedTable]:
    """Returns a file's tables, or raises Unreadable. The file's name only names a table that has no title."""
    check_size(len(data))
    untitled = printable(PureWindowsPath(filename).stem).strip() or UNTITLED
    if data.startswith(OPEN_DOCUMENT, 30):
        raise Unreadable("This is an OpenDocument file. Save the table as .xlsx or CSV, or paste its text.")
    if data.startswith(b"PK\x03\x04"):
        return _at_least_one(read_grids(_workbook_grids(data), untitled))
    kind = next((kind for start, kind in NOT_TEXT.items() if data.startswith(start)), None)
    if kind or not (decoded := decode(data, code_page)):
        raise Unreadable(f"This is {kind or 'not text'}. Save the table as .xlsx or CSV, or paste its text.")
    return [
        replace(imported.warned(decoded.warnings), code_page=decoded.code_page)
        for imported in _tables_in(decoded.text, untitled)
    ]


def read_text(text: str) -> list[ImportedTable]:
    """Returns a paste's tables, or raises Unreadable."""
    check_size(len(text.encode(errors="replace")))
    return _tables_in(text, UNTITLED)


def _tables_in(text: str, untitled: str) -> list[ImportedTable]:
    text = text.removeprefix("\ufeff")
    if json_files.JSON_START.match(unfenced := FENCE.sub("", text.strip())):
        return _at_least_one(_tables_in_json(unfenced, untitled))
    if not (text := printable(text).rstrip(" \t\n,;")):
        raise Unreadable("There is nothing to read: it is empty.")
    at_most(MAX_LINES, text.count("\n"), "lines")
    check_marks(text, MAX_MARKS)
    return _at_least_one(read_grids(_text_grids(text), untitled))


def _tables_in_json(text: str, untitled: str) -> list[ImportedTable]:
    found = json_files.documents_in(text)
    if len(found) == 1 and json_files.is_export(found[0]):
        return check_links([with_warnings(table) for table in json_files.read_export(found[0])])
    if grids := tabletops.read_foundry(found) or tabletops.read_roll20_json(found):
        return read_grids(grids, untitled)
    raise Unreadable("This JSON holds no table: no Foundry “results”, Roll20 “items” or Woundbook “tables”.")


def _text_grids(text: str) -> list[Grid]:
    if tabletops.ROLL20_COMMAND.search(text):
        return tabletops.read_roll20_commands(text)
    if html.WEB_PAGE.search(text):
        text = html.as_markdown(text)
    check_marks(text)
    grids = None if markdown.has_pipe_table(text) else spreadsheets.read_delimited(text)
    return roll_tables(markdown.read_page(text) if grids is None else grids) or unnumbered.read_text(text)


def _workbook_grids(data: bytes) -> list[Grid]:
    sheets = spreadsheets.read_workbook(data)
    grids = roll_tables([grid for sheet in sheets for grid in spreadsheets.read_sheet(*sheet)])
    return grids or [grid for sheet in sheets for grid in unnumbered.read_sheet(*sheet)]


def _at_least_one(tables: list[ImportedTable]) -> list[ImportedTable]:
    if not tables:
        raise Unreadable(NO_TABLE)
    return tables

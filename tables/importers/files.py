"""Choosing how to read a file or a paste, by what is in it."""

import re
from pathlib import PureWindowsPath

from tables.importers import delimited, foundry, html, json_files, markdown, roll20, unnumbered
from tables.importers.collection import checked, read_grids
from tables.importers.decoding import decode
from tables.importers.grid import Grid
from tables.importers.imported_table import Reading, read_table
from tables.importers.limits import MAX_LINES, MAX_MARKS, Unreadable, at_most, check_size
from tables.importers.markup import check_marks, printable
from tables.importers.table_filter import for_rolling
from tables.importers.workbook import read_workbook

UNTITLED = "Imported table"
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


def read_file(data: bytes, filename: str) -> list[Reading]:
    """The file's name serves only to name a table that has no title."""
    check_size(len(data))
    untitled = printable(PureWindowsPath(filename).stem).strip() or UNTITLED
    if data.startswith(OPEN_DOCUMENT, 30):
        raise Unreadable("This is an OpenDocument file. Save the table as .xlsx or CSV, or paste its text.")
    if data.startswith(b"PK\x03\x04"):
        return _found(read_grids(read_workbook(data), untitled))
    kind = next((kind for start, kind in NOT_TEXT.items() if data.startswith(start)), None)
    decoded = None if kind else decode(data)
    if decoded is None:
        raise Unreadable(f"This is {kind or 'not text'}. Save the table as .xlsx or CSV, or paste its text.")
    return [reading.warned(decoded.warnings) for reading in _read(decoded.text, untitled)]


def read_text(text: str) -> list[Reading]:
    check_size(len(text.encode(errors="replace")))
    return _read(text, UNTITLED)


def _read(text: str, untitled: str) -> list[Reading]:
    text = text.removeprefix("\ufeff")
    if json_files.JSON_START.match(unfenced := FENCE.sub("", text.strip())):
        return _from_json(unfenced, untitled)
    if not (text := printable(text).rstrip(" \t\n,;")):
        raise Unreadable("There is nothing to read: it is empty.")
    at_most(MAX_LINES, text.count("\n"), "lines")
    check_marks(text, MAX_MARKS)
    return _found(read_grids(_grids(text), untitled))


def _from_json(text: str, untitled: str) -> list[Reading]:
    found = json_files.documents_in(text)
    if len(found) == 1 and json_files.is_export(found[0]):
        return _found(checked([read_table(table) for table in json_files.read_export(found[0])]))
    if grids := foundry.read_foundry(found) or roll20.read_documents(found):
        return read_grids(grids, untitled)
    raise Unreadable("This JSON holds no table: no Foundry “results”, Roll20 “items” or Woundbook “tables”.")


def _grids(text: str) -> list[Grid]:
    if roll20.COMMAND.search(text):
        return roll20.read_commands(text)
    text = html.as_markdown(text)
    check_marks(text)
    separator = None if markdown.has_pipe_table(text) else delimited.separator_of(text)
    grids = delimited.read_delimited(text, separator) if separator else markdown.read_page(text)
    return for_rolling(grids) or unnumbered.read_text(text)


def _found(readings: list[Reading]) -> list[Reading]:
    if not readings:
        raise Unreadable(
            "No table to roll on was found. Each row needs a number or a range, such as 7 or 3-4."
        )
    return readings

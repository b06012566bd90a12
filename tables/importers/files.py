"""Turns a file into text, picks its format by its content, and reads its tables."""

import json
import re
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Literal, NamedTuple

from tables.importers import exports, pages, spreadsheets
from tables.importers.grids import Grid, known_header
from tables.importers.limits import MAX_LINES, MAX_MARKS, Unreadable, at_most, check_marks, check_size
from tables.importers.markup import printable
from tables.importers.ranges import is_range
from tables.importers.sheets import find_grids, find_plain_lists
from tables.importers.tables import ChosenRoles, ImportedTable, check_links, read_grids

UNTITLED = "Imported table"
# The lines around a block of code. Homebrewery's blocks of settings go whole.
FENCE = re.compile(r"^```(?:css|metadata)\n.*?(?:^```|\Z)|^[ \t]*```\w*|```\s*\Z", re.S | re.M)
NOT_TEXT = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Office file",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
CodePage = Literal["cp1252", "cp1250", "cp1251", "cp932", "gb18030"]
CODE_PAGES = {
    "cp1252": "Western European (Windows-1252)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp932": "Japanese (Shift JIS)",
    "gb18030": "Chinese (GB 18030)",
}
# Windows-1250 has to be chosen: the library takes most French and Spanish for it.
GUESSED = [page for page in CODE_PAGES if page != "cp1250"]


class Decoded(NamedTuple):
    """A file's text, with the code page that it was read in, which is None for Unicode."""

    text: str
    code_page: str | None = None
    warnings: tuple[str, ...] = ()


def decode(data: bytes, code_page: str | None = None) -> Decoded | None:
    """Returns the text, with a warning if its code page had to be guessed, or None for binary data."""
    from charset_normalizer import from_bytes

    try:
        return Decoded(data.decode(code_page or json.detect_encoding(data)), code_page)
    except UnicodeError:
        if code_page:
            raise Unreadable(f"The file is not in {CODE_PAGES[code_page]}.") from None
    # By the library's measure, one odd word scores 1 and binary data about 4.
    if not (guess := from_bytes(data, cp_isolation=GUESSED, threshold=2).best()):
        return None
    code_page = next(page for page in GUESSED if page in guess.could_be_from_charset)
    warning = (
        f"The file is not Unicode, so reading it as {CODE_PAGES[code_page]} is a guess. If any letter "
        "looks wrong, save it again as UTF-8 (in Excel, “CSV UTF-8”)."
    )
    return Decoded(str(guess), code_page, (warning,))


def read_file(
    data: bytes, filename: str, code_page: str | None = None, roles: ChosenRoles | None = None
) -> list[ImportedTable]:
    """Returns a file's tables, or raises Unreadable. The file's name only names a table that has no title."""
    check_size(len(data))
    untitled = printable(PureWindowsPath(filename).stem).strip() or UNTITLED
    if data.startswith(b"PK\x03\x04"):
        sheets = spreadsheets.read_workbook(data)
        return read_grids(find_grids(sheets) or find_plain_lists(sheets), untitled, roles)
    kind = next((kind for start, kind in NOT_TEXT.items() if data.startswith(start)), None)
    if kind or not (decoded := decode(data, code_page)):
        raise Unreadable(f"This is {kind or 'not text'}. Save the table as .xlsx or CSV, or paste its text.")
    tables = read_text(decoded.text, untitled, roles)
    return [replace(each.warned(*decoded.warnings), code_page=decoded.code_page) for each in tables]


def read_text(text: str, untitled: str = UNTITLED, roles: ChosenRoles | None = None) -> list[ImportedTable]:
    """Returns the tables of a paste, or raises Unreadable."""
    check_size(len(text))
    text = FENCE.sub("", text.removeprefix("\ufeff").replace("\r\n", "\n"))
    if not exports.JSON_START.match(text):
        return read_grids(_text_grids(printable(text).rstrip(" \t\n,;")), untitled, roles)
    found = exports.documents_in(text)
    if len(found) == 1 and "format" in found[0] and found[0].keys() & {"tables", "woundbook"}:
        return check_links([ImportedTable(table) for table in exports.read_export(found[0])])
    if grids := exports.read_foundry(found) or exports.read_roll20_json(found):
        return read_grids(grids, untitled, roles)
    raise Unreadable("This JSON holds no table: no Foundry “results”, Roll20 “items” or Woundbook “tables”.")


def _text_grids(text: str) -> list[Grid]:
    if not text:
        raise Unreadable("There is nothing to read: it is empty.")
    at_most(MAX_LINES, text.count("\n"), "lines")
    check_marks(text, MAX_MARKS)
    if exports.ROLL20_COMMAND.search(text):
        return exports.read_roll20_commands(text)
    is_page = pages.is_page(text)
    if not is_page and (grids := find_grids(spreadsheets.read_delimited(text, is_range))):
        return grids
    page = pages.read_page(text)
    headed = [] if is_page else spreadsheets.read_delimited(text, known_header)
    return find_grids(page) or find_plain_lists(headed) or find_plain_lists(page)

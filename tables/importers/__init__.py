"""Reads wound tables from files and pastes, without Django.

`files` picks the format. The format's module (`spreadsheets`, `markdown`, `lists`, `html`, `json_files` or
`tabletops`) makes grids of text. `columns` guesses what each column of a grid holds, `source_rows` reads its
ranges, `rows` makes its rows, and `imported_table` adds the dice and the role.
"""

from tables.importers.columns import Column
from tables.importers.files import read_file, read_text
from tables.importers.headers import COLUMN_ROLES
from tables.importers.imported_table import ImportedTable, summary
from tables.importers.limits import Unreadable

__all__ = ["COLUMN_ROLES", "Column", "ImportedTable", "Unreadable", "read_file", "read_text", "summary"]

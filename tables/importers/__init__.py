"""Reads wound tables from files and pastes, without Django.

`files` decodes the text and picks the format. Its module (`spreadsheets`, `pages` or `exports`) makes cells.
`sheets` finds the tables among them, and `grids` guesses what each column holds. `rows` reads each row, with its
effects from `wounds` and how it ends from `endings`, which weighs the row's `statements` and the `times` in them.
`treatments`, `deadlines`, `row_names` and `aftermath` help with what saves a character, what a wound becomes and
what it leaves.
`tables` adds the dice, the role and the links.
`hints` suggests answers for a row whose ending is unsure.
The words that all of them know are in `words.toml`.
"""

from tables.importers.files import read_file, read_text
from tables.importers.grids import COLUMN_ROLES
from tables.importers.limits import Unreadable
from tables.importers.tables import ImportedTable, summary

__all__ = ["COLUMN_ROLES", "ImportedTable", "Unreadable", "read_file", "read_text", "summary"]

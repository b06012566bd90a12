"""Reading wound tables from the files and pastes that people bring. Nothing here touches Django."""

from tables.importers.columns import Column
from tables.importers.files import read_file, read_text
from tables.importers.headers import COLUMN_ROLES, ColumnRole
from tables.importers.imported_table import Reading, summary
from tables.importers.limits import Unreadable

__all__ = [
    "COLUMN_ROLES",
    "Column",
    "ColumnRole",
    "Reading",
    "Unreadable",
    "read_file",
    "read_text",
    "summary",
]

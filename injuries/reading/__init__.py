"""Reading wound tables from the files and pastes that people bring. Nothing here touches Django."""

from injuries.reading.columns import Column
from injuries.reading.files import read_file, read_text
from injuries.reading.headers import COLUMN_ROLES, ColumnRole
from injuries.reading.limits import Unreadable
from injuries.reading.readings import Reading, summary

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

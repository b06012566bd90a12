"""The error that an import raises, and the limits that keep any file quick to read or to refuse."""

from collections.abc import Iterable, Sequence

from rules.values import MAX_NOTE, MAX_ROWS, MAX_UPLOAD_BYTES

MAX_TABLES = 200
MAX_FILE_ROWS = 10_000
MAX_LINES = 50_000
MAX_COLUMNS = 100
MAX_CELLS = 100_000
MAX_MARKS = 100_000
MAX_MARKDOWN_MARKS = 30_000
MAX_JSON_MARKS = 500_000

# A length counts characters. Each of these takes about as long to read as that many characters.
CLAUSE, ROW, COLUMN, TABLE = 30, 60, 200, 500
CLAUSE_ENDS = (",", ";", "\n", ". ", "! ", "? ", " and ", " & ", " plus ", " + ")
MAX_LENGTH = 500_000


class Unreadable(ValueError):
    """A file or a paste cannot be imported. The message tells the user why."""


def at_most(limit: int, count: int, what: str, holder: str = "A file") -> None:
    """Raises Unreadable if the count is past the limit."""
    if count > limit:
        raise Unreadable(f"{holder} can have at most {limit:,} {what}, and this one has more.")


def check_size(size: int, subject: str = "This is") -> None:
    if size > MAX_UPLOAD_BYTES:
        raise Unreadable(f"{subject} more than the limit of {MAX_UPLOAD_BYTES // 1_000_000} MB.")


def check_row_count(count: int) -> None:
    at_most(MAX_ROWS, count, "rows", "A table")


def check_row_text(text: str) -> None:
    at_most(MAX_NOTE, len(text), "characters of text", "A row")


def check_cell_count(rows: Sequence[Sequence[object]]) -> None:
    at_most(MAX_COLUMNS, max(map(len, rows), default=0), "columns", "A table")
    at_most(MAX_CELLS, sum(map(len, rows)), "cells")


def check_table_sizes(row_counts: list[int]) -> None:
    """Raises Unreadable for too many tables, or too many rows in one of them or in all."""
    at_most(MAX_TABLES, len(row_counts), "tables")
    check_row_count(max(row_counts, default=0))
    at_most(MAX_FILE_ROWS, sum(row_counts), "rows in all its tables")


def length_of(cells: Iterable[str]) -> int:
    """Returns the work of reading the cells: their characters, and CLAUSE more for each clause."""
    text = "".join(f"{cell}\n" for cell in cells if cell)
    return len(text) + CLAUSE * sum(map(text.count, CLAUSE_ENDS))


def quoted(text: str) -> str:
    """Returns the start of a text in quotation marks, for a message."""
    words = " ".join(text[:200].split())
    return f"“{words[:59]}…”" if len(words) > 60 else f"“{words}”"

"""The one error that reading raises, and the limits that keep any file quick to read or refuse."""

from collections.abc import Iterable

from rules.values import MAX_NOTE, MAX_ROWS, MAX_UPLOAD_BYTES

MAX_TABLES = 200
MAX_FILE_ROWS = 10_000
MAX_LINES = 50_000
MAX_COLUMNS = 100
MAX_CELLS = 100_000
MAX_MARKS = 100_000
MAX_MARKDOWN_MARKS = 30_000
MAX_JSON_MARKS = 500_000

# Reading takes time for each character, and about as much for each of these as for that many characters.
CLAUSE, ROW, COLUMN, TABLE = 30, 60, 200, 500
MAX_LENGTH = 500_000


class Unreadable(ValueError):
    """The message names the cause, in words for whoever brought the file."""


def at_most(limit: int, count: int, what: str, holder: str = "A file") -> None:
    if count > limit:
        raise Unreadable(f"{holder} can have at most {limit:,} {what}, and this one has more.")


def check_size(size: int, subject: str = "This is") -> None:
    if size > MAX_UPLOAD_BYTES:
        raise Unreadable(f"{subject} more than the limit of {MAX_UPLOAD_BYTES // 1_000_000} MB.")


def check_rows(count: int) -> None:
    at_most(MAX_ROWS, count, "rows", "A table")


def check_text(text: str) -> None:
    at_most(MAX_NOTE, len(text), "characters of text", "A row")


def check_tables(row_counts: list[int]) -> None:
    at_most(MAX_TABLES, len(row_counts), "tables")
    check_rows(max(row_counts, default=0))
    at_most(MAX_FILE_ROWS, sum(row_counts), "rows in all its tables")


def length_of(cells: Iterable[str]) -> int:
    """Their characters, and more for each clause."""
    text = "".join(f"{cell}\n" for cell in cells if cell)
    return len(text) + CLAUSE * sum(map(text.count, (",", ";", "\n", ". ", "! ", "? ", " and ")))


def check_length(length: int) -> None:
    if length > MAX_LENGTH:
        raise Unreadable(
            "This is too much to import at once: the limit is about 1,000 rows of 250 characters. "
            "Import it in parts, or shorten its rows."
        )


def quoted(text: str) -> str:
    """Enough of the file's own words to find them by, for a message."""
    words = " ".join(text[:200].split())
    return f"“{words[:59]}…”" if len(words) > 60 else f"“{words}”"

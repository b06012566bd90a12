"""The error that an import raises, and the limits that keep any file quick to read or to refuse."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from pydantic import ValidationError

from rules.problems import first_problem
from rules.values import MAX_NOTE, MAX_ROWS, MAX_UPLOAD_BYTES

MAX_TABLES = 200
MAX_FILE_ROWS = 10_000
MAX_LINES = 20_000
MAX_COLUMNS = 100
MAX_CELLS, MAX_FILLED_CELLS = 100_000, 20_000
MAX_MARKS = 100_000
MAX_FOUNDRY_MARKS = 40_000
MAX_MARKDOWN_MARKS, MAX_ESCAPES = 15_000, 20_000
MAX_JSON_MARKS = 500_000

# The cost of parsing one clause, row, column or table, as a number of characters that takes about as long.
CLAUSE, ROW, COLUMN, TABLE = 30, 60, 200, 500
CLAUSE_ENDS = (",", ";", "\n", ". ", "! ", "? ", " and ", " & ", " plus ", " + ")
MAX_LENGTH = 500_000
# The notation can take twice as long to read as prose, and is read again whenever its table is loaded.
MAX_RULES_LENGTH = 150_000
RULE = re.compile(r"^(?:at once|after|every|on|when)\b[^\n:]*+:.*", re.I | re.M)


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


def check_cells(rows: Sequence[Sequence[str]]) -> None:
    at_most(MAX_COLUMNS, max(map(len, rows), default=0), "columns", "A table")
    at_most(MAX_CELLS, sum(map(len, rows)), "cells")
    at_most(MAX_FILLED_CELLS, sum(bool(text) for row in rows for text in row), "filled cells")
    check_row_text(max((text for row in rows if len(row) > 1 for text in row), key=len, default=""))
    check_rules(rule for row in rows if len(row) > 1 for text in row for rule in RULE.findall(text))
    # A cell that spans rows counts in each, so a small page can grow large.
    check_size(sum(len(text) for row in rows for text in row), "Its tables come to")


def rules_length(rules: Iterable[str]) -> int:
    """Returns the number of characters in the rules. Spaces do not count, because exporting a rule may add some."""
    return sum(len(rule) - rule.count(" ") for rule in rules)


def check_rules(rules: Iterable[str]) -> None:
    at_most(MAX_RULES_LENGTH, rules_length(rules), "characters of rules")


def check_marks(text: str, most: int = MAX_MARKDOWN_MARKS) -> None:
    """Raises Unreadable for too many characters of markup, whose number sets the cost of parsing it."""
    at_most(most, sum(map(text.count, "*_`[<&\\~")), "marks of Markdown or HTML")


def check_table_sizes(row_counts: list[int]) -> None:
    """Raises Unreadable for too many tables, or too many rows in one of them or in all."""
    at_most(MAX_TABLES, len(row_counts), "tables")
    check_row_count(max(row_counts, default=0))
    at_most(MAX_FILE_ROWS, sum(row_counts), "rows in all its tables")


def length_of(cells: Iterable[str]) -> int:
    """Estimates the cost of parsing the cells: their characters, plus CLAUSE for each clause."""
    text = "".join(f"{cell}\n" for cell in cells if cell)
    return len(text) + CLAUSE * sum(map(text.count, CLAUSE_ENDS))


def check_length(widths: list[int], rows: Iterable[list[str]]) -> None:
    """Raises Unreadable if tables with that many columns and those rows would take too long to read."""
    lengths = accumulate(
        (ROW + length_of(row) for row in rows), initial=TABLE * len(widths) + COLUMN * sum(widths)
    )
    if any(length > MAX_LENGTH for length in lengths):
        raise Unreadable(
            "This is too much to import at once: the limit is about 1,000 rows of 250 characters. "
            "Import it in parts, or shorten its rows."
        )


def first_fault(error: ValidationError) -> str:
    """Returns a table's first problem as a sentence that says where it is, counting rows from 1."""
    problem = first_problem(error)
    path = " ".join(str(part + 1 if isinstance(part, int) else part)[:40] for part in problem.path)
    sentence = f"{path.replace('rows ', 'row ')}: {problem.sentence}".removeprefix(": ")
    return sentence.encode(errors="replace").decode()


def quoted(text: str) -> str:
    """Returns the start of a text in quotation marks, for a message."""
    words = " ".join(text[:200].split())
    return f"“{words[:59]}…”" if len(words) > 60 else f"“{words}”"

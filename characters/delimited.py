"""Splits delimited text into cells, for pasted parties, wound tables and months alike."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

SEPARATORS = "\t;,|"
SAMPLE_ROWS = 200
SAMPLE_COLUMNS = 100


class Guess(NamedTuple):
    """A guessed separator, and how many expected cells it puts in its best column."""

    separator: str
    matches: int


def split_rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Yields the line number and stripped cells of each row that is not empty.

    Raises csv.Error, which names the line, for a cell that is too long.
    """
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            if cells := without_padding(row):
                yield reader.line_num, cells
    except csv.Error as error:
        raise csv.Error(
            f"A cell at line {reader.line_num} is too long. Look for a quotation mark that is not closed."
        ) from error


def without_padding(row: list[str]) -> list[str]:
    """Returns the cells stripped, and without the empty ones at the end."""
    cells = [text.strip() for text in row]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def first_rows(text: str, separator: str) -> list[list[str]]:
    """Returns a sample of rows from the start of the text, cut short so that no cell is too long to split."""
    return [cells for _, cells in islice(split_rows(text[: csv.field_size_limit()], separator), SAMPLE_ROWS)]


def guess_separator(text: str, is_expected: Callable[[str], object], separators: str = SEPARATORS) -> Guess:
    """Returns the separator that lines up the most expected cells, such as numbers, in one column.

    A tie goes to the leftmost column, and then to the first separator.
    """

    def score(separator: str) -> tuple[int, int]:
        rows = (row[:SAMPLE_COLUMNS] for row in first_rows(text, separator) if sum(map(bool, row)) > 1)
        columns = Counter(n for row in rows for n, cell in enumerate(row) if is_expected(cell))
        return max(((count, -n) for n, count in columns.items()), default=(0, 0))

    scores = {separator: score(separator) for separator in separators}
    best = max(scores, key=scores.__getitem__)
    return Guess(best, scores[best][0])

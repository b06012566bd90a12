"""Parses the rows of a draft, and caches the results."""

from operator import itemgetter
from threading import Lock

from cachetools import LRUCache, cached

from rules.cells.rows import ParsedRow
from tables.drafts.draft import MAX_LENGTH, Line
from tables.importers.limits import length_of

# What a parsed row costs beside its cells, in the units of `length_of`.
LENGTH_OF_ROW = 200


def parse_row(line: Line) -> ParsedRow:
    """Parses a line's cells. The result is cached."""
    cells = {column: words for column, text in line.cells.items() if (words := text.strip())}
    return _parsed_with_length(tuple(cells.items()))[0]


# Every save reviews the whole table, though it seldom changes more than one row.
@cached(LRUCache(3 * MAX_LENGTH, getsizeof=itemgetter(1)), lock=Lock())
def _parsed_with_length(cells: tuple[tuple[str, str], ...]) -> tuple[ParsedRow, int]:
    return ParsedRow(dict(cells)), LENGTH_OF_ROW + length_of(text for _, text in cells)

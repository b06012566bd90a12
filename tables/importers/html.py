"""Rewrites the source of a web page as Markdown. Any Markdown that is mixed into it is kept."""

import re
from collections.abc import Iterator
from itertools import count
from xml.etree.ElementTree import Element

from tables.importers.limits import MAX_CELLS, MAX_COLUMNS, at_most, check_size
from tables.importers.markup import HEADING_TAGS, LINE_TAGS, Cell, parse_html, text_of_element
from tables.importers.ranges import is_range

# HTML inside the cells of a sheet or of a pipe table starts no line.
WEB_PAGE = re.compile(r"\A\s*<[a-z!]|^[ \t]*<(?:table|ol)\b", re.I | re.M)
# Stands for a tag that breaks a line, until it is known whether that line is in a pipe table.
BREAK = "\f"
ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;"})


def as_markdown(source: str) -> str:
    parts, size, cells = [], 0, 0
    for part in _markdown_parts(parse_html(source)):
        # A cell that spans rows is written again in each, so a small page can grow large.
        size, cells = size + len(part), cells + part.count(" | ")
        check_size(size, "This page's tables come to")
        at_most(MAX_CELLS, cells, "cells")
        parts.append(part)
    return "\n".join(
        re.sub(f"{BREAK}+", "<br>" if "|" in line.partition(BREAK)[0] else "\n", line)
        for line in "".join(parts).split("\n")
    )


def _markdown_parts(element: Element) -> Iterator[str]:
    """Yields an element as pieces of Markdown."""
    if element.tag in HEADING_TAGS:
        yield f"{BREAK}# {_one_line(Cell(text_of_element(element, ' ').text))}{BREAK}"
    elif element.tag == "ol":
        numbers = count(_number_attribute(element, "start"))
        yield "\n"
        for child in element:
            # Anything else in the list, such as an inner list, belongs to the item above it.
            yield f"\n{next(numbers)}. " if child.tag == "li" else "<br>"
            yield _one_line(text_of_element(child, " ")) + (child.tail or "").rstrip().translate(ESCAPES)
        yield "\n\n"
    elif element.tag == "table" and not _is_page_layout(element):
        for caption in element.iterfind("caption"):
            yield from _markdown_parts(caption)
        yield "\n\n|-|-|\n"
        for row in _table_rows(element):
            yield "| " + " | ".join(_one_line(cell).replace("|", r"\|") for cell in row) + " |\n"
        yield "\n"
    else:
        is_bold = element.tag in ("b", "strong")
        yield (BREAK if element.tag in LINE_TAGS else "<b>" * is_bold) + (element.text or "").translate(
            ESCAPES
        )
        for child in element:
            yield from _markdown_parts(child)
            yield (child.tail or "").translate(ESCAPES)
        yield BREAK if element.tag in LINE_TAGS else "</b>" * is_bold


def _one_line(cell: Cell) -> str:
    """Returns a cell as one line of Markdown, with its lead in bold."""
    lead, rest = cell.lead.translate(ESCAPES), cell.text.removeprefix(cell.lead).translate(ESCAPES)
    return (f"<b>{lead}</b>{rest}" if lead else rest).replace("\n", "<br>")


def _cell_elements(table: Element) -> Iterator[list[Element]]:
    """Yields the cells of each of the table's own rows, and not those of tables inside it."""
    for child in table:
        for row in [child] if child.tag == "tr" else child.iterfind("tr"):
            yield [cell for cell in row if cell.tag in ("td", "th")]


def _is_page_layout(table: Element) -> bool:
    """Returns whether a table has no ranges of its own, and only arranges other tables or lists."""
    starts = (next(filter(str.strip, cell.itertext()), "") for row in _cell_elements(table) for cell in row)
    has_inner = any(table.find(path) is not None for path in (".//table", ".//ol"))
    return has_inner and not any(is_range(start.strip()) for start in starts)


def _table_rows(table: Element) -> Iterator[list[Cell]]:
    """Yields each row with a cell for every column. A cell is repeated down its span, but not across it."""
    # By column: the cell that reaches down it, and the index of the first row past its span.
    spans: dict[int, tuple[Cell, int]] = {}
    for index, elements in enumerate(_cell_elements(table)):
        above = {n: cell for n, (cell, end) in spans.items() if index < end}
        row, column = dict(above), 0
        for element in elements:
            while column in row:
                column += 1
            cell, end = text_of_element(element, " "), index + _number_attribute(element, "rowspan")
            for n in range(column, column + min(_number_attribute(element, "colspan") or 1, MAX_COLUMNS)):
                row[n] = cell if n == column else Cell()
                spans[n] = row[n], end
            at_most(MAX_COLUMNS, len(row), "columns", "A table")
        # Rows that share a range are one row, and a row with no range is later joined to the one above.
        if min((n for n, cell in row.items() if is_range(cell.text)), default=None) in above:
            row |= dict.fromkeys(above, Cell())
        yield [row.get(n, Cell()) for n in range(max(row, default=0) + 1)]


def _number_attribute(element: Element, name: str) -> int:
    """Returns an attribute's whole number, or 1 if it has none."""
    found = re.match(r"\s*([0-9]{1,6})", element.get(name, ""))
    return int(found[1]) if found else 1

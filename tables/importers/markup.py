"""Turns HTML, Markdown and the virtual tabletops' inline codes into plain text, and a web page into blocks."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import count, groupby
from typing import Any, NamedTuple, cast
from xml.etree.ElementTree import Element, TreeBuilder

from tables.importers.limits import MAX_CELLS, MAX_COLUMNS, Unreadable, at_most
from tables.importers.ranges import is_range

MAX_DEPTH = 200
HEADING_TAGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption"}
# Control characters, which no printable text has, stand for the two ends of bold.
BOLD, END_BOLD = "\x01", "\x02"
AROUND = (
    dict.fromkeys(("b", "strong"), (BOLD, END_BOLD))
    | dict.fromkeys(HEADING_TAGS, (f"\n{BOLD}", f"{END_BOLD}\n"))
    | dict.fromkeys(("p", "div", "li", "tr", "hr", "blockquote"), ("\n", "\n"))
    | {"br": ("\n", ""), "td": (" ", " "), "th": (" ", " ")}
)
# The first words of a line, if they are bold. A number may stand before them.
LEAD = re.compile(rf"[\W\d]{{0,40}}{BOLD}[\W\d]*+[^{END_BOLD}]+")
UNPRINTABLE = re.compile(r"\x1b\[[\d;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")
OPENING = re.compile(r"<(?!!)(?=/?(\w+)(?:\s*/?>|\s+[\w-]+=)|)")
LINE_BREAK = re.compile(r"\r\n|[\r\x0b\x0c\u2028\u2029]")

INSIDE = r"((?:[^\[\]]|\[[^\[\]]{0,50}\]){1,200})"
INLINE_ROLL = re.compile(rf"\[\[(?=/|[\w(]{{0,3}}d\d|[\d +*/-]+\]){INSIDE}\]\](?:\{{([^{{}}]*)\}})?")
REFERENCE = re.compile(rf"(?:@|&amp;|&)[A-Z][A-Za-z]{{1,30}}\[{INSIDE}\](?:\{{([^{{}}]*)\}})?")
# What Obsidian and Homebrewery add to Markdown. Each reads as its one group, or as nothing.
DIALECT = re.compile(
    r"(?<!\\)(?:==([^=\n]{1,500})(?<!\\)==|`dice[-+\w]{0,4}: ?([^`|]{1,200})[^`]{0,50}`"
    r"|\{\{[^\s{}]* ([^{}]*)\}\}|!\[\[[^\[\]]*\]\]|\[\[(?:[^\[\]|]*\||#)?([^\[\]|]*)\]\]"
    r"|!\[[^\[\]]*\]\[[^\[\]]*\]|\[([^\[\]\\]*)\]\[[^\[\]]*\]|\[\^\w{1,20}\])"
)
TIMES_SIGN = re.compile(r"(?<=[\d)])\*(?=[\dd(])|(?<=[a-z])\\?\*(?=[\d(])")
ANY_MARK = re.compile(r"[*_`[<&\\~]|\{\{|==")


class Cell(NamedTuple):
    """Plain text: a cell of a table, or a line of a page. `lead` is the words in bold that it starts with."""

    text: str = ""
    lead: str = ""
    indent: int = 0
    is_heading: bool = False


Cells = Sequence[Cell]
# A page's line, or the rows of one of its tables.
Block = Cell | list[Cells]


def printable(text: str) -> str:
    """Returns the text without control characters, and with every line break as a newline."""
    return UNPRINTABLE.sub("", LINE_BREAK.sub("\n", text)).replace("\xa0", " ")


def from_html(source: str) -> Cell:
    """Returns the text of some HTML, with Foundry's inline rolls and links as words."""
    return _html_cell(_without_codes(source))


def from_markdown(source: str) -> Cell:
    """Returns the text of some inline Markdown."""
    if ANY_MARK.search(source):
        source = DIALECT.sub(lambda found: "".join(found.groups("")), _without_codes(source))
        source = _markdown_renderer()(TIMES_SIGN.sub(r"\\*", source))
    return _html_cell(source)


def text_of(element: Element, newline: str = " ") -> Cell:
    """Returns the text inside an element. `newline` replaces each line break of its source."""
    return joined(lines_of("".join(map(str, pieces_of(element, newline)))))


def pieces_of(
    element: Element, newline: str, blocks_of: Callable[[Element], Sequence[Block]] = lambda _: ()
) -> list[str | Block]:
    """Returns an element's text as strings for `lines_of`, with blocks in place of any part that `blocks_of` reads."""
    if blocks := blocks_of(element):
        return [*blocks]
    before, after = AROUND.get(element.tag, ("", ""))
    pieces: list[str | Block] = [before, printable(element.text or "").replace("\n", newline)]
    for child in element:
        pieces += [*pieces_of(child, newline, blocks_of), printable(child.tail or "").replace("\n", newline)]
    return [*pieces, after]


def lines_of(text: str) -> list[Cell]:
    """Returns a cell for each line of a text, in which BOLD and END_BOLD mark the bold words."""

    def plain(words: str) -> str:
        return " ".join(words.replace(BOLD, "").replace(END_BOLD, "").split())

    return [Cell(plain(s), plain(lead[0]) if (lead := LEAD.match(s)) else "") for s in text.split("\n")]


def joined(lines: Iterable[Cell]) -> Cell:
    """Returns the lines that are not empty as one cell."""
    filled = [line for line in lines if line.text]
    return Cell("\n".join(line.text for line in filled), filled[0].lead if filled else "")


def parse_html(source: str) -> Element:
    """Returns the document's root, without comments and without the text of scripts and styles."""
    from lxml import etree

    # A browser breaks the line at a </p> or </br> that closes nothing. This parser would ignore it.
    source = re.sub(r"(?i)</(?:p|br)>", r"\g<0><br>", printable(source))
    tree = _LimitedTree()
    etree.fromstring(f"<body>{source}".encode(), etree.HTMLParser(encoding="utf-8", target=cast(Any, tree)))
    return tree.root


class _LimitedTree(TreeBuilder):
    """Builds the parser's tree. lxml's own takes quadratic time for a tag with very many attributes."""

    def __init__(self) -> None:
        super().__init__()
        # Whatever follows </html> comes as a second document, so both need one root.
        self.depth, self.root = 0, super().start("root", {})

    def close(self) -> Element:
        return self.root

    def start(self, tag: str, attributes: dict[str, str]) -> Element:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Unreadable("This HTML is nested too deeply. Copy the table from the page, and paste that.")
        return super().start(tag, dict(attributes))

    def end(self, tag: str) -> Element:
        self.depth -= 1
        element = super().end(tag)
        if tag in ("script", "style", "template"):
            element.clear()
        return element


def _html_cell(source: str) -> Cell:
    if "<" not in source and "&" not in source:
        return joined(lines_of(printable(source)))
    from lxml.html.defs import tags

    # In "Might <half or load >12", the sign opens no tag.
    source = OPENING.sub(lambda sign: "<" if (sign[1] or "").lower() in tags else "&lt;", source)
    return text_of(parse_html(source), "\n")


@cache
def _markdown_renderer() -> Callable[[str], str]:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": 4}).enable("strikethrough").renderInline


def _roll_in_words(roll: re.Match[str]) -> str:
    """Returns `[[/r 1d4[bleed] #Gash]]` as "1d4 bleed", or as its label if that has the number."""
    dice, label = re.sub(r"^/(?:(?:r|[a-z]{0,8}roll|[bps]r|gmr) )?|#.*", "", roll[1]), roll[2] or ""
    return label if re.search(r"\d", label) else f"{_code_in_words(dice)} {label}".strip()


def _without_codes(source: str) -> str:
    """Returns the text with rolls and links as words: `@Check[fortitude|dc:15]` is "fortitude DC 15"."""
    source = INLINE_ROLL.sub(_roll_in_words, source)
    return REFERENCE.sub(lambda link: link[2] or _code_in_words(link[1].rpartition(".")[2]), source)


def _code_in_words(code: str) -> str:
    return " ".join(re.sub(r"[\[\],|]|\btype:", " ", code).replace("dc:", "DC ").split())


def blocks_in(source: str) -> Iterator[Block]:
    """Yields the lines and tables of a web page."""
    pieces = pieces_of(parse_html(source), " ", partial(_blocks_of, cells=count()))
    for is_text, group in groupby(pieces, lambda piece: isinstance(piece, str)):
        run: list[Any] = list(group)
        yield from lines_of("".join(run)) if is_text else run


def _blocks_of(element: Element, cells: Iterator[int]) -> list[Block]:
    """Returns the blocks of a heading, a numbered list or a table. `cells` counts the page's cells."""
    if element.tag in HEADING_TAGS:
        return [text_of(element)._replace(is_heading=True)]
    if element.tag == "table":
        own = (row for child in element for row in ([child] if child.tag == "tr" else child.iterfind("tr")))
        rows = [[cell for cell in row if cell.tag in ("td", "th")] for row in own]
        captions = [text_of(caption)._replace(is_heading=True) for caption in element.iterfind("caption")]
        return [] if _is_page_layout(element, rows) else [*captions, list(_table_rows(rows, cells))]
    if element.tag != "ol":
        return []
    lines, numbers = [Cell(), *lines_of(element.text or "")], count(_int_attribute(element, "start"))
    for child in element:
        # Anything else in the list, such as an inner list, belongs to the item above it.
        words = joined([text_of(child), *lines_of(child.tail or "")])
        start = f"{next(numbers)}. " if child.tag == "li" else ""
        lines.append(Cell(start + words.text, words.lead and start + words.lead))
    return [*lines, Cell()]


def _is_page_layout(table: Element, rows: list[list[Element]]) -> bool:
    """Returns whether a table has no ranges of its own, and only arranges other tables or lists."""
    starts = (next(filter(str.strip, cell.itertext()), "") for row in rows for cell in row)
    has_inner = any(table.find(path) is not None for path in (".//table", ".//ol"))
    return has_inner and not any(is_range(start.strip()) for start in starts)


def _table_rows(rows: list[list[Element]], cells: Iterator[int]) -> Iterator[Cells]:
    """Yields each row with a cell for every column. A cell is repeated down its span, but not across it."""
    # By column: the cell that reaches down it, and the index of the first row past its span.
    spans: dict[int, tuple[Cell, int]] = {}
    for index, elements in enumerate(rows):
        row, column = {n: cell for n, (cell, end) in spans.items() if index < end}, 0
        for element in elements:
            while column in row:
                column += 1
            for n in range(column, column + min(_int_attribute(element, "colspan") or 1, MAX_COLUMNS)):
                row[n] = text_of(element) if n == column else Cell()
                spans[n] = row[n], index + _int_attribute(element, "rowspan")
            at_most(MAX_COLUMNS, len(row), "columns", "A table")
        columns = range(max(row, default=0) + 1)
        at_most(MAX_CELLS, max(next(cells) for _ in columns), "cells")
        yield [row.get(n, Cell()) for n in columns]


def _int_attribute(element: Element, attribute: str) -> int:
    """Returns an attribute's whole number, or 1 if it has none."""
    found = re.match(r"\s*([0-9]{1,6})", element.get(attribute, ""))
    return int(found[1]) if found else 1

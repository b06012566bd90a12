"""Reads Markdown, pasted prose or a web page as sheets: one for each table, and one for each numbered list."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from rules.values import MAX_NOTE
from tables.importers.grids import known_header
from tables.importers.limits import MAX_ESCAPES, at_most, check_marks, check_row_text
from tables.importers.markup import Block, Cell, blocks_in, from_markdown
from tables.importers.names import title_among
from tables.importers.ranges import LONGEST, MONTH, is_range, ranges_in
from tables.importers.sheets import Sheet
from tables.importers.words import says

FRONT_MATTER = re.compile(r"\A\s*---\n(?=\w[\w -]*:).*?\n(?:---|\.\.\.)\n", re.S)
# Comments and styles. Left unclosed, one hides the rest, as it does in a browser.
HIDDEN = re.compile(
    r"^%%.*?(?:%%|\Z)|%%[^%\n]*%%|(?<!\\)(?:<!--.*?(?:-->|\Z)|<(style|script)\b[^<>]*>.*?(?:</\1\s*>|\Z))",
    re.S | re.I | re.M,
)
STARTS_AS_HTML = re.compile(r"\s*<[a-z!]", re.I)
ESCAPED = re.compile(r"\\.")
HTML_BLOCK = re.compile(
    r"(^[ \t]*<(?:table|ol)\b.*?(?:</(?:table|ol)>[ \t]*(?=\n[\n#])|\Z))", re.S | re.I | re.M
)
QUOTE = re.compile(r"^(?: {0,3}>(?![\d=]) ?)+")
HEADING = re.compile(r" {0,3}#{1,6} +|\[![\w-]+\][-+]? +")
LAYOUT = re.compile(r"\s*(?:\{\{[^{}]*$|\}\}|\\page|\\column|:+$|\^[\w-]+$|\[[^\[\]]+\]: |={3,}$|-{3,}$)")
RULE = re.compile(r"[|:+ \t]*[-=][-=|:+ \t]*")
PIPE_CELL = re.compile(r"((?:\[\[[^\[\]]{0,200}\]\]|\\.|[^|])*)\|")

BEFORE_RANGE = re.compile(
    r"(?:[•·◦▪‣●○■►] ?|[-*+–—] )?(?:[Rr]oll(?: of)? )?[(\[]?(?=(?:[-−<>≤≥]=? ?|[Uu]p to )?\d)"
)
# A range cannot end inside a word, a formula, a number such as 1,000, or a time of day.
RANGE_END = re.compile(r"(?<=[\w+])(?![\w%'’]|[-–~～〜.,:/]\d)")
AFTER_RANGE = re.compile(r"(?:[\s.:,;)\]=>→—|：．、）]|[-–](?!\d))*")
NOT_A_ROW = re.compile(rf"(?:comments?|replies|responses|likes|(?:{MONTH.pattern}),? \d{{4}})\W*$", re.I)


class Item(NamedTuple):
    """A `line` that starts with a range, its other `words`, and the lines `below` it up to the next item."""

    line: Cell
    written: str
    low: int
    words: Cell
    below: list[Cell]
    # Nothing but a space and a small letter follows the range, as in "3 days later".
    runs_on: bool


def is_page(text: str) -> bool:
    """Returns whether a text has HTML or a table of Markdown, and so is no spreadsheet."""
    return bool(STARTS_AS_HTML.match(text) or HTML_BLOCK.search(text)) or _has_pipe_table(text)


def read_page(text: str) -> list[Sheet]:
    is_html = STARTS_AS_HTML.match(text) and not re.search(r"(?m)^#+ ", text) and not _has_pipe_table(text)
    blocks = blocks_in(text) if is_html else _markdown_blocks(FRONT_MATTER.sub("", text))
    return list(_sheets_of(blocks))


def _has_pipe_table(text: str) -> bool:
    return any("|" in line and RULE.fullmatch(line.lstrip("> ")) for line in text.split("\n"))


def _markdown_blocks(text: str) -> Iterator[Block]:
    # Escaped marks are counted apart: they are quicker to read, and Woundbook's own export escapes every mark.
    unescaped, escapes = ESCAPED.subn("", text)
    check_marks(unescaped)
    at_most(MAX_ESCAPES, escapes, "backslash escapes")
    for n, part in enumerate(HTML_BLOCK.split(HIDDEN.sub("", text))):
        if n % 2:
            yield from blocks_in(part)
            continue
        lines = [QUOTE.sub("", line.rstrip()) for line in part.split("\n")]
        for has_pipes, group in groupby(lines, lambda line: "|" in line or line.startswith(("+-", "+="))):
            run = list(group)
            # With no rule, no header and no cell of ranges, pipes are only punctuation in a list.
            starts = (line.strip("| ").partition("|")[0].strip("* ") for line in run)
            is_table = has_pipes and len(run) > 1 and any(is_range(s) or known_header(s) for s in starts)
            if is_table or _has_pipe_table("\n".join(run)):
                yield [_split_pipe_row(line) for line in run if not RULE.fullmatch(line)]
            else:
                yield from map(_line_cell, run)


def _line_cell(line: str) -> Cell:
    if len(line) > MAX_NOTE:
        return Cell(line)
    if heading := HEADING.match(line):
        words = from_markdown(line[heading.end() :].rstrip("# ")).text
        return Cell(words, words, is_heading=True)
    cell = Cell() if LAYOUT.match(line) else from_markdown(line)
    return cell._replace(indent=len(line) - len(line.lstrip()))


def _split_pipe_row(line: str) -> list[Cell]:
    line = line.strip().removeprefix("|")
    closed = line.endswith("|") and not line.endswith("\\|")
    cells = [cell.replace("\\|", "|").strip() for cell in PIPE_CELL.findall(line if closed else f"{line} |")]
    check_row_text(max(cells, key=len, default="").replace("\\", ""))
    return [from_markdown(cell) if cell else Cell() for cell in cells]


def _sheets_of(blocks: Iterable[Block]) -> Iterator[Sheet]:
    """Yields a sheet for each list and table, with the lines above it first, and the last heading as its title."""
    lines, title = list[Cell](), ""
    for block in [*blocks, []]:
        if isinstance(block, Cell):
            lines.append(block)
            continue
        for above, items in _lists_in(lines):
            rows = [*([line] for line in above), *(_list_rows(items) if items else block)]
            yield Sheet(rows, title, is_list=bool(items))
            title = next((row[0].text for row in reversed(rows) if row and row[0].is_heading), title)
        lines = []


def item_at(line: Cell) -> Item | None:
    """Returns the item that a line starts, or None if it does not begin with a range."""
    if not (opening := BEFORE_RANGE.match(line.text)):
        return None
    rest = line.text[opening.end() :]
    head = re.split(r"[:.)] ", rest[: LONGEST + 2])[0]
    candidates = (head[: end.start()] for end in reversed(list(RANGE_END.finditer(head))))
    # In "1 -2 all actions", the dash is a sign.
    whole = (each for each in candidates if ranges_in(each) and not re.search(r"\d [-–−]\d+$", each))
    written = next(whole, "")
    words = AFTER_RANGE.sub("", rest[len(written) :], count=1)
    if not written or NOT_A_ROW.match(words):
        return None
    runs_on = rest == f"{written} {words}" and words[:1].islower()
    lead = line.lead[len(line.text) - len(words) :]
    return Item(line, written, ranges_in(written)[0][0] or 0, Cell(words, lead), [], runs_on)


def _lists_in(lines: list[Cell]) -> Iterator[tuple[list[Cell], list[Item]]]:
    """Yields (lines above, items) for each numbered list, and finally (remaining lines, [])."""
    starts = [item_at(line) for line in lines]
    most_run_on = 2 * sum(item.runs_on for item in starts if item) > sum(map(bool, starts))
    above, items, lows = list[Cell](), list[Item](), set[int]()
    for line, item in [*zip(lines, starts, strict=True), (None, None)]:
        if line and (
            not item or (item.runs_on and not most_run_on) or (items and _is_nested(item, items[-1]))
        ):
            (items[-1].below if items else above).append(line)
            continue
        if len(items) == 1 and (not item or _starts_new_list(item, items[-1], lows)):
            # One line that starts with a number is only prose.
            above, items, lows = [*above, items[0].line, *items[0].below], [], set()
        elif items and (not item or _starts_new_list(item, items[-1], lows)):
            following = _take_lines_after(items[-1], before_a_list=bool(item))
            yield above, items
            above, items, lows = following, [], set()
        if item:
            items.append(item)
            lows.add(item.low)
    yield above, []


def _is_nested(item: Item, last: Item) -> bool:
    # Numbers that are lined up on the right are indented too, but they carry on from the row above.
    is_deeper = item.line.indent >= last.line.indent + 2
    return is_deeper and (last.below[-1].indent > 0 if last.below else item.low <= last.low)


def _starts_new_list(item: Item, last: Item, lows: set[int]) -> bool:
    """Returns whether an item starts a new list. `lows` has the first number of each item in the present one."""
    if not any(line.text and not line.indent for line in last.below):
        return bool(last.below) and len(lows) > 2 and item.low == min(lows)
    is_titled = any(not line.text for line in last.below) and title_among(last.below[-6:])
    return item.low in lows or bool(item.low < last.low and is_titled)


def _take_lines_after(last: Item, before_a_list: bool) -> list[Cell]:
    """Removes and returns the lines that follow the paragraph of a list's last item."""
    lines, has_text = list(last.below), last.words.text != last.words.lead
    start = 0 if has_text else len(list(takewhile(lambda line: not line.text, lines)))
    own = start + len(list(takewhile(lambda line: line.text and not line.is_heading, lines[start:])))
    own = 0 if before_a_list and own == len(lines) and last.words.text else own
    del last.below[own:]
    return lines[own:]


def _list_rows(items: list[Item]) -> Iterator[list[Cell]]:
    """Yields each item as its range and its words, with wrapped lines joined. A subheading is a row of its own."""
    # Markdown counts a list for itself, so every line of one may say 1.
    all_ones = all(item.written == "1" for item in items)
    for n, item in enumerate(items, 1):
        words, apart = item.words, []
        for line in (line for line in item.below if line.text):
            gap = " " if line.text[0].islower() or says("dangling", words.text[-20:]) else "\n"
            if line.is_heading:
                apart.append([line])
            else:
                words = Cell(words.text + gap + line.text, words.lead) if words.text else line
                check_row_text(words.text)
        yield from [[Cell(str(n) if all_ones else item.written), words], *apart]

"""Reads tables that are written as numbered lists, as on a blog, and the titles and prose above tables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from rules.tables.ranges import Range
from rules.values import MAX_NAME, MAX_NOTE
from tables.importers.dice import DIE_SIZES, dice_in
from tables.importers.grid import Grid
from tables.importers.headers import ONLY_DICE
from tables.importers.limits import check_row_text, check_table_sizes, quoted
from tables.importers.markup import Cell, from_markdown
from tables.importers.ranges import LONGEST, MONTH, ranges_in

BULLET = re.compile(r"\s*(?:(?:[•·◦▪‣●○■►]|[-*+–—] |#{1,6} )\s*)?(?:[Rr]oll(?: of)? )?")
OPENING = re.compile(r"(\*\*|__|<b>|<strong>)?[(\[]?(?=(?:[-−<>≤≥]=? ?|[Uu]p to )?\d)")
# A range cannot end inside a word, a formula, a number such as 1,000, or a time of day.
RANGE_END = re.compile(r"(?<=[\w+])(?![\w%'’]|[-–~～〜.,:/]\d)")
PUNCTUATION = re.compile(r"(?:[\s.:,;)\]=>→—|：．、）]|[-–](?!\d)|(?:\*\*|__|</b>|</strong>)(?!\w))*")
NOT_A_ROW = re.compile(rf"(?:comments?|replies|responses|likes|(?:{MONTH.pattern}),? \d{{4}})\W*$", re.I)
HEADING = re.compile(r" {0,3}#{1,6} ")
# Lines that are as short as a title, and are none: bylines, dates, counters, addresses and column headers.
NO_TITLE = re.compile(
    r"^(?:by|posted|published|written|labels|tags|share|i|we|you|this|here|if)\b|\b(?:19|20)\d\d\b|://|[.,;|]$"
    r"|^(?:[\d.,]+k?|no|leave an?) (?:comment|repl|respons|thought|like|view|share|min)|^comments\b"
    rf"|{ONLY_DICE.pattern}|^\W*$",
    re.I,
)
NEARBY_LINES = 30
# No sentence ends on one of these, so the next line carries it on.
DANGLING = re.compile(
    r"(?:\b(?:for|in|of|to|by|at|on|after|with|within|next|an?|the|and|or|takes?|is|are)|,)$"
)
LEADING_NUMBER = re.compile(r"[^\w+−-]{0,4}(\d{1,7})")


@dataclass
class ListItem:
    """A line that starts a row, and the lines below it up to the next one."""

    written: str
    ends: Range
    words: str
    indent: int
    # Nothing but a space and a small letter follows the range, as in "3 days later".
    runs_on: bool
    below: list[str] = field(default_factory=list)

    @property
    def low(self) -> int:
        return self.ends[0] or 0


@dataclass
class NumberedList:
    """The items of one table, with the lines above and below them."""

    above: list[str]
    items: list[ListItem] = field(default_factory=list)
    lows: set[int | None] = field(default_factory=set)
    below: list[str] = field(default_factory=list)


def read_lists(lines: list[str], title: str) -> list[Grid]:
    """Returns a grid for each numbered list. If some look like tables to roll on, the others are left out."""
    lists = [each for each in _split_lists(*_items_in(lines)) if len(each.items) > 1]
    lists = [each for each in lists if _is_roll_table(each)] or lists
    check_table_sizes([len(each.items) for each in lists])
    return [_as_grid(each, title) for each in lists]


def title_above(lines: list[str]) -> str:
    """Returns the last heading among the lines above a table, or else the last line that looks like one."""
    if heading := next((line for line in reversed(lines) if HEADING.match(line)), None):
        return from_markdown(heading[:MAX_NOTE].strip("# ")).text
    texts = [from_markdown(line).text for line in _last_lines(lines) if len(line) <= MAX_NAME]
    titles = [text for text in texts if len(text.split()) <= 12 and not NO_TITLE.search(text)]
    # A line that ends in a colon is more often a lead-in.
    titles = [text for text in titles if text[-1] not in ":?!"] or [t for t in titles if len(t.split()) < 6]
    return titles[-1].rstrip(":") if titles else ""


def prose_above(lines: list[str]) -> str:
    """Returns the last of the lines above a table as plain text, in which to look for its dice."""
    return from_markdown("\n".join(_last_lines(lines))[-MAX_NOTE:]).text


def _last_lines(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()][-NEARBY_LINES:]


def row_start(line: str) -> ListItem | None:
    """Returns the item that a line starts, or None if it does not begin with a range."""
    bullet = BULLET.match(line)
    if not (opening := OPENING.match(line, bullet.end() if bullet else 0)):
        return None
    rest, bold = line[opening.end() :], opening[1]
    head = re.split(r"[:.)] ", rest[: LONGEST + 2])[0]
    candidates = (head[: end.start()] for end in reversed(list(RANGE_END.finditer(head))))
    # In "1 -2 all actions", the dash is a sign.
    written = next(
        (text for text in candidates if ranges_in(text) and not re.search(r"\d [-–−]\d+$", text)), ""
    )
    words = PUNCTUATION.sub("", rest[len(written) :], count=1)
    if not written or NOT_A_ROW.match(words):
        return None
    gap = rest[len(written) : len(rest) - len(words)]
    runs_on = gap == " " and words[:1].islower()
    # Bold that opens before the range may run on over the name.
    if bold and not re.search(r"[*_<]", gap):
        words = bold + words
    elif line.startswith("#") and words:
        words = f"**{words}**"
    return ListItem(written, ranges_in(written)[0], words, len(line) - len(line.lstrip()), runs_on)


def _items_in(lines: list[str]) -> tuple[list[str], list[ListItem]]:
    """Returns the lines before the first item, and the items."""
    starts = [row_start(line) for line in lines]
    running_on = [item.runs_on for item in starts if item]
    most_run_on = 2 * sum(running_on) > len(running_on)
    above: list[str] = []
    items: list[ListItem] = []
    for line, item in zip(lines, starts, strict=True):
        if item and (most_run_on or not item.runs_on) and not (items and _is_nested(item, items[-1])):
            items.append(item)
        else:
            (items[-1].below if items else above).append(line)
    return above, items


def _is_nested(item: ListItem, previous: ListItem) -> bool:
    """Returns whether an item belongs to a list inside the previous one."""
    # Numbers that are lined up on the right are indented too, but they carry on from the row above.
    follows = item.ends[0] == (previous.ends[1] or 0) + 1
    is_deeper = item.indent >= previous.indent + 2
    return is_deeper and (previous.below[-1][:1].isspace() if previous.below else not follows)


def _split_lists(above: list[str], items: list[ListItem]) -> Iterator[NumberedList]:
    """Yields the items as separate lists, with a new one wherever the numbers start again."""
    current = NumberedList(above)
    for item in items:
        if current.items and _starts_another_list(item, current):
            following = NumberedList(_take_lines_after(current.items[-1], before_a_table=True))
            yield current
            current = following
        current.items.append(item)
        current.lows.add(item.ends[0])
    if current.items:
        current.below = _take_lines_after(current.items[-1], before_a_table=False)
        yield current


def _starts_another_list(item: ListItem, current: NumberedList) -> bool:
    low, last, between = item.ends[0], current.items[-1], current.items[-1].below
    if low == last.ends[0] and not any(line[:1].strip() for line in between):
        return False
    if not any(between):
        return bool(between) and len(current.items) > 2 and low == current.items[0].ends[0]
    return low in current.lows or (item.low < last.low and bool(title_above(between[-6:])) and "" in between)


def _take_lines_after(last: ListItem, before_a_table: bool) -> list[str]:
    """Removes and returns the lines that follow the paragraph of a list's last item."""
    lines = last.below
    blanks = len(list(takewhile(lambda line: not line, lines)))
    start = 0 if last.words and not last.words.endswith("**") else blanks
    own = start + len(list(takewhile(lambda line: line and not HEADING.match(line), lines[start:])))
    if before_a_table and own == len(lines) and last.words:
        own = 0
    last.below = lines[:own]
    return lines[own:]


def _is_roll_table(found: NumberedList) -> bool:
    """Returns whether a list has spans, as many items as a die has faces, or dice just above it."""
    has_spans = any(item.ends[0] != item.ends[1] for item in found.items)
    return has_spans or len(found.items) in DIE_SIZES or bool(dice_in("\n".join(found.above[-4:])))


def _as_grid(found: NumberedList, title: str) -> Grid:
    # Markdown counts a list for itself, so every line of one may say 1.
    all_ones = all(item.written == "1" for item in found.items)
    rows = [
        [Cell(str(n) if all_ones else item.written), from_markdown(_item_text(item))]
        for n, item in enumerate(found.items, 1)
    ]
    grid = Grid(title_above(found.above) or title, (), rows, prose_above(found.above))
    return grid.warned(
        f"{quoted(line)} was not taken as a row. Is its range written like 3-4?"
        for line in _missed_rows(found)
    )


def _missed_rows(found: NumberedList) -> Iterator[str]:
    """Yields the lines that were not taken as rows, although they start with a number that the list lacks."""
    items = found.items
    if items[0].low > 1:
        yield from (
            line for line in [*filter(None, found.above)][-1:] if _leading_number(line) < items[0].low
        )
    for item, lines in [*((item, item.below) for item in items), (items[-1], found.below[:2])]:
        if (high := item.ends[1]) is not None and high + 1 not in found.lows:
            for before, line in pairwise([item.words, *lines]):
                if _leading_number(line) == high + 1 and not _continues(before, line):
                    yield line


def _leading_number(line: str) -> float:
    """Returns the number that an unindented line starts with, or infinity."""
    found = None if line[:2].isspace() else LEADING_NUMBER.match(line)
    return int(found[1]) if found else float("inf")


def _item_text(item: ListItem) -> str:
    """Returns all of an item's words, with wrapped lines joined again."""
    words = item.words
    check_row_text(words)
    for line in filter(None, (line.strip() for line in item.below if not HEADING.match(line))):
        words += f" {line}" if _continues(words, line) else f"\n{line}"
        check_row_text(words)
    return words.strip()


def _continues(before: str, line: str) -> bool:
    """Returns whether a line carries on the sentence before it."""
    return line[:1].islower() or bool(DANGLING.search(before[-20:]))

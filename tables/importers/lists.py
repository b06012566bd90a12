"""Tables written as lists, as they come when pasted from a blog."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from tables.importers.dice import DIE_SIZES, dice_in
from tables.importers.grid import Grid
from tables.importers.limits import check_tables, check_text, quoted
from tables.importers.markup import Cell, from_markdown
from tables.importers.row_start import Opener, opener
from tables.importers.titles import HEADING, about, title_above

# No sentence ends on one of these, so the next line carries it on.
DANGLING = re.compile(
    r"(?:\b(?:for|in|of|to|by|at|on|after|with|within|next|an?|the|and|or|takes?|is|are)|,)$"
)
LEADING_NUMBER = re.compile(r"[^\w+−-]{0,4}(\d{1,7})")


@dataclass
class Item:
    """A line that opens a row, and the lines up to the next one."""

    opener: Opener
    below: list[str] = field(default_factory=list)


@dataclass
class Listing:
    above: list[str]
    items: list[Item] = field(default_factory=list)
    lows: set[int | None] = field(default_factory=set)
    below: list[str] = field(default_factory=list)


def read_lists(lines: list[str], title: str) -> list[Grid]:
    listings = list(_listings(*_items(lines)))
    listings = [one for one in listings if _is_for_rolling(one)] or [x for x in listings if len(x.items) > 1]
    check_tables([len(listing.items) for listing in listings])
    return [_grid(listing, title) for listing in listings]


def _grid(listing: Listing, title: str) -> Grid:
    items, above = listing.items, listing.above
    written = [item.opener.written for item in items]
    # Markdown counts a list for itself, so every line of one may say 1.
    ranges = map(str, range(1, len(items) + 1)) if set(written) == {"1"} else written
    rows = [[Cell(ends), from_markdown(_words(item))] for ends, item in zip(ranges, items, strict=True)]
    warnings = (
        f"{quoted(line)} was not taken as a row. Is its range written like 3-4?" for line in _strays(listing)
    )
    return Grid(title_above(above) or title, (), rows, about(above), warnings=tuple(warnings))


def _strays(listing: Listing) -> Iterator[str]:
    """Lines that open no row, although they start with the very number that has none."""
    items = listing.items
    lines = [*filter(None, listing.above)][-1:] if (items[0].opener.ends[0] or 0) > 1 else []
    yield from (line for line in lines if _number_of(line) < (items[0].opener.ends[0] or 0))
    for item, lines in [*((item, item.below) for item in items), (items[-1], listing.below[:2])]:
        high = item.opener.ends[1]
        if high is not None and high + 1 not in listing.lows:
            pairs = pairwise([item.opener.words, *lines])
            yield from (
                line for before, line in pairs if _number_of(line) == high + 1 and not _wraps(before, line)
            )


def _number_of(line: str) -> float:
    found = None if line[:2].isspace() else LEADING_NUMBER.match(line)
    return int(found[1]) if found else float("inf")


def _items(lines: list[str]) -> tuple[list[str], list[Item]]:
    """The lines before the first row, and the rows."""
    openers = [opener(line) for line in lines]
    running_on = [found.runs_on for found in openers if found]
    rows_run_on = 2 * sum(running_on) > len(running_on)
    above: list[str] = []
    items: list[Item] = []
    for line, found in zip(lines, openers, strict=True):
        if found and (rows_run_on or not found.runs_on) and not (items and _is_nested(found, items[-1])):
            items.append(Item(found))
        else:
            (items[-1].below if items else above).append(line)
    return above, items


def _is_nested(found: Opener, item: Item) -> bool:
    """Numbers that are lined up on the right are indented too, but they carry on from the row above."""
    follows = found.ends[0] == (item.opener.ends[1] or 0) + 1
    deeper = found.indent >= item.opener.indent + 2
    last = item.below[-1] if item.below else None
    return deeper and (not follows if last is None else last[:1].isspace())


def _listings(above: list[str], items: list[Item]) -> Iterator[Listing]:
    listing = Listing(above)
    for item in items:
        if listing.items and _starts_again(listing, item):
            following = Listing(_take_tail(listing.items[-1], before_a_table=True))
            yield listing
            listing = following
        listing.items.append(item)
        listing.lows.add(item.opener.ends[0])
    if listing.items:
        listing.below = _take_tail(listing.items[-1], before_a_table=False)
        yield listing


def _starts_again(listing: Listing, item: Item) -> bool:
    low, between = item.opener.ends[0], listing.items[-1].below
    if low == listing.items[-1].opener.ends[0] and not any(line[:1].strip() for line in between):
        return False
    if not any(between):
        return bool(between) and len(listing.items) > 2 and low == listing.items[0].opener.ends[0]
    goes_back = (low or 0) < (listing.items[-1].opener.ends[0] or 0)
    return low in listing.lows or (goes_back and bool(title_above(between[-6:])) and "" in between)


def _take_tail(last: Item, before_a_table: bool) -> list[str]:
    """Leaves a table's last row its own paragraph, and gives back the lines after that."""
    lines = last.below
    start = 0 if last.opener.words and not last.opener.words.endswith("**") else _blanks(lines)
    own = start + len(list(takewhile(lambda line: line and not HEADING.match(line), lines[start:])))
    if before_a_table and own == len(lines) and last.opener.words:
        own = 0
    last.below = lines[:own]
    return lines[own:]


def _blanks(lines: list[str]) -> int:
    return len(list(takewhile(lambda line: not line, lines)))


def _is_for_rolling(listing: Listing) -> bool:
    spans = any(item.opener.ends[0] != item.opener.ends[1] for item in listing.items)
    has_dice = len(listing.items) in DIE_SIZES or spans
    return len(listing.items) > 1 and (has_dice or bool(dice_in("\n".join(listing.above[-4:]))))


def _words(item: Item) -> str:
    words = item.opener.words
    for line in filter(None, (line.strip() for line in item.below if not HEADING.match(line))):
        words += f" {line}" if _wraps(words, line) else f"\n{line}"
        check_text(words)
    check_text(words)
    return words.strip()


def _wraps(before: str, line: str) -> bool:
    return line[:1].islower() or bool(DANGLING.search(before[-20:]))

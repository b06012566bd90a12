"""Tables written as lists, as they come when pasted from a blog."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from injuries.reading.dice import DIE_SIZES, dice_in
from injuries.reading.grid import Grid
from injuries.reading.limits import check_tables, check_text
from injuries.reading.markup import Cell, from_markdown
from injuries.reading.openers import Opener, opener
from injuries.reading.titles import HEADING, about, title_above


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


def read_lists(lines: list[str], title: str) -> list[Grid]:
    listings = list(_listings(*_items(lines)))
    listings = [one for one in listings if _is_for_rolling(one)] or [x for x in listings if len(x.items) > 1]
    check_tables([len(listing.items) for listing in listings])
    return [
        Grid(title_above(one.above) or title, (), [_cells(item) for item in one.items], about(one.above))
        for one in listings
    ]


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
        _take_tail(listing.items[-1], before_a_table=False)
        yield listing


def _starts_again(listing: Listing, item: Item) -> bool:
    low, between = item.opener.ends[0], listing.items[-1].below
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


def _cells(item: Item) -> list[Cell]:
    words = item.opener.words
    for line in filter(None, (line.strip() for line in item.below if not HEADING.match(line))):
        # A line that starts with a small letter is the one above, wrapped.
        words += f" {line}" if line[0].islower() else f"\n{line}"
        check_text(words)
    check_text(words)
    return [Cell(item.opener.written), from_markdown(words.strip())]

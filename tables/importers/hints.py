"""What to check about a table's wounds before it is published."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.tables.coverage import totals_in_words
from rules.tables.ranges import Range
from rules.tables.table import Row, Table
from rules.time import count_of

USUAL_DC = 15


@dataclass
class Doubts:
    """The ranges of the rows for which something had to be assumed."""

    given_a_dc: list[Range] = field(default_factory=list)
    unread_times: list[Range] = field(default_factory=list)


def hints_for(table: Table, doubts: Doubts) -> Iterator[str]:
    if doubts.given_a_dc:
        yield f"DC {USUAL_DC} is suggested for the rows that need a DC and give none: {totals_in_words(doubts.given_a_dc)}."
    if doubts.unread_times:
        yield f"The healing time of {totals_in_words(doubts.unread_times)} could not be read. Write it like “1d4 weeks”."
    if endless := [(row.low, row.high) for row in table.rows if _never_heals(row)]:
        yield (
            f"{count_of(len(endless), 'row')} of {len(table.rows)} will never heal: {totals_in_words(endless)}. "
            "To give a time, fill in Heals in the editor."
        )


def _never_heals(row: Row) -> bool:
    """Nobody expects the dead to heal, and a mortal wound becomes another."""
    kills = any(effect.kind == "death" for effect in row.at_once)
    return bool(row.wound and row.wound.healing.by == "never" and not row.wound.survived and not kills)

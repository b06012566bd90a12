"""The "Lately" list on a player's page: the latest journal entries that have something in them for that player."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from django.db.models import Q

from injuries import store as injuries
from journal import reading
from play.entries import when
from play.moment import Moment
from rules.events import Kind
from rules.state import Character, Wound
from rules.story import story
from rules.veil import for_player

ENTRIES_SHOWN = 6
# The first page is nearly always enough. The others reach past hidden and undone entries, 2,000 in all.
PAGE_SIZES = (16, 84, 400, 1_500)


class Change(NamedTuple):
    # The entry's random key. Its number would show how many entries were left out.
    key: str
    when: str
    text: str


def lately(moment: Moment, character: Character, row_id: int, names: Mapping[str, str]) -> tuple[Change, ...]:
    """Returns the latest changes to a veiled character, newest first, naming only the healers in `names`."""
    return tuple(islice(_changes(moment, character, row_id, names), ENTRIES_SHOWN))


def _changes(moment: Moment, character: Character, row_id: int, names: Mapping[str, str]) -> Iterator[Change]:
    dates = moment.dates
    for lines in _pages(moment, row_id):
        with_past = replace(character, past=healed_in_sight(row_id, lines[-1].revision.at))
        for line in lines:
            if events := list(for_player(line.events, with_past, names)):
                days = (event.day for event in line.events if event.kind == Kind.TIME_PASSED and event.day)
                span = when(line.revision.at, dates) + "".join(f" to {dates.short(day)}" for day in days)
                yield Change(line.id, span, story(events, dates.short))


def _pages(moment: Moment, row_id: int) -> Iterator[list[reading.Line]]:
    """Yields the character's entries that are in force, a page at a time."""
    cursor = None
    for size in PAGE_SIZES:
        page = reading.page(moment.campaign, size, cursor, character=row_id)
        if applied := [line for line in page.lines if line.status == "applied"]:
            yield applied
        if (cursor := page.next) is None:
            return


def healed_in_sight(row_id: int, since: int, most: int | None = None) -> tuple[Wound, ...]:
    """Returns the wounds that the character's player has seen heal from that second on, or the `most` latest."""
    shown = injuries.HEALED & Q(hidden=False, ended_at__gte=since)
    if most:
        shown, _ = injuries.healed_page(row_id, 0, most, shown)
    return tuple(wound for _, wound in injuries.wounds.load([row_id], shown))

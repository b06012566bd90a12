"""The "Lately" list on a player's page: the latest journal entries that have something in them for that player."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from django.db.models import Q

from injuries import store as injuries
from journal import reading
from journal.display import when
from play.campaign_view import CampaignView
from rules.events import EventKind
from rules.narration import story
from rules.state import Character, Wound
from rules.visibility import visible_events

ENTRIES_SHOWN = 6
# The first page is nearly always enough. The others reach past hidden and undone entries, 2,000 in all.
PAGE_SIZES = (16, 84, 400, 1_500)


class LatelyItem(NamedTuple):
    # The entry's random key. Its number would show how many entries were left out.
    key: str
    when: str
    text: str


def lately(
    view: CampaignView, character: Character, row_id: int, names: Mapping[str, str]
) -> tuple[LatelyItem, ...]:
    """Returns the latest changes to a veiled character, newest first, naming only the healers in `names`."""
    return tuple(islice(_changes(view, character, row_id, names), ENTRIES_SHOWN))


def _changes(
    view: CampaignView, character: Character, row_id: int, names: Mapping[str, str]
) -> Iterator[LatelyItem]:
    dates = view.dates
    for lines in _pages(view, row_id):
        with_past = replace(character, past=healed_in_sight(row_id, lines[-1].revision.at))
        for line in lines:
            if events := list(visible_events(line.events, with_past, names)):
                days = (
                    event.day for event in line.events if event.kind == EventKind.TIME_PASSED and event.day
                )
                span = when(line.revision.at, dates) + "".join(f" to {dates.short(day)}" for day in days)
                yield LatelyItem(line.id, span, story(events, dates.short))


def _pages(view: CampaignView, row_id: int) -> Iterator[list[reading.JournalEntry]]:
    """Yields the character's entries that are in force, a page at a time."""
    cursor = None
    for size in PAGE_SIZES:
        page = reading.page(view.campaign, size, cursor, character=row_id)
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

"""The "Lately" list on a player's page: the latest journal entries that have something in them for that player."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from injuries import store as injuries
from journal import reading, snapshots
from journal.display import game_time_in_words
from play.campaign_view import CampaignView
from rules.events import EventKind
from rules.narration import story
from rules.state import Character
from rules.visibility import visible_events

# The first page is nearly always enough. The others reach past hidden and undone entries, 2,000 in all.
PAGE_SIZES = (16, 84, 400, 1_500)


class LatelyItem(NamedTuple):
    # The entry's random id. Its number would show how many entries were left out.
    id: str
    when: str
    text: str


def lately(
    view: CampaignView, character: Character, row_id: int, names: Mapping[str, str]
) -> Iterator[LatelyItem]:
    """Yields the changes to a character as players see them, newest first. Only `names` are named as healers."""
    dates = view.dates
    for entries in _applied_entry_pages(view, row_id):
        with_past = character
        for entry in entries:
            all_events = snapshots.read_events(entry.events)
            named = {event.wound for event in all_events if event.wound and event.character == character.id}
            # Most entries are about open wounds alone, and need no query for healed ones.
            if with_past is character and named - {injury.id for injury in character.injuries}:
                with_past = replace(character, past=injuries.visibly_healed(row_id, entries[-1].at))
            if events := list(visible_events(all_events, with_past, names)):
                days = (e.day for e in all_events if e.kind == EventKind.TIME_PASSED and e.day)
                span = game_time_in_words(entry.at, dates) + "".join(
                    f" to {dates.short(day)}" for day in days
                )
                yield LatelyItem(entry.id, span, story(events, dates.short))


def _applied_entry_pages(view: CampaignView, row_id: int) -> Iterator[list[reading.BriefEntry]]:
    """Yields the character's entries that are not undone, struck out or skipped, a page at a time."""
    cursor = None
    for size in PAGE_SIZES:
        page = reading.brief_page(view.campaign, size, cursor, row_id)
        if applied := [entry for entry in page if entry.is_applied]:
            yield applied
        if len(page) < size:
            return
        cursor = page[-1].number

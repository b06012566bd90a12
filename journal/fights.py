"""Whether a fight is on, and its round. The GM never declares one, so it is read from the latest entries."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from campaigns.compiled import compiled
from campaigns.models import Campaign
from journal.models import Revision
from journal.reading import PAST_EVERY_ENTRY, applied_revisions
from rules.time import MINUTE, ROUND

# An entry that lets more time than this pass ends a fight.
LONGEST_PAUSE = 10 * MINUTE
# The entries are read in pages of these sizes. A fight that is longer counts its rounds from the oldest of them.
PAGE_SIZES = (8, 24, 68, 900)


def fight_round(campaign: Campaign, now: int) -> int | None:
    """Returns the round of the fight that is on, from 1, or None if there is none.

    A fight starts with the first foe, hit or round since the last one ended.
    """
    began_at, next_at = None, now
    for _, at, action in _latest_entries(campaign):
        if action["type"] == "end_fight" or next_at - at > LONGEST_PAUSE:
            break
        began_at, next_at = at if _starts_a_fight(action) else began_at, at
    return None if began_at is None else (now - began_at) // ROUND + 1


def _latest_entries(campaign: Campaign) -> Iterator[tuple[int, int, Any]]:
    """Yields the number, game time and action of each entry that applies, newest first."""
    cursor = PAST_EVERY_ENTRY
    for size in PAGE_SIZES:
        yield from (page := _entries_before(campaign.pk, cursor, limit=size))
        if len(page) < size:
            return
        cursor = page[-1][0]


@compiled
def _entries_before(campaign_id: str, cursor: int, *, limit: int) -> QuerySet[Revision, tuple[int, int, Any]]:
    rows = applied_revisions(campaign_id).filter(entry__number__lt=cursor)
    return rows.values_list("entry__number", "at", "action")[:limit]


def _starts_a_fight(action: dict[str, Any]) -> bool:
    match action:
        case {"type": "damage" | "injury"} | {"type": "add_character", "kind": "foe"}:
            return True
    return action["type"] == "advance" and action.get("unit") == "round"

"""Loading the party members whom some events are about, as players see them today."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.db.models import Q

from campaigns.batches import batches
from campaigns.models import Campaign
from characters import store as roster
from injuries import store as injuries
from injuries.store import Injury, InjuryStore
from rules.events import Event
from rules.state import Character
from rules.visibility import without_hidden


def party_in(campaign: Campaign, events: Iterable[Event]) -> Iterator[tuple[Character, list[Event]]]:
    """Yields each party member whom the events are about, as players see them today, with their own events.

    Each has only the injuries that the events are about, less any that were removed.
    """
    by_character: dict[str | None, list[Event]] = {}
    for event in events:
        by_character.setdefault(event.character, []).append(event)
    if not by_character:
        return
    party = roster.whole_party(campaign).values_list("key", "pk")
    loaded = roster.load(
        roster.present(campaign).filter(pk__in=[pk for id, pk in party if id in by_character])
    )
    ids = {event.wound for each in loaded.values() for event in by_character[each.id] if event.wound}
    wounds, lasting = (
        _load_injuries(injuries.wounds, list(loaded), ids),
        _load_injuries(injuries.lasting, list(loaded), ids),
    )
    for row_id, character in loaded.items():
        past = tuple(wound for wound in wounds[row_id] if wound.ended != "removed")
        told_of = replace(character, past=past, lasting=tuple(lasting[row_id]))
        yield without_hidden(told_of), by_character[character.id]


def _load_injuries(
    store: InjuryStore[Injury], row_ids: list[int], ids: set[str]
) -> defaultdict[int, list[Injury]]:
    """Returns those characters' injuries that have those ids, by the character's row id."""
    found: defaultdict[int, list[Injury]] = defaultdict(list)
    for batch in batches(ids):
        for row_id, injury in store.load(row_ids, Q(key__in=batch)):
            found[row_id].append(injury)
    return found

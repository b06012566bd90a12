"""What happened to each party member on a game night, as players may know it today."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace

from django.db.models import Q

from campaigns.batches import batches
from campaigns.models import Campaign
from characters import store as roster
from injuries import store as injuries
from injuries.store import Injury, InjuryStore
from journal import reading
from rules.events import Event, EventKind
from rules.state import Character, Lasting, Wound
from rules.time import day_of, morning_of
from rules.visibility import visible_events, without_hidden

# Of a night that is longer than this, only the latest entries are read.
MAX_ENTRIES = 5_000
CHANGES = frozenset({EventKind.BECAME, EventKind.WORSENED, EventKind.SURVIVED})
FATES = frozenset(
    {
        *(EventKind.JOINED, EventKind.RETIRED, EventKind.RECALLED, EventKind.BENCHED, EventKind.REJOINED),
        *(EventKind.DIED, EventKind.REVIVED),
    }
)
HURTS = frozenset({EventKind.DAMAGED, EventKind.HALVED, EventKind.WOUNDED, EventKind.WOUND_SHOWN})
TOLD = CHANGES | FATES | HURTS | {EventKind.HEALED, EventKind.SCARRED}


@dataclass
class Happenings:
    """What happened to one character on a game night. Injuries are keyed by id, and are as they are today."""

    name: str
    is_dead: bool
    # By who or what dealt it, if the GM said.
    damage: Counter[str | None] = field(default_factory=Counter)
    taken: dict[str, Wound] = field(default_factory=dict)
    # Older injuries that the GM revealed, and older wounds that became others.
    revealed: dict[str, Wound | Lasting] = field(default_factory=dict)
    changed: dict[str, Wound] = field(default_factory=dict)
    healed: dict[str, Wound] = field(default_factory=dict)
    scars: dict[str, Lasting] = field(default_factory=dict)
    # The events of joining, leaving, dying and coming back, in order.
    fates: list[Event] = field(default_factory=list)


def happenings_of(
    campaign: Campaign, entry_numbers: range, began: int, only: Collection[str] | None
) -> list[Happenings]:
    """Returns what the entries did to each party member, or to those in `only`. `began` is their first game time."""
    applied = reading.applied_events(campaign, entry_numbers, MAX_ENTRIES)
    told = (event for event in applied if event.kind in TOLD and (only is None or event.character in only))
    return [
        _sort_into_happenings(character, visible_events(events, character, {}), morning_of(day_of(began)))
        for character, events in party_in(campaign, told)
    ]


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


def _sort_into_happenings(character: Character, events: Iterable[Event], morning: int) -> Happenings:
    """Groups the character's visible events by what happened. An injury dated before `morning` is not news."""
    found, by_id = (
        Happenings(character.name, character.dead),
        {injury.id: injury for injury in character.injuries},
    )
    for event in events:
        match event.kind, by_id.get(event.wound or ""):
            case EventKind.DAMAGED, _:
                found.damage[event.cause] += event.amount * event.times
            case EventKind.WOUNDED, Wound() as wound if wound.taken_at >= morning:
                found.taken[wound.id] = wound
            case EventKind.HEALED, Wound() as wound if (wound.ended_at or 0) >= morning:
                found.healed[wound.id] = wound
            case EventKind.SCARRED, Lasting() as scar if scar.since >= morning:
                found.scars[scar.id] = scar
            case EventKind.WOUND_SHOWN, (Wound() | Lasting()) as injury:
                if injury.id not in found.taken and injury.id not in found.scars:
                    found.revealed[injury.id] = injury
            case kind, Wound() as wound if kind in CHANGES and wound.id not in found.taken:
                found.changed[wound.id] = wound
            case kind, _ if kind in FATES:
                found.fates.append(event)
    return found

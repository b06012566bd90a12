"""What happened to each party member on a game night, as players may know it today."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from campaigns.models import Campaign
from journal import reading
from recaps.party import party_in
from rules.events import Event, EventKind
from rules.state import Character, Lasting, Wound
from rules.time import day_of, morning_of
from rules.visibility import visible_events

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

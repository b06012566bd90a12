"""What players may see: the game as it would be without its hidden wounds."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace

from rules.events import CONDITION_EVENTS, Audience, Event, EventKind
from rules.state import AppliedCondition, Care, Character, State
from rules.status import status_of

# The kind in which a player is told of an event, where that differs. Only a hit that wounds is halved.
TOLD_AS = {EventKind.HALVED: EventKind.DAMAGED, EventKind.SEEMS_TO_LOSE: EventKind.CONDITION_LOST}


def has_secrets(character: Character) -> bool:
    return bool(
        character.con_unseen
        or character.fatigue_unseen
        or any(injury.hidden for injury in character.injuries)
        or any(map(character.hides, character.marks))
    )


def without_hidden(character: Character) -> Character:
    """Returns the character without hidden wounds and what they caused, apart from lost hit points and death."""
    if not has_secrets(character):
        return character
    wounds = [wound for wound in character.wounds if not wound.hidden]
    return replace(
        character,
        wounds=wounds,
        past=tuple(wound for wound in character.past if not wound.hidden),
        lasting=tuple(scar for scar in character.lasting if not scar.hidden),
        marks=tuple(mark for mark in character.marks if not character.hides(mark)),
        con_damage=character.con_damage_seen,
        con_unseen=0,
        fatigue=character.fatigue_seen,
        fatigue_unseen=0,
        recovery_at=character.recovery_at if any(wound.heals_weekly for wound in wounds) else None,
    )


def visible_character(character: Character, state: State) -> Character:
    """Returns the character as players see them. One whom a hidden wound stops from acting is unconscious."""
    seen, settings = without_hidden(character), state.settings
    if seen is not character and status_of(seen, settings).able and not status_of(character, settings).able:
        seen.marks += (AppliedCondition("unconscious", state.now),)
        seen.cleared = tuple(name for name in seen.cleared if name != "unconscious")
    # Care with no wound in sight would point to a hidden one.
    return seen if seen.wounds or seen.care == Care() else replace(seen, care=Care())


def visible_state(state: State) -> State:
    return replace(
        state,
        characters={id: visible_character(character, state) for id, character in state.characters.items()},
    )


def visible_events(
    events: Iterable[Event], character: Character, names: Mapping[str, str]
) -> Iterator[Event]:
    """Yields the events that a veiled character's player may read, naming only the healers in `names`."""
    shown = {injury.id: injury.name for injury in character.injuries}
    for event in events:
        if event.character == character.id and _is_for_player(event, shown):
            yield replace(
                event,
                kind=TOLD_AS.get(event.kind, event.kind),
                who=character.name,
                healer_name=names.get(event.healer or "", "Someone"),
                # A wound may have been reworded while it was hidden, so it is told of only as it is now.
                name=event.name
                if event.kind in CONDITION_EVENTS
                else shown.get(event.wound or "", event.name),
                amount=event.amount - event.unseen,
                text=event.text if event.kind.audience is Audience.PLAYER else "",
                working=(),
            )


def _is_for_player(event: Event, shown_wounds: Container[str]) -> bool:
    if event.secret or event.kind.audience is Audience.GM or 0 < event.amount == event.unseen:
        return False
    is_unconsciousness = event.kind in CONDITION_EVENTS and event.name == "unconscious"
    return event.wound is None or event.wound in shown_wounds or is_unconsciousness

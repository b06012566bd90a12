"""What players may see: the game as it would be without its hidden wounds."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace

from rules.events import Audience, Event, Kind
from rules.state import Character, Mark, State
from rules.status import status_of
from rules.story import CONDITIONS
from rules.time import DAY, WEEK_DAYS, day_of, morning_of, next_beat

# The kind in which a player is told of an event, where that differs. Only a hit that wounds is halved.
TOLD_AS = {
    Kind.HALVED: Kind.DAMAGED,
    Kind.SEEMS_TO_GAIN: Kind.CONDITION_GAINED,
    Kind.SEEMS_TO_LOSE: Kind.CONDITION_LOST,
}


def veiled(character: Character, state: State) -> Character:
    """Only hit points, unconsciousness and death stay true."""
    drained = character.con_unseen + sum(wound.con_drained for wound in character.wounds if wound.hidden)
    if not (drained or character.marks or any(injury.hidden for injury in character.injuries)):
        return character
    wounds = [wound for wound in character.wounds if not wound.hidden]
    shown = {None, *(wound.id for wound in wounds)}
    seen = replace(
        character,
        wounds=wounds,
        past=tuple(wound for wound in character.past if not wound.hidden),
        lasting=tuple(scar for scar in character.lasting if not scar.hidden),
        marks=tuple(mark for mark in character.marks if mark.wound in shown),
        con_damage=max(0, character.con_damage - drained),
        con_unseen=0,
        recovery_at=_recovery_at(character, state.now),
    )
    if status_of(seen, state.settings).able and not status_of(character, state.settings).able:
        seen.marks += (Mark("unconscious", state.now),)
    return seen


def _recovery_at(character: Character, now: int) -> int | None:
    weekly = [wound for wound in character.wounds if wound.heals_weekly]
    first_seen = next((wound for wound in weekly if not wound.hidden), None)
    if first_seen is None or first_seen is weekly[0]:
        return character.recovery_at if first_seen else None
    return next_beat(now, morning_of(day_of(first_seen.since)), WEEK_DAYS * DAY)


def veiled_state(state: State) -> State:
    return replace(
        state, characters={id: veiled(character, state) for id, character in state.characters.items()}
    )


def for_player(events: Iterable[Event], character: Character, names: Mapping[str, str]) -> Iterator[Event]:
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
                name=event.name if event.kind in CONDITIONS else shown.get(event.wound or "", event.name),
                amount=event.amount - event.unseen,
                text=event.text if event.kind.audience is Audience.PLAYER else "",
                working=(),
            )


def _is_for_player(event: Event, shown_wounds: Container[str]) -> bool:
    if event.secret or event.kind.audience is Audience.GM or 0 < event.amount == event.unseen:
        return False
    is_unconsciousness = event.kind in CONDITIONS and event.name == "unconscious"
    return event.wound is None or event.wound in shown_wounds or is_unconsciousness

"""What players may see: the game as it would be without its hidden wounds."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.events import Event, Kind
from rules.state import Character, Mark, State
from rules.status import status_of
from rules.story import CONDITIONS
from rules.time import DAY, WEEK_DAYS, day_of, morning_of, next_beat

# Events that tell of the GM's hand, or whose numbers could betray a hidden wound.
GM_ONLY = frozenset(
    {
        Kind.EDITED,
        Kind.RESTED_CON,
        Kind.NEVER_FIT,
        Kind.STILL_HURT,
        Kind.SORE_PLACE,
        Kind.REMINDER,
        Kind.WOUND_EDITED,
        Kind.WOUND_HIDDEN,
        Kind.WOUND_SHOWN,
        Kind.WOUND_REMOVED,
    }
)

# Their aside is for the GM: a reason that may be about anyone, or effects that have perhaps been changed since.
GMS_OWN_WORDS = frozenset(
    {Kind.TIRED, Kind.REFRESHED, Kind.WOUNDED, Kind.WORSENED, Kind.SURVIVED, Kind.BECAME, Kind.SCARRED}
)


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
    """A veiled character's events: about no wound but those that they have, and naming only those in `names`."""
    shown = {injury.id: injury.name for injury in character.injuries}
    for event in events:
        is_condition = event.kind in CONDITIONS
        is_shown = (
            event.wound is None or event.wound in shown or (is_condition and event.name == "unconscious")
        )
        if event.character == character.id and is_shown and not event.secret and event.kind not in GM_ONLY:
            yield replace(
                event,
                # Halving happens only to a hit that wounds.
                kind=Kind.DAMAGED if event.kind == Kind.HALVED else event.kind,
                who=character.name,
                healer_name=names.get(event.healer or "", "Someone"),
                # A wound may have been reworded while it was hidden, so it is told of only as it is now.
                name=event.name if is_condition else shown.get(event.wound or "", event.name),
                text="" if event.kind in GMS_OWN_WORDS else event.text,
                working=(),
            )

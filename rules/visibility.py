"""What players may see: the game as it would be without its hidden wounds."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace

from rules.events import CONDITION_EVENTS, SEEMING, Audience, Event, EventKind
from rules.state import AppliedCondition, Care, Character, Lasting, State, Wound
from rules.status import status_of

# The kind that a player sees for an event, where that differs. Only a hit that wounds is halved.
SHOWN_AS = {EventKind.HALVED: EventKind.DAMAGED} | SEEMING


def has_hidden(character: Character) -> bool:
    """Returns whether anything about the character is hidden from players."""
    # Rules ask after every step, and a loop is quicker than `any`.
    for injury in character.injuries:
        if injury.hidden:
            return True
    return bool(character.unseen or (character.marks and any(map(character.hides, character.marks))))


def without_hidden(character: Character) -> Character:
    """Returns the character without hidden wounds and what they caused, apart from death and most changes to tracks."""
    if not has_hidden(character):
        return character
    wounds = [wound for wound in character.wounds if not wound.hidden]
    return replace(
        character,
        wounds=wounds,
        past=tuple(wound for wound in character.past if not wound.hidden),
        lasting=tuple(lasting for lasting in character.lasting if not lasting.hidden),
        marks=tuple(applied for applied in character.marks if not character.hides(applied)),
        tracks={name: character.visible(name) for name in character.tracks},
        unseen={},
        recovery_at=character.recovery_at if any(wound.heals_weekly for wound in wounds) else None,
    )


def visible_character(character: Character, state: State) -> Character:
    """Returns the character as players see them. One whom a hidden wound stops from acting is unconscious."""
    visible = without_hidden(character)
    if visible is not character:
        status = status_of(visible, state)
        visible.progress = {
            n: each for n, each in character.progress.items() if not n or n in status.conditions
        }
    if visible is not character and status.able and not status_of(character, state).able:
        visible.marks += (AppliedCondition("unconscious", state.now),)
        visible.cleared = tuple(name for name in visible.cleared if name != "unconscious")
    # Care with no wound in sight would point to a hidden one.
    return visible if visible.wounds or visible.care == Care() else replace(visible, care=Care())


def visible_state(state: State) -> State:
    return replace(
        state,
        characters={id: visible_character(character, state) for id, character in state.characters.items()},
    )


def visible_events(
    events: Iterable[Event], character: Character, names: Mapping[str, str]
) -> Iterator[Event]:
    """Yields the events that a player may read.

    `character` comes from `visible_character`, and only the healers in `names` are named.
    """
    injuries = {injury.id: injury for injury in character.injuries}
    own = _without_withdrawn_causes([event for event in events if event.character == character.id], injuries)
    visible = [event for event in own if _is_for_player(event, injuries)]
    # A cure that is followed by nothing visible would point to the hidden wound that it was for.
    if visible and visible[-1].kind == EventKind.CALLED_FOR:
        visible.pop()
    for event in visible:
        injury = injuries.get(event.wound or "")
        yield replace(
            event,
            kind=SHOWN_AS.get(event.kind, event.kind),
            who=character.name,
            healer_name=names.get(event.healer or "", "Someone"),
            name=_visible_name(event, injury),
            cause=injury.cause if injury else event.cause,
            amount=event.amount - event.unseen,
            text=event.text if event.kind.audience is Audience.PLAYER else "",
            working=(),
        )


def _without_withdrawn_causes(events: list[Event], visible: Mapping[str, Wound | Lasting]) -> list[Event]:
    """Returns one character's events, with no cause on a hit whose wound has since been hidden or given another.

    No event links the two, so a hit's wound is the next one, if it has the same time and cause.
    """
    told, hit = list(events), None
    for index, event in enumerate(events):
        if event.kind in (EventKind.DAMAGED, EventKind.HALVED):
            hit = index if event.cause else None
        elif event.kind == EventKind.WOUNDED and hit is not None and not event.was_hidden:
            wound = visible.get(event.wound or "")
            is_withdrawn = not wound or wound.cause != event.cause
            if is_withdrawn and (event.at, event.cause) == (events[hit].at, events[hit].cause):
                told[hit] = replace(events[hit], cause=None)
            hit = None
    return told


def _visible_name(event: Event, injury: Wound | Lasting | None) -> str:
    """Returns the name that a player reads in an event: the injury's present one, or the stage that they saw."""
    if injury is None or event.kind in CONDITION_EVENTS:
        return event.name
    has_stages = isinstance(injury, Wound) and injury.becomes and not injury.renamed
    # An injury may have been reworded while it was hidden.
    return event.name if has_stages and event.name and not event.was_hidden else injury.name


def _is_for_player(event: Event, visible_ids: Container[str]) -> bool:
    """Returns whether a player may read this event about their own character."""
    if event.secret or event.of_foe or event.kind.audience is Audience.GM or 0 < event.amount == event.unseen:
        return False
    # They are told that they fall unconscious and come round, but not for how long a hidden wound keeps them so.
    comes_or_goes = event.kind in CONDITION_EVENTS and event.kind != EventKind.CONDITION_CHANGED
    is_unconsciousness = comes_or_goes and event.name == "unconscious"
    return event.wound is None or event.wound in visible_ids or is_unconsciousness

"""One action being played out: a private copy of the state, the dice, and what has happened so far."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from hashlib import blake2s
from typing import Any, NamedTuple

from rules.checks import Check
from rules.dice.formula import parse
from rules.dice.rolls import Dice, Purpose
from rules.errors import Refused, RollRequest, require
from rules.events import Event, EventKind
from rules.state import Character, Lasting, State, Wound, id_of
from rules.status import Status, status_of
from rules.tables.table import Table
from rules.tables.table_set import PublishedTable, TableSet
from rules.values import MAX_OPEN_WOUNDS
from rules.words import capital

PLACES_PER_ENTRY = 1_000_000


@dataclass(frozen=True)
class EntryRef:
    """The journal entry being played.

    What an action creates takes its id and its order from the entry, never from a count, so it is the same
    thing however often the entry is played and whatever is corrected before it.
    """

    id: str
    number: int

    def id_for(self, subject: str) -> str:
        return blake2s(f"{self.id}:{subject}".encode(), digest_size=6).hexdigest()

    def injury_ids(self, character: str) -> list[str]:
        """Every id that a wound or a lasting effect can have if this entry gives it to that character."""
        wounds = [self.id_for(f"{character}:{place}") for place in range(MAX_OPEN_WOUNDS)]
        return [*wounds, *(f"{id}s" for id in wounds), self.id_for(f"{character}:lasting")]

    def order_for(self, place: int) -> int:
        return self.number * PLACES_PER_ENTRY + place


class Rolled(NamedTuple):
    total: int
    faces: tuple[int, ...] | None
    working: str


class Conditions(NamedTuple):
    """A character's conditions, as in `Status`: those that they have, and those that players see."""

    true: Mapping[str, str | None]
    seen: Mapping[str, str | None]


def require_in_play(character: Character, field: str = "character") -> None:
    """Raises `Refused` if the character is dead or retired."""
    require(character.in_play, f"{character.name} is {'dead' if character.dead else 'retired'}.", field)


def require_able(state: State, character: Character, field: str = "character") -> None:
    """Raises `Refused` unless the character is in play and able to act."""
    require_in_play(character, field)
    status = status_of(character, state.settings)
    require(status.able, f"{character.name} is unable to act: {', '.join(status.conditions)}.", field)


class Scene:
    def __init__(self, state: State, dice: Dice, table_set: TableSet, entry_ref: EntryRef) -> None:
        self.before = state
        self.state = replace(state, characters={id: c.copy() for id, c in state.characters.items()})
        self.dice = dice
        self.table_set = table_set
        self.entry_ref = entry_ref
        self.events: list[Event] = []
        self.outcome: dict[str, Any] = {}
        self.rolled_on: dict[str, PublishedTable] = {}
        # Everyone with news since conditions were last settled, and the conditions that they then had.
        self.changed: dict[str, Character] = {}
        self.settled: dict[str, Conditions] = {}
        self.tallies: dict[tuple[EventKind, str, str | None], Event] = {}

    # Finding what an action names

    def anyone(self, id: str, field: str = "character") -> Character:
        if id not in self.state.characters:
            raise Refused("There is no such character in this campaign.", field)
        return self.state.characters[id]

    def character(self, id: str, field: str = "character") -> Character:
        """Returns the character with that id, who has to be in play."""
        character = self.anyone(id, field)
        require_in_play(character, field)
        return character

    def actor(self, id: str, field: str = "character") -> Character:
        """Returns the character with that id, who has to be able to act."""
        character = self.anyone(id, field)
        require_able(self.state, character, field)
        return character

    def characters(self, ids: Iterable[str], field: str = "characters") -> list[Character]:
        """A list passes over the dead."""
        named = [self.anyone(id, field) for id in dict.fromkeys(ids)]
        return [self.character(character.id, field) for character in named if not character.dead]

    def wound(self, id: str) -> tuple[Character, Wound]:
        """Returns the open wound with that id, and whose it is. They may be dead, but not retired."""
        for character in self.state.roster:
            for wound in character.wounds:
                if wound.id == id:
                    return character, wound
        raise Refused("There is no such open wound: it has healed, or was never taken.", "wound")

    def lasting(self, id: str) -> tuple[Character, Lasting]:
        for character in self.state.roster:
            for scar in character.lasting:
                if scar.id == id:
                    return character, scar
        raise Refused("There is no such lasting effect in this campaign.", "lasting")

    def table(self, wanted: str) -> Table:
        self.rolled_on[wanted] = self.table_set.find(wanted)
        return self.rolled_on[wanted].table

    def status(self, character: Character) -> Status:
        return status_of(character, self.state.settings)

    # Rolling

    def roll(
        self, character: Character, purpose: Purpose, dice: str, label: str, bonuses: Mapping[str, int] = {}
    ) -> Rolled:
        roll = self.dice.roll(RollRequest(character.id, purpose, dice, f"{character.name}’s {label}"))
        title = capital(label)
        if roll.total is not None:
            return Rolled(roll.total, None, f"{title}: a total of {roll.total}")
        faces = roll.faces or ()
        total = parse(dice).total(faces) + sum(bonuses.values())
        added = "".join(f" {'+' if n > 0 else '-'} {abs(n)} {name}" for name, n in bonuses.items() if n)
        return Rolled(
            total,
            faces,
            f"{title}: {parse(dice).description} ({', '.join(map(str, faces))}){added} = {total}",
        )

    def attempt(self, patient: Character, purpose: Purpose, check: Check, about: str) -> tuple[bool, str]:
        """Whether the check succeeds, and its working."""
        rolled = self.roll(patient, purpose, "1d20", f"{about} ({check.name}, DC {check.dc})", check.bonuses)
        if rolled.faces is None:
            return rolled.total >= check.dc, rolled.working
        face = rolled.faces[0]
        natural = f", a natural {face}" if check.is_save and face in (1, 20) else ""
        return face >= check.needs, rolled.working + natural

    # Telling

    def mark_changed(self, character: Character) -> None:
        self.changed[character.id] = character

    def emit(
        self,
        kind: EventKind,
        character: Character | None = None,
        about: Wound | Lasting | None = None,
        **facts: Any,
    ) -> Event:
        event = Event(kind, self.state.now, **facts)
        if character:
            event.character, event.who = character.id, character.name
            self.mark_changed(character)
        if about:
            event.wound, event.name, event.was_hidden = about.id, about.name, about.hidden
        if event.healer:
            event.healer_name = self.state.characters[event.healer].name
        self.events.append(event)
        return event

    def which_try(self, failure: EventKind, character: Character, wound: Wound) -> str:
        """Tells apart the rolls of one long advance."""
        failed = self.tallies.get((failure, character.id, wound.id))
        return f", try {failed.amount + 1}" if failed else ""

    def tally(
        self, kind: EventKind, character: Character, wound: Wound | None, amount: int, *working: str
    ) -> Event:
        """Adds to the one event of this kind, so that a long advance reads as a short report.

        A caller that may have changed the character's conditions also calls `mark_changed`.
        """
        key = kind, character.id, id_of(wound)
        if key not in self.tallies:
            self.tallies[key] = self.emit(kind, character, wound)
        event = self.tallies[key]
        event.amount += amount
        event.working += working
        return event

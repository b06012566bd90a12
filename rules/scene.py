"""The scene: a private copy of the state, the dice and the events, while one action is played."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from rules.budget import Budget
from rules.checks import Check
from rules.dice.formula import parse
from rules.dice.rolls import Dice, Purpose, Roll
from rules.entry_ref import EntryRef
from rules.errors import Refused, RollRequest, require
from rules.events import Event, EventKind
from rules.state import Character, Lasting, State, Wound, id_of
from rules.status import Status, status_of
from rules.tables.table import Table
from rules.tables.table_set import PublishedTable, TableSet
from rules.words import capital

if TYPE_CHECKING:
    from rules.engine.runner import Runner

# Of an event that is repeated, only so many lines of working are kept.
MAX_WORKING = 100
# Under this name, an entry records the chart that it used because no other was in play.
ONLY_CHART = ":chart"


class Rolled(NamedTuple):
    """A roll's result. `faces` is None if only a total was given, and `working` shows the sum."""

    total: int
    faces: tuple[int, ...] | None
    working: str


class Conditions(NamedTuple):
    """A character's conditions, as in `Status`: those that they have, and those that players see."""

    true: Mapping[str, str | None]
    visible: Mapping[str, str | None]


def require_in_play(character: Character, field: str = "character") -> None:
    """Raises `Refused` if the character is dead or retired."""
    require(character.in_play, f"{character.name} is {'dead' if character.dead else 'retired'}.", field)


def require_able(state: State, character: Character, field: str = "character") -> None:
    """Raises `Refused` unless the character is in play and able to act."""
    require_in_play(character, field)
    status = status_of(character, state)
    require(status.able, f"{character.name} is unable to act: {', '.join(status.conditions)}.", field)


class Scene:
    """What an action works on. `before` is the state that it started from, and is never changed."""

    def __init__(self, state: State, dice: Dice, entry_ref: EntryRef) -> None:
        self.before = state
        self.state = replace(state, characters={id: c.copy() for id, c in state.characters.items()})
        self.dice = dice
        self.entry_ref = entry_ref
        self.events: list[Event] = []
        self.outcome: dict[str, Any] = {}
        self.rolled_on: dict[str, PublishedTable] = {}
        # Everyone who has changed since consequences were last applied, and the conditions that each had then.
        self.changed: dict[str, Character] = {}
        self.last_conditions: dict[str, Conditions] = {}
        self.tallies: dict[tuple[object, ...], Event] = {}
        self.runners: dict[str, Runner] = {}
        self.budget = Budget()
        # True in the forecast of a death.
        self.fails_every_check = False
        self.wounds_opened: Counter[str] = Counter()

    @classmethod
    def forecast(cls, state: State, characters: dict[str, Character], dice: Dice) -> Self:
        """Returns a scene for looking ahead, with only those characters and with no entry."""
        return cls(replace(state, characters=characters), dice, EntryRef("", 0))

    @cached_property
    def table_set(self) -> TableSet:
        return self.state.table_set

    # Finding what an action names

    def anyone(self, id: str, field: str = "character") -> Character:
        """Returns the character with that id, even if dead or retired. `field` is named in a refusal."""
        require(id in self.state.characters, "There is no such character in this campaign.", field)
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
        """Returns the characters with those ids, leaving out the dead and refusing the retired."""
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
        """Returns the lasting effect with that id, and whose it is."""
        for character in self.state.roster:
            for lasting in character.lasting:
                if lasting.id == id:
                    return character, lasting
        raise Refused("There is no such lasting effect in this campaign.", "lasting")

    def table(self, wanted: str) -> Table:
        """Returns the table with that key or name, and records which version was used."""
        if wanted not in self.rolled_on:
            self.rolled_on[wanted] = self.table_set.find(wanted)
        return self.rolled_on[wanted].table

    def only_chart(self) -> Table | None:
        """Returns the damage chart if exactly one is in play, or was when the entry was first played."""
        if ONLY_CHART not in self.table_set.pinned and len(charts := self.table_set.with_role("chart")) != 1:
            return None
        if ONLY_CHART not in self.table_set.pinned:
            self.rolled_on[ONLY_CHART] = charts[0]
        return self.table(ONLY_CHART)

    def status(self, character: Character) -> Status:
        return status_of(character, self.state)

    # Rolling

    def request(
        self, character: Character, purpose: Purpose, dice: str | None, label: str, roller: str | None = None
    ) -> Roll:
        """Returns the character's next roll for that purpose. `dice` is None for a plain pass or fail."""
        return self.dice.roll(RollRequest(character.id, purpose, dice, f"{character.name}’s {label}", roller))

    def roll(
        self,
        character: Character,
        purpose: Purpose,
        dice: str,
        label: str,
        bonuses: Mapping[str, int] = {},
        roller: str | None = None,
    ) -> Rolled:
        """Rolls the dice for the character, and adds the named bonuses."""
        roll = self.request(character, purpose, dice, label, roller)
        if roll.total is not None:
            return Rolled(roll.total, None, f"{capital(label)}: a total of {roll.total}")
        formula, faces = parse(dice), roll.faces or ()
        total = formula.total(faces) + sum(bonuses.values())
        added = "".join(f" {'+' if n > 0 else '-'} {abs(n)} {name}" for name, n in bonuses.items() if n)
        shown = f"{formula.description} ({', '.join(map(str, faces))})"
        return Rolled(total, faces, f"{capital(label)}: {shown}{added} = {total}")

    def attempt(
        self, patient: Character, purpose: Purpose, check: Check, about: str, roller: str | None = None
    ) -> tuple[bool, str]:
        """Rolls the check, and returns whether it succeeds and its working."""
        rolled = self.roll(
            patient, purpose, "1d20", f"{about} ({check.name}, DC {check.dc})", check.bonuses, roller
        )
        if rolled.faces is None:
            return rolled.total >= check.dc, rolled.working
        face = rolled.faces[0]
        natural = f", a natural {face}" if check.is_save and face in (1, 20) else ""
        return face >= check.needs, rolled.working + natural

    # Emitting events

    def mark_changed(self, character: Character) -> None:
        """Marks the character as needing their consequences applied."""
        self.changed[character.id] = character

    def emit(
        self,
        kind: EventKind,
        character: Character | None = None,
        about: Wound | Lasting | None = None,
        **facts: Any,
    ) -> Event:
        """Adds an event and returns it. Its character is marked as changed."""
        event = Event(kind, self.state.now, **facts)
        if character:
            event.character, event.who, event.of_foe = character.id, character.name, character.kind == "foe"
            self.mark_changed(character)
        if about:
            event.wound, event.name, event.was_hidden = about.id, about.name, about.hidden
        if event.healer:
            event.healer_name = self.state.characters[event.healer].name
        self.events.append(event)
        return event

    def try_suffix(self, failure: EventKind, character: Character, wound: Wound) -> str:
        """Returns a suffix such as ", try 2" if that roll has already failed in this action."""
        failed = self.tallies.get((failure, character.id, wound.id, ""))
        return f", try {failed.amount + 1}" if failed else ""

    def tally(
        self,
        kind: EventKind,
        character: Character,
        wound: Wound | None,
        amount: int,
        *working: str,
        track: str = "",
    ) -> Event:
        """Adds `amount` to the action's one event of this kind, wound and track, so that a long advance reads briefly.

        A caller that may have changed the character's conditions also calls `mark_changed`.
        """
        key = kind, character.id, id_of(wound), track
        if key not in self.tallies:
            self.tallies[key] = self.emit(kind, character, wound, track=track)
        event = self.tallies[key]
        event.amount += amount
        event.working += working
        return event

    def repeat(
        self, kind: EventKind, character: Character, working: tuple[str, ...] = (), **facts: Any
    ) -> Event:
        """Emits an event, or counts one more time for the earlier one with the same facts, and returns it.

        The event is listed again, and `without_repeats` keeps its last place, so a report ends with what is true.
        """
        key = kind, character.id, *facts.items()
        if (event := self.tallies.get(key)) is None:
            event = self.tallies[key] = self.emit(kind, character, **facts)
        else:
            event.times, event.at = event.times + 1, self.state.now
            self.events.append(event)
        if working and len(event.working) < MAX_WORKING:
            event.working += working
        return event

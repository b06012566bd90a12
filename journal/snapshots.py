"""Snapshots of the characters whom a change touched. They hold the rules' values, so no migration affects them."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.events import Event
from rules.settings import Settings
from rules.state import Character, State
from rules.stored import Stored


@dataclass(frozen=True)
class Snapshot:
    """The clock, the settings and some of the characters, just before or just after a change."""

    # Raise this when a stored value changes its meaning, and teach `read` the older ones.
    format: Literal[1]
    now: int
    settings: Settings
    # None for someone who did not exist on this side of the change.
    characters: dict[str, Character | None]

    @classmethod
    def of(cls, state: State, ids: list[str]) -> "Snapshot":
        """Returns a snapshot of those characters in that state."""
        return cls(1, state.now, state.settings, {id: state.characters.get(id) for id in ids})

    @property
    def existing(self) -> list[Character]:
        return [character for character in self.characters.values() if character]

    def applied_to(self, state: State) -> State:
        """Returns the state with this snapshot's clock, settings and characters in place of its own."""
        merged = (character for character in (state.characters | self.characters).values() if character)
        roster = {character.id: character for character in sorted(merged, key=lambda c: c.order)}
        retired = {id: name for id, name in state.retired_party.items() if id not in self.characters}
        return replace(state, now=self.now, settings=self.settings, characters=roster, retired_party=retired)


@dataclass(frozen=True)
class Ignored:
    """Accepts any JSON object, and reads none of it."""


@dataclass(frozen=True)
class Outline:
    """A snapshot of which only the characters' ids are read."""

    characters: dict[str, Ignored | None]


SNAPSHOT, OUTLINE, EVENTS = Stored(Snapshot), Stored(Outline), Stored(list[Event])
read, write = SNAPSHOT.read, SNAPSHOT.write
read_events = EVENTS.read


def touched(before: State, after: State) -> list[str]:
    """Returns the ids of the characters whom an action added, changed or mentioned."""
    ids = before.characters | after.characters
    return [id for id in ids if before.characters.get(id) is not after.characters.get(id)]


def ids_in(text: str) -> list[str]:
    """Returns the ids of a stored snapshot's characters, much more quickly than `read`."""
    return list(OUTLINE.read(text).characters)

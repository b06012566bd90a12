"""The part of a campaign that a change touched, as rules values and not rows, so that it outlives migrations."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.events import Event
from rules.settings import Settings
from rules.state import Character, State
from rules.stored import Stored


@dataclass(frozen=True)
class Snapshot:
    # Raise this when a stored value changes its meaning, and teach `read` the older ones.
    format: Literal[1]
    now: int
    settings: Settings
    # None for someone who did not exist on this side of the change.
    characters: dict[str, Character | None]

    @classmethod
    def of(cls, state: State, ids: list[str]) -> "Snapshot":
        return cls(1, state.now, state.settings, {id: state.characters.get(id) for id in ids})

    @property
    def present(self) -> list[Character]:
        return [character for character in self.characters.values() if character]

    def laid_over(self, state: State) -> State:
        merged = (character for character in (state.characters | self.characters).values() if character)
        roster = {character.id: character for character in sorted(merged, key=lambda c: c.order)}
        retired = {id: name for id, name in state.retired_party.items() if id not in self.characters}
        return replace(state, now=self.now, settings=self.settings, characters=roster, retired_party=retired)


@dataclass(frozen=True)
class Unread:
    """Takes the place of any value, to pass over it quickly."""


@dataclass(frozen=True)
class Outline:
    characters: dict[str, Unread | None]


SNAPSHOT = Stored(Snapshot)
OUTLINE = Stored(Outline)
EVENTS = Stored(list[Event])


def touched(before: State, after: State) -> list[str]:
    ids = before.characters | after.characters
    return [id for id in ids if before.characters.get(id) is not after.characters.get(id)]


def write(snapshot: Snapshot) -> str:
    return SNAPSHOT.write(snapshot)


def read(text: str) -> Snapshot:
    return SNAPSHOT.read(text)


def ids_in(text: str) -> list[str]:
    """Returns the ids of a stored snapshot's characters, much more quickly than `read`."""
    return list(OUTLINE.read(text).characters)


def write_events(events: list[Event]) -> str:
    return EVENTS.write(events)


def read_events(text: str) -> list[Event]:
    return EVENTS.read(text)

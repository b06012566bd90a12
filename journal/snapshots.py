"""Snapshots of the characters whom a change touched. They hold the rules' values, so no migration affects them."""

import json
from dataclasses import dataclass
from typing import Annotated, Literal

from campaigns.models import Campaign
from rules import format_1
from rules.events import Event
from rules.ruleset import Ruleset
from rules.settings import Settings
from rules.sharing import Shared, read_lines, write_lines
from rules.state import Character, State
from rules.stored import Stored


@dataclass(frozen=True)
class Snapshot:
    """The clock, the ruleset, the settings and some of the characters, just before or just after a change."""

    now: int
    ruleset: Ruleset
    settings: Settings
    # None for someone who did not exist on this side of the change.
    characters: dict[str, Character | None]

    @classmethod
    def of(cls, state: State, ids: list[str]) -> "Snapshot":
        """Returns a snapshot of those characters in that state."""
        return cls(state.now, state.ruleset, state.settings, {id: state.characters.get(id) for id in ids})

    @property
    def existing(self) -> list[Character]:
        return [character for character in self.characters.values() if character]

    @property
    def open_wound_ids(self) -> list[str]:
        return [wound.id for character in self.existing for wound in character.wounds]

    def applied_to(self, state: State) -> State:
        """Returns the state with all that this snapshot holds in place of its own."""
        merged = (character for character in (state.characters | self.characters).values() if character)
        roster = {character.id: character for character in sorted(merged, key=lambda c: c.order)}
        retired = {id: name for id, name in state.retired_party.items() if id not in self.characters}
        return State(self.ruleset, self.settings, self.now, roster, retired, state.picked_tables)


@dataclass(frozen=True)
class StoredSnapshot:
    """A snapshot as it is stored, with its ruleset's id."""

    # Raise this when a stored value changes its meaning, and teach `read` the older ones.
    format: Literal[2]
    now: int
    ruleset: str
    settings: Annotated[Settings, Shared(Settings)]
    characters: dict[str, Character | None]


@dataclass(frozen=True)
class Ignored:
    """Accepts any JSON object, and reads none of it."""


@dataclass(frozen=True)
class Outline:
    """A snapshot of which only the characters' ids are read."""

    characters: dict[str, Ignored | None]


SNAPSHOT, OUTLINE, EVENTS = Stored(StoredSnapshot), Stored(Outline), Stored(list[Event])
read_events = EVENTS.read


def write(snapshot: Snapshot) -> str:
    stored = StoredSnapshot(2, snapshot.now, snapshot.ruleset.id, snapshot.settings, snapshot.characters)
    return write_lines(SNAPSHOT, stored)


def read(text: str, campaign: Campaign) -> Snapshot:
    """Returns one of the campaign's stored snapshots, in any format."""
    stored = _read_format_1(text) if text.startswith('{"format":1,') else read_lines(SNAPSHOT, text)
    return Snapshot(stored.now, campaign.ruleset_with(stored.ruleset), stored.settings, stored.characters)


def _read_format_1(text: str) -> StoredSnapshot:
    data = json.loads(text)
    characters = {id: each and format_1.character(each) for id, each in data["characters"].items()}
    return SNAPSHOT.load(data | {"format": 2, "ruleset": "", "characters": characters})


def touched(before: State, after: State) -> list[str]:
    """Returns the ids of the characters whom an action added, changed or mentioned."""
    ids = before.characters | after.characters
    return [id for id in ids if before.characters.get(id) is not after.characters.get(id)]


def ids_in(text: str) -> list[str]:
    """Returns the ids of a stored snapshot's characters, much more quickly than `read`."""
    return list(OUTLINE.read(text.partition("\n")[0]).characters)

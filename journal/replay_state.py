"""A campaign's state while a fix steps through its entries."""

from collections.abc import Iterable

from journal.snapshots import Snapshot
from rules.state import Character, State
from rules.state.copying import copy_with


class ReplayState:
    """The state at one point of a replay. The roster's ids are kept apart, so retired foes do not slow a step."""

    def __init__(self, state: State) -> None:
        self.start = state
        self.now, self.ruleset, self.settings = state.now, state.ruleset, state.settings
        self.characters = dict(state.characters)
        self.roster = {character.id for character in state.roster}
        self.retired_party = state.all_retired_party

    def get(self, id: str) -> Character | None:
        return self.characters.get(id)

    def state(self, also: Iterable[str] = ()) -> State:
        """Returns the state to play an entry on: the roster, and `also` those named."""
        ids = self.roster.union(id for id in also if id in self.characters)
        loaded = {c.id: c for c in sorted((self.characters[id] for id in ids), key=lambda c: c.order)}
        retired = {id: name for id, name in self.retired_party.items() if id not in loaded}
        return State(self.ruleset, self.settings, self.now, loaded, retired, self.start.picked_tables)

    def snapshot(self, ids: Iterable[str]) -> Snapshot:
        return Snapshot(self.now, self.ruleset, self.settings, {id: self.get(id) for id in ids})

    def agrees_on(self, id: str, other: "ReplayState") -> bool:
        """Returns whether the character is the same in both states."""
        mine, theirs = self.get(id), other.get(id)
        if mine is not theirs and mine != theirs:
            return False
        if theirs:
            # An object is quick to compare with itself next time.
            self.characters[id] = theirs
        return True

    def step(self, after: Snapshot) -> None:
        """Moves on to the state after an entry."""
        self.now, self.ruleset, self.settings = after.now, after.ruleset, after.settings
        for id, character in after.characters.items():
            self.roster.discard(id)
            self.retired_party.pop(id, None)
            if character is None:
                self.characters.pop(id, None)
                continue
            self.characters[id] = copy_with(character, past=()) if character.past else character
            if not character.retired:
                self.roster.add(id)
            elif character.kind == "party":
                self.retired_party[id] = character.name

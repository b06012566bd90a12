"""A campaign's state while a fix steps through its entries."""

from collections.abc import Iterable
from dataclasses import replace

from journal.snapshots import Snapshot
from rules.state import Character, State


class RunningState:
    """Keeps the retired apart, so that a step costs no more for every foe that was ever cleared."""

    def __init__(self, state: State) -> None:
        self.start = state
        self.now, self.settings = state.now, state.settings
        self.characters = dict(state.characters)
        self.roster = {character.id for character in state.roster}
        self.retired_party = state.all_retired_party

    def get(self, id: str) -> Character | None:
        return self.characters.get(id)

    def state(self, also: Iterable[str] = ()) -> State:
        """Returns the state as the store would load it: the roster, and `also` those named."""
        ids = self.roster.union(id for id in also if id in self.characters)
        loaded = {c.id: c for c in sorted((self.characters[id] for id in ids), key=lambda c: c.order)}
        retired = {id: name for id, name in self.retired_party.items() if id not in loaded}
        return replace(
            self.start, now=self.now, settings=self.settings, characters=loaded, retired_party=retired
        )

    def snapshot(self, ids: Iterable[str]) -> Snapshot:
        return Snapshot(1, self.now, self.settings, {id: self.get(id) for id in ids})

    def is_same(self, id: str, other: "RunningState") -> bool:
        """Compares a character. It takes over the other's equal wounds, which makes the next comparison quick."""
        mine, theirs = self.get(id), other.get(id)
        if mine and theirs and mine is not theirs:
            equal = {wound.id: wound for wound in theirs.wounds if wound in mine.wounds}
            mine = replace(mine, wounds=[equal.get(wound.id, wound) for wound in mine.wounds])
            self.characters[id] = theirs if mine == theirs else mine
        return mine == theirs

    def step(self, after: Snapshot) -> None:
        """Moves on to how an entry left things."""
        self.now, self.settings = after.now, after.settings
        for id, character in after.characters.items():
            self.roster.discard(id)
            self.retired_party.pop(id, None)
            if character is None:
                self.characters.pop(id, None)
                continue
            self.characters[id] = replace(character, past=()) if character.past else character
            if not character.retired:
                self.roster.add(id)
            elif character.kind == "party":
                self.retired_party[id] = character.name

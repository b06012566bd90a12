"""The whole state: the ruleset, the settings, the time and the characters."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from rules.ruleset import Ruleset
from rules.settings import Settings
from rules.state.character import Character
from rules.tables.table_set import TableSet
from rules.time import day_of


@dataclass(slots=True)
class State:
    ruleset: Ruleset
    settings: Settings
    now: int = 0
    # By id, in roster order.
    characters: dict[str, Character] = field(default_factory=dict)
    # By id, the names of retired party members who are not in `characters`. A care plan may still name one.
    retired_party: dict[str, str] = field(default_factory=dict)
    # Returns the tables that the campaign has picked. It is not called unless a table is needed.
    picked_tables: Callable[[], TableSet] = field(default=lambda: TableSet(()), compare=False, repr=False)

    @property
    def table_set(self) -> TableSet:
        """The campaign's picks, and its ruleset's own tables."""
        return self.picked_tables().with_own(self.ruleset.tables)

    @property
    def day(self) -> int:
        return day_of(self.now)

    @property
    def roster(self) -> list[Character]:
        """Everyone who is not retired, including the dead."""
        return [character for character in self.characters.values() if not character.retired]

    @property
    def living(self) -> list[Character]:
        """Everyone who is neither dead nor retired."""
        return [character for character in self.characters.values() if character.in_play]

    @property
    def party(self) -> list[Character]:
        """The party members who are neither dead nor retired."""
        return [character for character in self.living if character.kind == "party"]

    @property
    def active_party(self) -> list[Character]:
        """The party members who fight, rest and travel together: `party` without the benched."""
        return [character for character in self.party if not character.benched]

    @property
    def all_retired_party(self) -> dict[str, str]:
        """By id, the name of every retired party member, loaded or not."""
        loaded = {c.id: c.name for c in self.characters.values() if c.retired and c.kind == "party"}
        return self.retired_party | loaded

    def has_rules_for(self, character: Character) -> bool:
        """Returns whether any rule could run for the character. If not, only timers and procedures change them."""
        return bool(self.ruleset.own_rules) or any(wound.rules for wound in character.wounds)

    def without_history(self) -> Self:
        """Returns the state as the store would load it: no retired characters, and no past wounds."""
        kept = (replace(c, past=()) if c.past else c for c in self.roster)
        return replace(self, characters={c.id: c for c in kept}, retired_party=self.all_retired_party)

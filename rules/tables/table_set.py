"""The tables that a campaign can roll on."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Self

from rules.errors import Refused
from rules.tables import builtin
from rules.tables.table import Role, Table


@dataclass(frozen=True)
class LazyTable:
    """A stored table whose rows are read only when they are needed."""

    name: str
    role: str
    features: frozenset[str]
    read: Callable[[], Table]


@dataclass(frozen=True)
class PublishedTable:
    """One published version of a table. It never changes.

    `table` may have to read it, so use the other properties when going through many.
    """

    key: str
    number: int
    content: Table | LazyTable = field(compare=False)

    @property
    def table(self) -> Table:
        return self.content.read() if isinstance(self.content, LazyTable) else self.content

    @property
    def name(self) -> str:
        return self.content.name

    @property
    def role(self) -> str:
        return self.content.role

    @property
    def features(self) -> frozenset[str]:
        return self.content.features


# The version number of a table that is part of a ruleset, and changes with that.
OF_THE_RULESET = 0
# The roles that one table fills for a whole campaign. Each is also the key of its built-in.
USUAL_ROLES = ("injury", "location")


@dataclass(frozen=True)
class TableSet:
    # The campaign's picks in order, and the other tables that those lead to.
    picked: tuple[PublishedTable, ...]
    linked: tuple[PublishedTable, ...] = ()
    # For playing an entry again: what each look-up found the first time, or only the key of a ruleset's table.
    pinned: Mapping[str, PublishedTable | str] = field(default_factory=dict)
    # The ruleset's own tables.
    own: tuple[PublishedTable, ...] = ()
    # The keys of the ruleset's tables that the GM has put out of play, and of any table chosen for everyone.
    out_of_play: frozenset[str] = frozenset()
    for_everyone: tuple[str, ...] = ()

    def with_own(self, own: tuple[PublishedTable, ...]) -> Self:
        """Returns the set with `own` as the ruleset's tables."""
        return self if own is self.own else replace(self, own=own)

    @cached_property
    def replacements(self) -> dict[str, PublishedTable]:
        """The picks that replace a ruleset's table by having its name, by the key of the replaced table."""
        by_name = {each.name.casefold(): each for each in reversed(self.picked)} if self.own else {}
        return {own.key: by_name[name] for own in self.own if (name := own.name.casefold()) in by_name}

    @cached_property
    def in_play(self) -> tuple[PublishedTable, ...]:
        """The picks, and then the ruleset's tables that are neither replaced nor put out of play."""
        left_out = self.out_of_play.union(self.replacements)
        return (*self.picked, *(each for each in self.own if each.key not in left_out))

    def with_role(self, role: Role) -> list[PublishedTable]:
        return [each for each in self.in_play if each.role == role]

    @cached_property
    def features(self) -> frozenset[str]:
        """The `Table.features` of all the tables in play together."""
        return frozenset(feature for each in self.in_play for feature in each.features)

    def find(self, wanted: str) -> PublishedTable:
        """Returns the table with that key, or else that name. "injury" and "location" mean that role's usual table."""
        pinned = self.pinned.get(wanted)
        if isinstance(pinned, PublishedTable):
            return pinned
        by_pin = (each for each in self.own if each.key == pinned)
        if found := next(by_pin, None) or self._usual_for(wanted) or self._look_up(wanted):
            return found
        if wanted in builtin.KEYS:
            return builtin_published_table(wanted)
        raise Refused(f"This campaign has no table “{wanted}”.", field="table")

    def has(self, wanted: str) -> bool:
        """Returns whether a rule or a row that names that table can roll on it."""
        return wanted in builtin.KEYS or bool(self._look_up(wanted))

    def _look_up(self, wanted: str) -> PublishedTable | None:
        return self._by_key.get(wanted) or self._by_name.get(wanted.casefold())

    @cached_property
    def _by_key(self) -> dict[str, PublishedTable]:
        """Every table that can be rolled on, by key. A replaced table's key gives a replacement of the same role."""
        found = {each.key: each for each in reversed((*self.picked, *self.own, *self.linked))}
        return found | {key: each for key, each in self.replacements.items() if each.role == found[key].role}

    @cached_property
    def _by_name(self) -> dict[str, PublishedTable]:
        """Every table that can be rolled on, by case-folded name, including a ruleset's that are out of play."""
        return {each.name.casefold(): each for each in reversed((*self.picked, *self.own, *self.linked))}

    def _usual_for(self, role: str) -> PublishedTable | None:
        """Returns the table in play that the GM chose for everyone, or else the ruleset's, or else the first."""
        if role not in USUAL_ROLES:
            return None
        keys = chain(self.for_everyone, (each.key for each in self.own))
        preferred = (self._by_key[key] for key in keys if key in self._by_key)
        in_play = [each for each in self.in_play if each.role == role]
        return next(chain((each for each in preferred if each in in_play), in_play), None)


def is_of_a_ruleset(key: str) -> bool:
    """Returns whether that is the key of a ruleset's table, as `rules.rulesets.tables.key_for` makes them."""
    return bool(re.fullmatch("r[0-9a-f]{11}", key))


def builtin_published_table(key: str, number: int | None = None) -> PublishedTable:
    """Returns that version of a built-in table, or the newest."""
    number = number or builtin.NEWEST[key]
    return PublishedTable(key, number, builtin.table(key, number))

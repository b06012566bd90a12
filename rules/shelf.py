"""The tables that a campaign can roll on."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules import builtin
from rules.errors import Refused
from rules.tables import Role, Table


@dataclass(frozen=True)
class Edition:
    """One published version of a table. It never changes."""

    key: str
    number: int
    table: Table


@dataclass(frozen=True)
class Shelf:
    # The campaign's picks in order, and the other tables that those lead to.
    picked: tuple[Edition, ...]
    linked: tuple[Edition, ...] = ()
    # For playing an entry again: what each look-up found the first time.
    pinned: Mapping[str, Edition] = field(default_factory=dict)

    def with_role(self, role: Role) -> list[Edition]:
        return [edition for edition in self.picked if edition.table.role == role]

    def find(self, wanted: str) -> Edition:
        """By key, then by name. `injury` and `location` mean the campaign's first pick for that role."""
        if wanted in self.pinned:
            return self.pinned[wanted]
        editions = self.picked + self.linked
        found = [e for e in self.picked if e.table.role == wanted and wanted in builtin.KEYS]
        found += [e for e in editions if e.key == wanted]
        found += [e for e in editions if e.table.name.casefold() == wanted.casefold()]
        if found:
            return found[0]
        if wanted in builtin.KEYS:
            return builtin_edition(wanted)
        raise Refused(f"This campaign has no table “{wanted}”.", field="table")


def builtin_edition(key: str, number: int | None = None) -> Edition:
    """That version of a built-in table, or the newest."""
    number = number or builtin.NEWEST[key]
    return Edition(key, number, builtin.table(key, number))

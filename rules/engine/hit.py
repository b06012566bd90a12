"""A hit, a roll on a table, and what a change comes from: the facts that rules pass along."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.state import Character


class Origin(NamedTuple):
    """The wound that a change comes from, if any, and whether the change is hidden from players."""

    wound: str | None = None
    hidden: bool = False

    @property
    def facts(self) -> dict[str, Any]:
        """The fields that tie an event to this origin, so that it is hidden and revealed with the origin's wound."""
        return {"wound": self.wound, "secret": self.hidden and not self.wound, "was_hidden": self.hidden}


VISIBLE = Origin()


@dataclass
class TableRoll:
    """What is known of a roll on a table, before any dice."""

    character: Character
    modifier: int = 0
    # A location that the GM picked, or the face of a melee die to look up, instead of a roll for location.
    location: str | None = None
    location_face: int | None = None
    name: str | None = None
    hidden: bool = False
    # Who or what deals any wound that it gives.
    cause: str | None = None
    # A total to look up, instead of the first roll.
    total: int | None = None
    # True if a rule calls for it, and not the GM.
    by_rule: bool = False
    # The working of any dice behind `modifier` or `total`.
    working: tuple[str, ...] = ()


@dataclass
class Hit:
    """What the GM has said about a hit, and once it is taken, what it has cost."""

    # For the tables that it leads to.
    roll: TableRoll
    amount: int = 0
    # None if the ruleset has no track for hits.
    track: str | None = None
    chart: str | None = None
    tags: tuple[str, ...] = ()
    no_wound: bool = False
    # By track.
    lost: dict[str, int] = field(default_factory=dict)
    overkill: int = 0

    @property
    def character(self) -> Character:
        return self.roll.character

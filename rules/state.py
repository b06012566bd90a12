"""A campaign as the rules see it.

`rules.game.apply` changes only its own copies of these, so a state that it has been given or has returned
stays as it is, and can be kept and shared.
"""

from dataclasses import dataclass, field, fields, replace
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field

from rules.effects import Effect
from rules.locations import Handedness
from rules.settings import Settings, System
from rules.sharing import shared
from rules.tables.table import Grade, Row, WoundKind
from rules.time import day_of
from rules.values import Name, Value

Side = Literal["party", "foe"]
Rest = Literal["none", "sleep", "full"]
Bonus = Annotated[int, Field(ge=-99, le=99)]
SharedKind = Annotated[WoundKind, shared(WoundKind)]
SharedRow = Annotated[Row, shared(Row)]
Copied = TypeVar("Copied", bound="CareRecord | Wound | Character")


def _copy(value: Copied) -> Copied:
    """Returns a shallow copy. Every action copies the whole roster, and `copy.copy` takes five times as long."""
    cls: Any = type(value)
    copied: Copied = cls(*_getter_of_fields(cls)(value))
    return copied


@cache
def _getter_of_fields(cls: Any) -> "attrgetter[Any]":
    return attrgetter(*(each.name for each in fields(cls)))


class Care(Value):
    """How a character is looked after, until the GM changes it."""

    carer: Name | None = Field(None, description="Leave empty for nobody.")
    skill: Bonus = Field(0, title="Carer’s skill")
    bed_rest: bool = False
    expert: bool = Field(False, title="Expert doctor")
    medicine: bool = Field(False, title="Fine medicine")

    def without_carer(self) -> "Care":
        """Bed rest and medicine need no carer; skill and expertise do."""
        return Care(bed_rest=self.bed_rest, medicine=self.medicine)


@dataclass(slots=True)
class CareRecord:
    """The nights of a wound that needs care."""

    nights: int = 0
    untended_run: int = 0
    lapsed: bool = False
    # The last carer's skill; None if there has never been one.
    skill: int | None = None
    bed_rest: int = 0
    expert: int = 0
    medicine: int = 0


@dataclass(frozen=True, slots=True)
class FirstAid:
    """A healer's pressure on a wound, or treatment of it."""

    healer: str
    since: int


@dataclass(slots=True)
class Wound:
    id: str
    # Its place among the character's wounds; see `EntryRef`.
    order: int
    name: str
    # A copy from the table, fitted to the wound's place, and of each row that it can become.
    kind: SharedKind
    taken_at: int
    # When it took its present kind.
    since: int
    becomes: tuple[SharedRow, ...] = ()
    # Its kind as written: before it was fitted to its place, and with its last timer. None if that is `kind`.
    unfitted: SharedKind | None = None
    text: str = ""
    location: str | None = None
    renamed: bool = False
    hidden: bool = False
    treated: bool = False
    stanched: bool = False
    pushed: bool = False
    pressure: FirstAid | None = None
    treatment: FirstAid | None = None
    due_at: int | None = None
    record: CareRecord = field(default_factory=CareRecord)
    # Runs of nights with a carer, as the days on which each run began and ended.
    tended: tuple[tuple[int, int], ...] = ()
    # Constitution lost to its shock, so that hiding the wound can hide that too.
    con_drained: int = 0
    ended: Literal["healed", "removed"] | None = None
    ended_at: int | None = None

    @property
    def effects(self) -> tuple[Effect, ...]:
        """What it does now."""
        if self.pushed:
            return ()
        effects = self.kind.until_healed if self.treated else self.kind.until_treated + self.kind.until_healed
        return tuple(e for e in effects if e.kind != "bleeding") if self.stanched else effects

    @property
    def first_aid(self) -> list[FirstAid]:
        """The pressure and the treatment that it is getting, if any."""
        return [aid for aid in (self.pressure, self.treatment) if aid]

    @property
    def needs_care(self) -> bool:
        return bool(self.kind.healing.care) or self.kind.healing.stalls

    @property
    def heals_weekly(self) -> bool:
        return self.kind.healing.by == "weekly"

    @property
    def if_pushed(self) -> Row | None:
        """The row that it becomes if a push fails. None if it cannot be pushed through."""
        return self._row_called(self.kind.pushed)

    @property
    def if_survived(self) -> Row | None:
        """The row that it becomes if the character survives it. None unless it is mortal."""
        return self._row_called(self.kind.survived)

    def _row_called(self, name: str | None) -> Row | None:
        return next((row for row in self.becomes if name and row.name.casefold() == name.casefold()), None)

    def copy(self) -> Self:
        wound = _copy(self)
        wound.record = _copy(self.record)
        return wound


def id_of(wound: Wound | None) -> str | None:
    return wound.id if wound else None


@dataclass(frozen=True, slots=True)
class Lasting:
    """What a healed wound has left behind."""

    id: str
    order: int
    name: str
    grade: Grade
    since: int
    location: str | None = None
    text: str = ""
    effects: tuple[Effect, ...] = ()
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class AppliedCondition:
    """A condition that was given to a character, and does not follow from their wounds or numbers."""

    name: str
    since: int
    # True if it ends with the fight, or on the next morning.
    passing: bool = False
    wound: str | None = None
    # True if a hidden roll gave it and made no wound. Otherwise it is hidden whenever its wound is.
    hidden: bool = False


@dataclass(slots=True)
class Character:
    id: str
    order: int
    name: str
    kind: Side = "party"
    minor: bool = False
    handedness: Handedness = "right"
    location_table: str | None = None
    # Hit points are None in a system without them.
    max_hp: int | None = None
    hp: int | None = None
    con: int = 10
    con_damage: int = 0
    # How much of that came from hidden wounds that have since ended.
    con_unseen: int = 0
    fort: int = 0
    heal: int = 0
    level: int = 1
    # The levels that rest can remove. Wounds may add more.
    fatigue: int = 0
    # How many of those came from hidden rolls.
    fatigue_unseen: int = 0
    dead: bool = False
    retired: bool = False
    # When time stopped for a dead or retired character.
    stopped_at: int | None = None
    recovery_at: int | None = None
    care: Care = field(default_factory=Care)
    # True if downtime would have ended that care, but for a hidden wound.
    care_unseen: bool = False
    # Only what the downtime form offers next time: each advance says for itself how its nights are spent.
    downtime_rest: Rest | None = None
    marks: tuple[AppliedCondition, ...] = ()
    # Conditions that the GM has cleared although their cause is still there.
    cleared: tuple[str, ...] = ()
    wounds: list[Wound] = field(default_factory=list)
    lasting: tuple[Lasting, ...] = ()
    # Wounds that have ended since this value was loaded. Older history stays in the store.
    past: tuple[Wound, ...] = ()

    @property
    def in_play(self) -> bool:
        return not (self.dead or self.retired)

    @property
    def injuries(self) -> list[Wound | Lasting]:
        return [*self.wounds, *self.past, *self.lasting]

    @property
    def con_damage_seen(self) -> int:
        """The Constitution damage that no hidden wound caused."""
        drained = self.con_unseen + sum(wound.con_drained for wound in self.wounds if wound.hidden)
        return max(0, self.con_damage - drained)

    @property
    def fatigue_seen(self) -> int:
        """The levels of `fatigue` that no hidden roll caused."""
        return max(0, self.fatigue - self.fatigue_unseen)

    def hides(self, mark: AppliedCondition) -> bool:
        """Returns whether the mark is hidden. Only a hidden wound's marks still name it once it has ended."""
        shown = (wound.id for wound in self.wounds if not wound.hidden)
        return mark.hidden or (mark.wound is not None and mark.wound not in shown)

    def copy(self) -> Self:
        character = _copy(self)
        character.wounds = [wound.copy() for wound in self.wounds]
        return character


@dataclass(slots=True)
class State:
    system: System
    settings: Settings
    now: int = 0
    # By id, in roster order.
    characters: dict[str, Character] = field(default_factory=dict)
    # By id, the names of retired party members who are not in `characters`. A care plan may still name one.
    retired_party: dict[str, str] = field(default_factory=dict)

    @property
    def day(self) -> int:
        return day_of(self.now)

    @property
    def roster(self) -> list[Character]:
        return [character for character in self.characters.values() if not character.retired]

    @property
    def living(self) -> list[Character]:
        return [character for character in self.characters.values() if character.in_play]

    @property
    def party(self) -> list[Character]:
        return [character for character in self.living if character.kind == "party"]

    @property
    def all_retired_party(self) -> dict[str, str]:
        """By id, the name of every retired party member, loaded or not."""
        loaded = {c.id: c.name for c in self.characters.values() if c.retired and c.kind == "party"}
        return self.retired_party | loaded

    def without_history(self) -> Self:
        """As the store would load it: no retired characters, and no past wounds."""
        kept = (replace(c, past=()) if c.past else c for c in self.roster)
        return replace(self, characters={c.id: c for c in kept}, retired_party=self.all_retired_party)

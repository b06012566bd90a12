"""A campaign as the rules see it.

`rules.game.apply` changes only its own copies of these, so a state that it has been given or has returned
stays as it is, and can be kept and shared. The fields' bounds are checked whenever a value is read from
storage or from a file, and not while the rules work on it.
"""

from dataclasses import dataclass, field, fields, replace
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field

from rules.effects import Effect
from rules.fatigue import MAX_FATIGUE
from rules.locations import Handedness
from rules.settings import Settings, System
from rules.stored import shared
from rules.tables.table import Grade, Row, WoundKind
from rules.time import ROUND, day_of
from rules.values import MAX_NAME, MAX_NOTE, MAX_OPEN_WOUNDS, MAX_POINTS, MAX_ROWS, Name, Value

Side = Literal["party", "foe"]
Rest = Literal["none", "sleep", "full"]
Bonus = Annotated[int, Field(ge=-99, le=99)]
Score = Annotated[int, Field(ge=1, le=999)]
Points = Annotated[int, Field(ge=1, le=MAX_POINTS)]
FatigueLevel = Annotated[int, Field(ge=0, le=MAX_FATIGUE)]
Tally = Annotated[int, Field(ge=0, le=10**9)]
DayNumber = Annotated[int, Field(ge=1, le=10**10)]
Second = Annotated[int, Field(ge=0, le=10**15, multiple_of=ROUND)]
Id = Annotated[str, Field(pattern="^[0-9a-f]{12}$")]
# Unlike `Name` and `Note`, these also fit text that the rules have put together. Postgres cannot store a NUL.
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]
InjuryName = Annotated[Text, Field(min_length=1, max_length=MAX_NAME)]
Description = Annotated[Text, Field(max_length=MAX_NOTE)]
Phrase = Annotated[Description, Field(min_length=1)]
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
        """Returns the plan with only bed rest and medicine, which need no carer."""
        return Care(bed_rest=self.bed_rest, medicine=self.medicine)


@dataclass(slots=True)
class CareRecord:
    """Counts of the nights that a wound has had, and of the care on them."""

    nights: Tally = 0
    untended_run: Tally = 0
    lapsed: bool = False
    # The last carer's skill; None if there has never been one.
    skill: Bonus | None = None
    bed_rest: Tally = 0
    expert: Tally = 0
    medicine: Tally = 0


@dataclass(frozen=True, slots=True)
class FirstAid:
    """A healer's pressure on a wound, or treatment of it."""

    healer: str
    since: Second


@dataclass(slots=True)
class Wound:
    id: Id
    # Sorts the character's wounds; see `EntryRef`.
    order: int
    name: InjuryName
    # A copy from the table, fitted to the wound's location, and of each row that it can become.
    kind: SharedKind
    taken_at: Second
    # When it took its present kind.
    since: Second
    becomes: Annotated[tuple[SharedRow, ...], Field(max_length=MAX_ROWS)] = ()
    # Its kind as written: before it was fitted to its location, and with its last timer. None if that is `kind`.
    unfitted: SharedKind | None = None
    text: Description = ""
    location: Phrase | None = None
    renamed: bool = False
    hidden: bool = False
    treated: bool = False
    stanched: bool = False
    pushed: bool = False
    pressure: FirstAid | None = None
    treatment: FirstAid | None = None
    due_at: Second | None = None
    record: CareRecord = field(default_factory=CareRecord)
    # Runs of nights with a carer, as the days on which each run began and ended.
    tended: tuple[tuple[DayNumber, DayNumber], ...] = ()
    # Constitution lost to its shock, so that hiding the wound can hide that too.
    con_drained: Tally = 0
    ended: Literal["healed", "removed"] | None = None
    ended_at: Second | None = None

    @property
    def effects(self) -> tuple[Effect, ...]:
        """The effects that it has now."""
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
        """Returns the row of that name among those that the wound can become."""
        return next((row for row in self.becomes if name and row.name.casefold() == name.casefold()), None)

    def copy(self) -> Self:
        wound = _copy(self)
        wound.record = _copy(self.record)
        return wound


def id_of(wound: Wound | None) -> str | None:
    return wound.id if wound else None


@dataclass(frozen=True, slots=True)
class Lasting:
    """A lasting effect, usually left by a healed wound."""

    # One that a wound left has that wound's id, and an "s".
    id: Annotated[str, Field(pattern="^[0-9a-f]{12}s?$")]
    order: int
    name: InjuryName
    grade: Grade
    since: Second
    location: Phrase | None = None
    text: Description = ""
    effects: tuple[Effect, ...] = ()
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class AppliedCondition:
    """A condition that was given to a character, and does not follow from their wounds or numbers."""

    name: Phrase
    since: Second
    # True if it ends with the fight, or on the next morning.
    passing: bool = False
    wound: Id | None = None
    # True if a hidden roll gave it and made no wound. Otherwise it is hidden whenever its wound is.
    hidden: bool = False


@dataclass(slots=True)
class Character:
    id: Id
    order: int
    name: Name
    kind: Side = "party"
    minor: bool = False
    handedness: Handedness = "right"
    location_table: str | None = None
    # Hit points are None in a system without them.
    max_hp: Points | None = None
    hp: Annotated[int, Field(ge=-(10**9), le=MAX_POINTS)] | None = None
    con: Score = 10
    con_damage: Annotated[int, Field(ge=0, le=2 * MAX_POINTS)] = 0
    # How much of that came from hidden wounds that have since ended.
    con_unseen: Tally = 0
    fort: Bonus = 0
    heal: Bonus = 0
    level: Score = 1
    # The levels that rest can remove. Wounds may add more.
    fatigue: FatigueLevel = 0
    # How many of those came from hidden rolls.
    fatigue_unseen: FatigueLevel = 0
    dead: bool = False
    retired: bool = False
    # When time stopped for a dead or retired character.
    stopped_at: Second | None = None
    recovery_at: Second | None = None
    care: Care = field(default_factory=Care)
    # True if downtime would have ended that care, but for a hidden wound.
    care_unseen: bool = False
    # Only what the downtime form offers next time: each advance says for itself how its nights are spent.
    downtime_rest: Rest | None = None
    marks: tuple[AppliedCondition, ...] = ()
    # Conditions that the GM has cleared although their cause is still there.
    cleared: tuple[Phrase, ...] = ()
    wounds: Annotated[list[Wound], Field(max_length=MAX_OPEN_WOUNDS)] = field(default_factory=list)
    lasting: tuple[Lasting, ...] = ()
    # Wounds that have ended since this value was loaded. Older history stays in the store.
    past: tuple[Wound, ...] = ()

    @property
    def in_play(self) -> bool:
        return not (self.dead or self.retired)

    @property
    def injuries(self) -> list[Wound | Lasting]:
        """Their open wounds, past wounds and lasting effects."""
        return [*self.wounds, *self.past, *self.lasting]

    @property
    def visible_con_damage(self) -> int:
        """The Constitution damage that no hidden wound caused."""
        drained = self.con_unseen + sum(wound.con_drained for wound in self.wounds if wound.hidden)
        return max(0, self.con_damage - drained)

    @property
    def visible_fatigue(self) -> int:
        """The levels of `fatigue` that no hidden roll caused."""
        return max(0, self.fatigue - self.fatigue_unseen)

    def hides(self, applied: AppliedCondition) -> bool:
        """Returns whether the condition is hidden. Only a hidden wound's conditions still name it once it ends."""
        visible = (wound.id for wound in self.wounds if not wound.hidden)
        return applied.hidden or (applied.wound is not None and applied.wound not in visible)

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
    def all_retired_party(self) -> dict[str, str]:
        """By id, the name of every retired party member, loaded or not."""
        loaded = {c.id: c.name for c in self.characters.values() if c.retired and c.kind == "party"}
        return self.retired_party | loaded

    def without_history(self) -> Self:
        """Returns the state as the store would load it: no retired characters, and no past wounds."""
        kept = (replace(c, past=()) if c.past else c for c in self.roster)
        return replace(self, characters={c.id: c for c in kept}, retired_party=self.all_retired_party)

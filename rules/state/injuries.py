"""A wound, with its first aid and its record of care, and a lasting effect."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.effects import Effect, SourcedEffect
from rules.notation.rule_list import NO_RULES, Rules
from rules.sharing import Shared
from rules.state.copying import shallow_copy
from rules.state.fields import (
    Amounts,
    Bonus,
    DayNumber,
    Description,
    Id,
    InjuryName,
    PastSecond,
    Phrase,
    Second,
    SharedKind,
    SharedRow,
    Tally,
)
from rules.state.progress import ProgressByRule, copy_progress
from rules.tables.table import Grade, Row
from rules.values import MAX_ROWS

# A lasting effect that a wound has left has that wound's id, and then this.
LASTING_ID_SUFFIX = "s"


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
    taken_at: PastSecond
    # When it took its present kind.
    since: PastSecond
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
    # What a procedure has added to each track on its account, so that hiding the wound can hide that too.
    drained: Amounts = field(default_factory=dict)
    ended: Literal["healed", "removed"] | None = None
    ended_at: PastSecond | None = None
    # A copy of its row's rules.
    rules: Rules = NO_RULES
    progress: ProgressByRule = field(default_factory=dict)
    # Who or what dealt it.
    cause: InjuryName | None = None

    @property
    def is_treatable(self) -> bool:
        """True if the wound can need treatment: it has a DC, effects until treated, or a rule about treatment."""
        return bool(self.kind.dc or self.kind.until_treated or any(r.is_about_treatment for r in self.rules))

    @property
    def is_permanent(self) -> bool:
        """True if it never heals and is past all change: it needs no treatment, and has no cure or deadline."""
        may_change = any(
            rule.ends_wound or (rule.span and not rule.is_about_treatment) for rule in self.rules
        )
        return self.kind.healing.by == "never" and self.treated and not (self.kind.survived or may_change)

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
        """True if a carer matters to the wound: it has a care check, or stalls without one."""
        return bool(self.kind.healing.care) or self.kind.healing.stalls

    @property
    def heals_weekly(self) -> bool:
        return self.kind.healing.by == "weekly"

    @property
    def if_pushed(self) -> Row | None:
        """The row that it becomes if a push fails. None if it cannot be pushed through."""
        return self.row_called(self.kind.pushed)

    @property
    def if_survived(self) -> Row | None:
        """The row that it becomes if the character survives it. None unless it is mortal."""
        return self.row_called(self.kind.survived)

    def row_called(self, name: str | None) -> Row | None:
        """Returns the row of that name among those that the wound can become."""
        return next((row for row in self.becomes if name and row.name.casefold() == name.casefold()), None)

    def copy(self) -> Self:
        wound = shallow_copy(self)
        wound.record, wound.progress = shallow_copy(self.record), copy_progress(self.progress)
        return wound


def id_of(wound: Wound | None) -> str | None:
    return wound.id if wound else None


@dataclass(frozen=True)
class Lasting:
    """A lasting effect, usually left by a healed wound."""

    id: Annotated[str, Field(pattern=f"^[0-9a-f]{{12}}{LASTING_ID_SUFFIX}?$")]
    order: int
    name: InjuryName
    grade: Grade
    since: PastSecond
    location: Phrase | None = None
    text: Description = ""
    effects: tuple[Effect, ...] = ()
    hidden: bool = False
    # Who or what dealt it, or the wound that left it.
    cause: InjuryName | None = None

    @cached_property
    def sourced_effects(self) -> tuple[SourcedEffect, ...]:
        """Its effects, with itself as their source. Every status lists them, and lasting effects pile up."""
        return tuple(SourcedEffect(effect, self.name, self.id) for effect in self.effects)


SharedLasting = Annotated[Lasting, Shared(Lasting)]

"""Wound tables. The built-in systems are data files in this same form."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from rules import effects
from rules.dice import formula
from rules.dice.formula import DiceTotal
from rules.effects import Effect, Effects
from rules.locations import Limb, Location
from rules.notation.rule_list import NO_RULES, Rules
from rules.notation.steps import Become
from rules.tables.ranges import closed
from rules.time import SHORT_UNITS, Unit
from rules.values import MAX_ROWS, Label, Name, Note, Value
from rules.words import count_of

Severity = Literal["light", "medium", "heavy", "mortal"]
Grade = Literal["susceptible", "light", "severe"]
# What a table is for: a damage type, the injury check, hit locations, or only rolling on by hand.
Role = Literal["chart", "injury", "location", "other"]

# As a row's `then`, this means whichever location table the character has.
LOCATION = "location"

DiceText = Annotated[str, AfterValidator(lambda text: formula.parse(text).text)]
DC = Annotated[int, Field(ge=1, le=999)]
ImmediateEffects = Annotated[Effects, AfterValidator(lambda e: effects.only(effects.AT_ONCE, e, "at once"))]
WoundEffects = Annotated[
    Effects, AfterValidator(lambda e: effects.only(effects.WHILE_OPEN, e, "of an open wound"))
]
LastingEffects = Annotated[Effects, AfterValidator(lambda e: effects.only(effects.LASTING, e, "that lasts"))]


class CareBand(Value):
    """The grade of lasting effect that a care check of `at_least` or more leaves, up to the next band."""

    at_least: DiceTotal
    leaves: Grade | None = None


class Healing(Value):
    # "unsure" plays as "gm" does. It marks an imported row whose words did not say how it heals.
    by: Literal["weekly", "time", "never", "gm", "unsure"] = "never"
    # A timed wound's duration: a formula or a plain number, in `unit`.
    dice: DiceText | None = None
    unit: Unit = "day"
    care: tuple[CareBand, ...] = Field((), max_length=20)
    stalls: bool = False

    @model_validator(mode="after")
    def timed_parts_agree(self) -> Self:
        if (self.by == "time") != (self.dice is not None):
            raise ValueError("A wound has a duration if, and only if, it heals with time.")
        if self.by != "time" and (self.care or self.stalls):
            raise ValueError("Only a wound that heals with time can have a care check, or stall.")
        return self

    @property
    def ends_on_a_morning(self) -> bool:
        return self.unit not in SHORT_UNITS

    @property
    def waits_for_the_gm(self) -> bool:
        return self.by in ("gm", "unsure")

    def __str__(self) -> str:
        if self.dice is None:
            return {"weekly": "weekly recovery", "gm": "when the GM says"}.get(self.by, self.by)
        return count_of(int(self.dice), self.unit) if self.dice.isdigit() else f"{self.dice} {self.unit}s"


class WoundKind(Value):
    """The wound that a row makes."""

    severity: Severity | None = None
    dc: DC | None = None
    until_treated: WoundEffects = ()
    until_healed: WoundEffects = ()
    healing: Healing = Healing()
    # The lasting effect left with no care check, or with one below every band; and what each grade does.
    leaves: Grade | None = None
    lasting: dict[Grade, LastingEffects] = {}
    # The names of the rows, in the same table, whose wound this one becomes.
    pushed: Name | None = None
    survived: Name | None = None

    @model_validator(mode="after")
    def has_a_dc_to_roll_against(self) -> Self:
        if self.dc is None and self.healing.by == "weekly":
            raise ValueError("Weekly recovery needs a DC to roll against.")
        return self

    @property
    def usually_leaves(self) -> Grade | None:
        """The grade of lasting effect that it leaves after the best care."""
        return self.left_by(max((band.at_least for band in self.healing.care), default=None))

    def left_by(self, care_total: int | None) -> Grade | None:
        """Returns the grade of lasting effect that a care check with that total leaves. Pass None for no check."""
        reached = [b for b in self.healing.care if care_total is not None and care_total >= b.at_least]
        return max(reached, key=lambda band: band.at_least).leaves if reached else self.leaves


class NameIdea(Value):
    """A name to offer the GM for a wound from this row."""

    name: Name
    limb: Limb | None = None
    location: Location | None = None


class Row(Value):
    """One row of a table. `low` or `high` is None at an open end. `then` names another table to roll on."""

    low: DiceTotal | None = None
    high: DiceTotal | None = None
    # True if it has no range, and is never rolled. A wound can still become it.
    stage: bool = False
    name: Label = ""
    text: Note = ""
    at_once: ImmediateEffects = ()
    wound: WoundKind | None = None
    location: Location | None = None
    then: Name | None = None
    name_ideas: tuple[NameIdea, ...] = Field((), max_length=50)
    rules: Rules = NO_RULES

    @model_validator(mode="after")
    def has_the_wound_that_it_needs(self) -> Self:
        if self.stage and not (self.name and self.wound and self.low is self.high is None):
            raise ValueError("A stage has a name and a wound, and no range.")
        for rule in () if self.wound else self.rules:
            if rule.needs_wound:
                raise ValueError(
                    f"“{rule}” needs a wound. Say how this row heals, such as “1 week” or “never”."
                )
        return self

    @model_validator(mode="after")
    def range_rises(self) -> Self:
        if self.low is not None and self.high is not None and self.low > self.high:
            raise ValueError(f"The range {self.low}-{self.high} runs backwards.")
        return self

    @property
    def unsure(self) -> bool:
        """True if an import could not tell how its wound heals, and nobody has said since."""
        return bool(self.wound and self.wound.healing.by == "unsure")

    @property
    def effects(self) -> tuple[Effect, ...]:
        """All of its effects: immediate, until treated, until healed and lasting."""
        if not (wound := self.wound):
            return self.at_once
        lasting = (effect for each in wound.lasting.values() for effect in each)
        return (*self.at_once, *wound.until_treated, *wound.until_healed, *lasting)

    @property
    def next_rows(self) -> list[str]:
        """The names of the rows that its rules can turn its wound into."""
        return [step.row for step in self.rules.steps if isinstance(step, Become)]

    def distance(self, total: int) -> int:
        """Returns how far the total is outside the row's range; 0 if it is within it."""
        below = 0 if self.low is None else self.low - total
        above = 0 if self.high is None else total - self.high
        return max(below, above, 0)


class Table(Value):
    name: Name
    role: Role = "other"
    dice: DiceText
    adds_wounds: bool = False
    rows: tuple[Row, ...] = Field(min_length=1, max_length=MAX_ROWS)

    @model_validator(mode="after")
    def can_be_rolled(self) -> Self:
        if not self.rolled_rows:
            raise ValueError("Give at least one row a range.")
        return self

    @property
    def rolled_rows(self) -> list[Row]:
        """The rows that are not stages."""
        return [row for row in self.rows if not row.stage]

    @property
    def unsure_rows(self) -> list[Row]:
        return [row for row in self.rows if row.unsure]

    @property
    def features(self) -> frozenset[str]:
        """Tags for what its rows use: "death_save", "location", "duration", "name_ideas", "rules" and "on EVENT"."""
        found = {
            "death_save": any(effect.kind == "death_save" for row in self.rows for effect in row.at_once),
            "location": any(row.then for row in self.rows),
            "duration": any(row.wound and row.wound.healing.dice for row in self.rows),
            "name_ideas": any(row.name_ideas for row in self.rows),
            "rules": any(row.rules for row in self.rows),
        }
        found |= {f"on {event}": True for row in self.rows for event in row.rules.by_event}
        return frozenset(feature for feature, is_there in found.items() if is_there)

    def row_for(self, total: int, without_ends: bool = False) -> Row:
        """Returns the row for a total, or the nearest. `without_ends` leaves out the lowest row and the highest."""
        rows = self.rolled_rows
        if without_ends and len(rows) > 2:
            rows = sorted(rows, key=lambda row: closed((row.low, row.high)))[1:-1]
        return min(rows, key=lambda row: row.distance(total))

    def wound_row(self, name: str) -> Row | None:
        """Returns the first row of that name that gives a wound, ignoring case."""
        return next((row for row in self.rows if row.wound and row.name.casefold() == name.casefold()), None)

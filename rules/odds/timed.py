"""How a timed wound ends if the present care goes on."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules.dice.formula import parse
from rules.engine.care import CareCheck, care_check, record_night
from rules.state import Care, Wound
from rules.tables.table import Grade
from rules.time import WEEK_DAYS, day_of

# The parts of a care record that grow at a steady rate while the care stays the same.
COUNTS = ("nights", "untended_run", "bed_rest", "expert", "medicine")


class Stall(NamedTuple):
    """A wound that stops mending from the morning of `day` on."""

    day: int


class Ending(NamedTuple):
    """A wound that heals at the moment `at`, with the care record that it will have by then."""

    at: int
    wound: Wound

    @property
    def check(self) -> CareCheck | None:
        return care_check(self.wound)

    @property
    def leaves(self) -> dict[Grade | None, Fraction]:
        """The chance of each grade of lasting effect (None for no effect), starting with the worst roll's."""
        check, kind = self.check, self.wound.kind
        if check is None:
            return {kind.left_by(None): Fraction(1)}
        chances: dict[Grade | None, Fraction] = {}
        for face, chance in _odds_of(check.dice).items():
            grade = kind.left_by(face + check.skill)
            chances[grade] = chances.get(grade, 0) + chance
        return chances


@cache
def _odds_of(dice: str) -> Mapping[int, Fraction]:
    return parse(dice).odds()


def course_of(wound: Wound, care: Care, now: int) -> Ending | Stall | None:
    """Returns whether the wound heals or stalls under that care, and when. None if it has no timer."""
    due_at, today = wound.due_at, day_of(now)
    if due_at is None:
        return None
    # A short timer that runs out at dawn ends before that night is counted.
    last = day_of(due_at if wound.kind.healing.ends_on_a_morning else due_at - 1)
    wound = wound.copy()
    # A week of the same care shows whether it lapses or stalls. Every later night is like the one before.
    for day in range(today + 1, min(last, today + WEEK_DAYS) + 1):
        record_night(wound, care)
        if wound.due_at != due_at:
            return Stall(day)
    if last > today + WEEK_DAYS:
        _repeat_night(wound, care, last - today - WEEK_DAYS)
    return Ending(due_at, wound)


def _repeat_night(wound: Wound, care: Care, nights: int) -> None:
    """Adds that many nights of the same care to the wound's care record, in one step."""
    before = replace(wound.record)
    record_night(wound, care)
    for name in COUNTS:
        count = getattr(wound.record, name)
        setattr(wound.record, name, count + (count - getattr(before, name)) * (nights - 1))

"""A patient's weekly rolls to come, with every wound taken as treated.

The save changes as they mend: wounds stop hindering it, lasting effects start to, and rest mends what weakens it.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from rules.checks import dc_of
from rules.dice.formula import convolve
from rules.engine.carers import care_given
from rules.odds.queue import FACES, Stage, Week, mean_rolls, weeks
from rules.odds.rest import restored_nightly
from rules.odds.timed import Ending, course_of
from rules.procedures.fortitude import FORT, WEAKNESS, fortitude_save, only_weakness, without_weakness
from rules.procedures.weekly_recovery import recovery_check, recovery_queue
from rules.state import Character, Lasting, State, Wound
from rules.tables.table import Grade
from rules.time import DAY, WEEK_DAYS, day_of

NOBODY = Character("", 0, "")
# The chance of each change to a save's bonus.
Shifts = Mapping[int, Fraction]
NO_SHIFT: Shifts = {0: Fraction(1)}


class NextRoll(NamedTuple):
    day: int
    chance: Fraction
    # The lowest face that heals; None if that depends on a lasting effect which is yet to be rolled for.
    needs: int | None


class Recovery:
    """The coming weekly rolls of a character in play who has a wound that heals weekly."""

    def __init__(self, state: State, character: Character) -> None:
        assert character.recovery_at is not None
        self.state, self.first_at = state, character.recovery_at
        self.patient = replace(
            character,
            wounds=[replace(wound, treated=True, pushed=False) for wound in character.wounds],
            marks=tuple(applied for applied in character.marks if not applied.passing),
        )
        self.care = care_given(state, character)
        self.queue = recovery_queue(self.patient)
        self._known: dict[tuple[int, int], int] = {}

    def day_of_roll(self, number: int) -> int:
        """Returns the day of that weekly roll, where the next is number 1."""
        return day_of(self.first_at) + WEEK_DAYS * (number - 1)

    def weeks(self) -> Iterator[Week]:
        """Yields the queue's odds before each weekly roll, without end."""
        return weeks(len(self.queue), self._stages(len(self.queue)))

    def mean_weeks(self) -> Fraction:
        """Returns the mean number of rolls until the queue is empty."""
        return mean_rolls(len(self.queue), self.weeks())

    def next_roll(self) -> NextRoll:
        stage = next(self._stages(1))
        faces = {shift: stage.faces(shift)[0] for shift in stage.shifts}
        chance = sum((stage.shifts[shift] * n / FACES for shift, n in faces.items()), Fraction())
        needs = {FACES + 1 - n for n in faces.values()}
        return NextRoll(self.day_of_roll(1), chance, needs.pop() if len(needs) == 1 else None)

    def _stages(self, length: int) -> Iterator[Stage]:
        """Yields the stages of the rolls for the first `length` wounds of the queue."""
        endings, patient = self._shifts_by_roll(), self.patient
        lost = patient.tracks.get(WEAKNESS, 0)
        nightly = restored_nightly(self.state, patient).get(WEAKNESS, 0) if lost else 0
        roll = 1
        while True:
            shifts, ended = NO_SHIFT, endings.pop(roll, {})
            for more in ended.values():
                shifts = convolve(shifts, more)
            mended = nightly * (self.day_of_roll(roll) - self.state.day)
            damage = max(0, lost - mended)
            if ended or roll == 1:
                patient = replace(patient, wounds=[w for w in patient.wounds if w.id not in ended])
                restored = list(self._queue_bonuses(without_weakness(patient), length))
            following = roll + 1 if nightly and damage else min(endings, default=None)
            weakness = self._fortitude_bonus(only_weakness(patient, damage))
            bonuses = [bonus + weakness for bonus in restored]
            yield Stage(following and following - roll, shifts, partial(self._queue_faces, bonuses))
            assert following, "the last stage has no end"
            roll = following

    def _shifts_by_roll(self) -> dict[int, dict[str, Shifts]]:
        """Returns each timed wound's possible lasting changes to saves, by the first roll after it heals and by id."""
        found: dict[int, dict[str, Shifts]] = defaultdict(dict)
        for wound in self.patient.wounds:
            ending = course_of(wound, self.care, self.state.now)
            if not isinstance(ending, Ending):
                continue
            bonus_left = {grade: self._lasting_bonus(wound, grade) for grade in wound.kind.lasting}
            if any(bonus_left.values()) or self._fortitude_bonus(replace(NOBODY, wounds=[wound])):
                shifts: dict[int, Fraction] = defaultdict(Fraction)
                for grade, chance in ending.leaves.items():
                    shifts[bonus_left.get(grade, 0) if grade else 0] += chance
                rolls_before = max(0, -((self.first_at - ending.at) // (WEEK_DAYS * DAY)))
                found[rolls_before + 1][wound.id] = shifts
        return found

    def _queue_bonuses(self, patient: Character, length: int) -> Iterator[int]:
        """Yields the bonus to the save against each wound of the queue, once those before it have healed."""
        bonus_left = 0
        for wound in self.queue[:length]:
            yield self._fortitude_bonus(patient) + bonus_left
            patient = replace(patient, wounds=[other for other in patient.wounds if other is not wound])
            bonus_left += self._lasting_bonus(wound, wound.kind.left_by(None))

    def _queue_faces(self, bonuses: list[int], shift: int) -> tuple[int, ...]:
        """Returns how many faces of the d20 heal each wound of the queue, with `shift` added to each wound's bonus."""
        return tuple(
            self._faces_that_heal(w, bonus + shift) for w, bonus in zip(self.queue, bonuses, strict=False)
        )

    def _faces_that_heal(self, wound: Wound, bonus: int) -> int:
        """Returns how many faces heal the wound, if the save has that bonus in all."""
        key = dc_of(wound), bonus
        if key not in self._known:
            check = recovery_check(replace(NOBODY, stats={FORT: bonus}), wound, self.care, self.state)
            self._known[key] = int(check.chance * FACES)
        return self._known[key]

    def _fortitude_bonus(self, character: Character) -> int:
        """Returns the character's total bonus to a Fortitude save."""
        return sum(fortitude_save(character, 0, self.state).bonuses.values())

    def _lasting_bonus(self, wound: Wound, grade: Grade | None) -> int:
        """Returns what the wound's lasting effect of that grade would add to a save."""
        if grade is None or grade not in wound.kind.lasting:
            return 0
        lasting = Lasting("", 0, "", grade, 0, effects=wound.kind.lasting[grade])
        return self._fortitude_bonus(replace(NOBODY, lasting=(lasting,)))

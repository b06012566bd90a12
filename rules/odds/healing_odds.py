"""Exact odds of healing if the present care goes on, from the same rules that play uses."""

from collections.abc import Collection, Iterator
from fractions import Fraction
from heapq import merge
from itertools import chain, count, groupby, repeat, tee
from math import prod
from typing import NamedTuple

from rules.engine import fitness
from rules.engine.carers import care_given
from rules.engine.morning import NIGHTLY, Nights
from rules.engine.reach import Reach
from rules.odds.downtime import trial_of
from rules.odds.interference import changes_fitness, changes_weekly_odds
from rules.odds.queue import chances_of_empty, rolls_until
from rules.odds.rest import nights_to_rest
from rules.odds.timed import Ending, course_of
from rules.odds.weekly import Recovery
from rules.procedures.fortitude import without_weakness
from rules.state import Character, State
from rules.time import WEEK_DAYS, day_of

LEVELS = (0.5, 0.9)


class Band(NamedTuple):
    """The first days by which something has a 50% and a 90% chance of having happened."""

    median: int
    nine_in_ten: int


class WeeklyWoundOdds(NamedTuple):
    """A weekly wound's place in the queue (from 1), one roll's chance to heal it at the front, and when it may heal."""

    position: int
    chance: Fraction
    soonest: int
    band: Band


def recovery_of(state: State, character: Character) -> Recovery | None:
    """Returns the character's coming weekly rolls, or None if they have none, or a rule could change their odds."""
    has_rolls = character.in_play and character.recovery_at is not None
    return Recovery(state, character) if has_rolls and not changes_weekly_odds(state, character) else None


def turns(state: State, character: Character) -> dict[str, WeeklyWoundOdds]:
    """Returns the odds of each weekly wound by its id, in the order of the queue."""
    recovery = recovery_of(state, character)
    if recovery is None:
        return {}
    queue, day, weeks = recovery.queue, recovery.day_of_roll, recovery.weeks()
    first = next(weeks)
    medians, nine_in_tens = rolls_until(len(queue), chain([first], weeks), LEVELS)
    return {
        wound.id: WeeklyWoundOdds(
            n + 1, first.chance(n), day(n + 1), Band(day(medians[n]), day(nine_in_tens[n]))
        )
        for n, wound in enumerate(queue)
    }


def expected_weeks(state: State, character: Character) -> Fraction | None:
    """Returns the mean weeks until every weekly wound has healed, as if no track weakened the save.

    None if there is no weekly wound, if a rule could change the odds, or if a wound with a DC will never heal.
    """
    recovery, healing = recovery_of(state, without_weakness(character)), endings(state, character)
    if not recovery or any(w.kind.dc and not (w.heals_weekly or w.id in healing) for w in character.wounds):
        return None
    return recovery.mean_weeks()


def endings(state: State, character: Character) -> dict[str, Ending]:
    """Returns how each timed wound that will heal ends, by its id. One whose end a rule could change is left out."""
    wounds = character.wounds if character.in_play else []
    care = care_given(state, character)
    if any(wound.rules for wound in wounds):
        changed = Reach(state, character, NIGHTLY, care).changed
        wounds = [wound for wound in wounds if wound.id not in changed]
    courses = {wound.id: course_of(wound, care, state.now) for wound in wounds}
    return {id: course for id, course in courses.items() if isinstance(course, Ending)}


class Mending:
    """When one patient's wounds and tracks will have healed: the earliest day, and the odds of their weekly rolls."""

    def __init__(self, state: State, character: Character) -> None:
        self.recovery = recovery_of(state, character)
        self._rolls = _chances_by_roll(self.recovery) if self.recovery else iter(())
        care, nights = care_given(state, character), Nights.remembered(character)
        reach = fitness.reach_of(state, character, care, nights.of(character))
        fixed = (course_of(w, care, state.now) for w in character.wounds if w.id not in reach.changed)
        ends = [day_of(course.at) for course in fixed if isinstance(course, Ending)]
        follows_rules = changes_fitness(reach)
        # How the wait ends, if rules have a part in it and dice have none.
        self.trial = trial_of(state, character, nights) if follows_rules else None
        # False if rolls that have no exact odds decide it. `earliest` is then only a day that it cannot be before.
        self.is_known = bool(self.trial) or not (
            follows_rules or (character.recovery_at and not self.recovery)
        )
        # The day by which everything that needs no weekly roll has healed.
        if self.trial:
            self.earliest = self.trial.day
        else:
            self.earliest = max(
                [state.day + (0 if follows_rules else nights_to_rest(state, character)), *ends]
            )

    def rolls(self) -> Iterator[tuple[int, float]]:
        """Yields each weekly roll's day, with the chance that it leaves no weekly wound. Each is worked out once."""
        self._rolls, rolls = tee(self._rolls)
        return rolls


def _chances_by_roll(recovery: Recovery) -> Iterator[tuple[int, float]]:
    """Yields each weekly roll's day, with the chance that it leaves no weekly wound."""
    days = count(recovery.day_of_roll(0), WEEK_DAYS)
    return zip(days, chances_of_empty(len(recovery.queue), recovery.weeks()), strict=False)


def mended_by(today: int, patients: Collection[Mending]) -> Band:
    """Returns the days by which all of the patients have healed as far as time can heal them."""
    earliest = max((patient.earliest for patient in patients), default=today)
    uncertain = [patient for patient in patients if patient.recovery]
    return Band(*(max(earliest, day) for day in _days_when_all_healed(uncertain, today)))


def _days_when_all_healed(patients: list[Mending], today: int) -> Iterator[int]:
    """Yields, for each chance in `LEVELS`, the first day with that chance that no patient has a weekly wound."""
    chances, day = [0.0] * len(patients), today
    rolls = merge(*(zip(patient.rolls(), repeat(who)) for who, patient in enumerate(patients)))
    days = groupby(rolls, key=lambda roll: roll[0][0])
    for level in LEVELS:
        # Patients' chances are independent, so they multiply.
        while prod(chances) < level:
            day, rolled = next(days)
            for (_, chance), who in rolled:
                chances[who] = chance
        yield day

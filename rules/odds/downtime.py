"""Waiting for a patient to mend: noticing when they get no better, and playing the wait out if it has no dice."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from rules.dice.rolls import FailingDice, Roll
from rules.engine import clock, fitness
from rules.engine.carers import Carers, care_given
from rules.engine.morning import Nights
from rules.errors import Refused, RollRequest
from rules.forecast import scene_for
from rules.state import Character, State
from rules.time import DAY, morning_of
from rules.values import MAX_ADVANCE_DAYS
from rules.visibility import without_hidden

# Rules that could mend a patient are given up on after so many days in which nothing came closer.
PATIENCE_DAYS = 365


class Improvement:
    """The best that a patient has been so far, and when they last improved. `note` is called each morning."""

    def __init__(self, state: State, character: Character) -> None:
        self.wounds = {wound.id for wound in character.wounds}
        self.losses = fitness.harm(character, state)
        # The least that each countdown has had left since they last improved.
        self.countdowns: dict[tuple[str, ...], int] = {}
        self.improved_on = self.came_closer_on = state.day

    def note(self, state: State, character: Character) -> None:
        """Records any wound that has healed, track that has recovered or countdown that has come closer to its end."""
        wounds, harm = self.wounds & {wound.id for wound in character.wounds}, fitness.harm(character, state)
        losses = {name: min(lost, harm.get(name, 0)) for name, lost in self.losses.items()}
        if (wounds, losses) != (self.wounds, self.losses):
            self.wounds, self.losses, self.countdowns = wounds, losses, {}
            self.improved_on = self.came_closer_on = state.day
        for key, left in self._countdowns(state, character):
            if left < self.countdowns.get(key, left + 1):
                self.countdowns[key], self.came_closer_on = left, state.day

    def is_hopeless(self, state: State, character: Character) -> bool:
        """Returns whether no progress has come for `PATIENCE_DAYS`, and there is no weekly roll to hope for."""
        is_long = state.day - self.came_closer_on >= PATIENCE_DAYS
        return is_long and not any(wound.heals_weekly for wound in character.wounds)

    def _countdowns(self, state: State, character: Character) -> Iterator[tuple[tuple[str, ...], int]]:
        """Yields each timer, span and count, as a number that falls as its end comes closer."""
        wounds = [wound for wound in character.wounds if wound.id in self.wounds]
        yield from (((w.id, w.name), w.due_at - state.now) for w in wounds if w.due_at is not None)
        for holder, by_rule in (*character.progress.items(), *((w.id, w.progress) for w in wounds)):
            for key, progress in by_rule.items():
                yield (holder, key, "count"), -progress.times - progress.passes
                if progress.due_at is not None:
                    yield (holder, key, "span"), progress.due_at - state.now


class Trial(NamedTuple):
    """The result of playing a wait ahead with no dice. `patient` and `state` are as they are at its end."""

    # The day on which they are fit, or else on which they last improve.
    day: int
    patient: Character
    state: State


class NoDice(FailingDice):
    """Dice that refuse every roll, which stops a trial whose result would depend on one."""

    def roll(self, need: RollRequest) -> Roll:
        raise Refused("The wait depends on a roll.")


def trial_of(state: State, character: Character, nights: Nights) -> Trial | None:
    """Plays time ahead until the character stops mending. None if that takes a roll or too many rules, or they die."""
    scene = scene_for(state, [character], NoDice())
    later, patient = scene.state, scene.state.characters[character.id]
    improvement = Improvement(later, patient)

    def is_over() -> bool:
        if later.now % DAY and later.now != state.now:
            return patient.dead
        improvement.note(later, patient)
        care, rest = care_given(later, patient), nights.of(patient)
        return (
            patient.dead
            or improvement.is_hopeless(later, patient)
            or not fitness.may_mend(later, patient, care, rest)
        )

    with suppress(Refused):
        clock.run(
            scene, morning_of(state.day + MAX_ADVANCE_DAYS), Nights(nights.of(character)), is_over, "forecast"
        )
        if not patient.dead and is_over():
            return Trial(
                later.day if fitness.is_fit(patient, later) else improvement.improved_on, patient, later
            )
    return None


def obstacles_after(state: State, character: Character, nights: Nights) -> list[str]:
    """Returns phrases for why a character is still not fit, once waiting has stopped helping them."""
    names = [wound.name for wound in fitness.wounds_to_heal(character)]
    names += [f"their {state.ruleset.tracks[name].label}" for name in fitness.harm(character, state)]
    return fitness.obstacles(state, character, nights) or [f"time is not mending {name}" for name in names]


class Wait:
    """Says, morning by morning, whether more time would help anyone in the active party."""

    def __init__(self, state: State, nights: Nights) -> None:
        self.state, self.nights = state, nights
        # Timers and procedures are sure to end. Rules may repeat for ever without mending anyone.
        with_rules = [
            c for c in state.active_party if state.has_rules_for(c) and not fitness.is_fit(c, state)
        ]
        trials = {each.id: trial_of(state, each, nights) for each in with_rules}
        self.last_days = {id: trial.day for id, trial in trials.items() if trial}
        self.improvements = {each.id: Improvement(state, each) for each in state.active_party}

    def note_morning(self) -> None:
        """Records this morning's improvement for each character in the active party who has rules."""
        for each in self.state.active_party:
            if self.state.has_rules_for(each):
                self.improvements[each.id].note(self.state, each)

    def is_anyone_mending(self, visibly: bool = False) -> bool:
        """Returns whether more time would help anyone; if `visibly`, in a way that players see."""
        state, carers = self.state, Carers(self.state)
        party = (each for each in state.active_party if not self._has_given_up_on(each))
        seen = map(without_hidden, party) if visibly else party
        return any(fitness.may_mend(state, c, carers.care_given(c), self.nights.of(c)) for c in seen)

    def _has_given_up_on(self, character: Character) -> bool:
        """Returns whether the character's trial has reached its last day or, with no trial, their wait is hopeless."""
        state = self.state
        if character.id in self.last_days:
            return state.day >= self.last_days[character.id]
        improvement = self.improvements[character.id]
        return state.has_rules_for(character) and improvement.is_hopeless(state, character)

    def obstacles(self, character: Character) -> list[str]:
        """Returns what keeps the character from being fit, and that more time will not mend."""
        why = obstacles_after if self._has_given_up_on(character) else fitness.obstacles
        return why(self.state, character, self.nights)

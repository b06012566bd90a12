"""Who is dying, how long they have, and whether help arrives in time. Every page and warning asks here."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rules.dice.formula import MAX_SPREAD
from rules.dice.rolls import FailingDice, Roll
from rules.engine import clock
from rules.engine.coming import ComingRule, coming_rules
from rules.engine.morning import Nights
from rules.errors import Refused, RollRequest
from rules.events import EventKind
from rules.forecast import forecast, scene_for
from rules.notation.steps import Die
from rules.procedures import first_aid
from rules.scene import Scene
from rules.state import Care, Character, State, Wound
from rules.status import status_of
from rules.time import DAY, ROUND, day_of, next_morning, span_in_words


@dataclass(frozen=True)
class Danger:
    """Why a character is dying: time will kill them, or they have the condition `dying`, or both."""

    # Seconds until death if every check fails and nobody does anything new.
    dies_in: int | None
    # The wounds being treated: those whose roll will come, and those where the patient or the healer falls first.
    treated_in_time: frozenset[str] = frozenset()
    treated_too_late: frozenset[str] = frozenset()
    # Time will not kill them if the treatments under way succeed.
    help_is_in_time: bool = False
    # The forecast gave up, because too many rules would run.
    is_unforeseen: bool = False
    # False if a rule's check or dice could put the death off.
    is_certain: bool = True
    # If the death is on a morning after the next, the whole days until then, as pages count them.
    mornings: int = 0

    @property
    def is_grave(self) -> bool:
        """True if the death is certain, or could come within a day. Pages show only such danger in red."""
        return self.is_certain or ((self.dies_in or 0) <= DAY and not self.is_unforeseen)

    @property
    def time_left(self) -> str:
        """`dies_in` in words."""
        return span_in_words(self.mornings * DAY or self.dies_in or 0)

    @property
    def summary(self) -> str:
        """Returns words that follow a name, such as "dies in 5 rounds"."""
        if self.dies_in:
            return f"{'dies' if self.is_certain else 'could die'} in {self.time_left}"
        return "dying" if self.is_certain else "may be in danger: Woundbook cannot foresee that far"


def danger_of(state: State, character: Character) -> Danger | None:
    """Returns how the character is dying, or None if they are not."""
    if not character.in_play:
        return None
    found = forecast(state, character)
    if found.death is None:
        is_dying = "dying" in status_of(character, state).conditions
        return (
            Danger(None, is_unforeseen=found.gave_up, is_certain=is_dying)
            if is_dying or found.gave_up
            else None
        )
    treating = frozenset(wound.id for wound in character.wounds if wound.treatment)
    rolled = treating & _rolled_treatments(found.death)
    is_in_time = bool(rolled) and not any(forecast(state, character, partial(TreatmentSucceeds, character)))
    at = found.death.state.now
    mornings = day_of(at) - state.day if at % DAY == 0 and at > next_morning(state.now) else 0
    is_certain = not _has_used_chance(found.death) or bool(fatal_deadline(state, character, at))
    return Danger(
        found.dies_in, rolled, treating - rolled, is_in_time, is_certain=is_certain, mornings=mornings
    )


def _has_used_chance(death: Scene) -> bool:
    """Returns whether a forecast death needed bad luck: a rule's failed check, or a die at its lowest or highest."""
    has_rolled = isinstance(death.dice, FailingDice) and death.dice.has_rolled
    return has_rolled or any(event.kind == EventKind.CHECK_FAILED for event in death.events)


def fatal_deadline(state: State, character: Character, at: int) -> ComingRule | None:
    """Returns the rule that is due at that moment and kills with no check, if there is one."""
    coming = coming_rules(character, state, "sleep", Care())
    return next((each for each in coming if each.progress.due_at == at and Die() in each.rule.steps), None)


def dies_in(state: State, character: Character) -> int | None:
    """Returns the seconds until the character dies if every check fails, or None if none is foreseen."""
    return forecast(state, character).dies_in


def can_treat_in_time(state: State, patient: Character, wound: Wound, healer: Character) -> bool:
    """Returns whether a treatment that the healer starts now would last until its roll."""
    scene = scene_for(state, [patient, healer], FailingDice())
    [copied] = [each for each in scene.state.characters[patient.id].wounds if each.id == wound.id]
    first_aid.start_treatment(scene, healer, scene.state.characters[patient.id], copied)
    with suppress(Refused):
        until = state.now + first_aid.TREATMENT_SECONDS
        clock.run(scene, until, Nights(), lambda: copied.treatment is None, "forecast")
    return wound.id in _rolled_treatments(scene)


def is_steady(state: State, character: Character) -> bool:
    """Returns True only if nothing can happen to the character in the time that a treatment takes."""
    moments = [next_morning(state.now), *clock.coming_moments(character, state, "forecast")]
    is_helped = any(wound.first_aid for wound in character.wounds)
    return not is_helped and min(moments) > state.now + first_aid.TREATMENT_SECONDS


def death_warnings(state: State, until: int) -> dict[str, str]:
    """Returns, by character, a warning for each party member whom letting time pass to `until` could kill."""
    warnings = {}
    for character in state.party:
        danger = danger_of(state, character)
        if danger and danger.dies_in and state.now + danger.dies_in <= until:
            verb = "dies" if danger.is_certain and not danger.treated_in_time else "could die"
            when = "the very next round" if danger.dies_in == ROUND else danger.time_left
            warnings[character.id] = f"{character.name} {verb} in {when}."
        elif until >= next_morning(state.now) and _is_mortally_wounded(character, state):
            warnings[character.id] = f"{character.name} is dying, and a night would pass with that unsettled."
    return warnings


def _is_mortally_wounded(character: Character, state: State) -> bool:
    """Returns whether the character is dying of a wound that the GM has to settle."""
    mortal = (wound for wound in character.wounds if wound.kind.survived or wound.kind.severity == "mortal")
    is_cause = any(effect.condition == "dying" for wound in mortal for effect in wound.effects)
    return is_cause and "dying" in status_of(character, state).conditions


class TreatmentSucceeds(FailingDice):
    """Dice with which every check fails, except for the treatment of one patient."""

    def __init__(self, patient: Character, highest: bool) -> None:
        super().__init__(highest)
        self.patient = patient

    def roll(self, need: RollRequest) -> Roll:
        if (need.character, need.purpose) == (self.patient.id, "treat"):
            return Roll(character=need.character, purpose=need.purpose, total=MAX_SPREAD)
        return super().roll(need)


def _rolled_treatments(scene: Scene) -> set[str | None]:
    """Returns the ids of the wounds whose treatment lasted until its roll, in a forecast."""
    # A forecast's dice always fail.
    return {event.wound for event in scene.events if event.kind == EventKind.TREATMENT_FAILED}

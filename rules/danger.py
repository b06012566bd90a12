"""Who is dying, how long they have, and whether help arrives in time. Every page and warning asks here.

The answers come from a forecast: the real clock, run on a copy, with dice that fail.
"""

from dataclasses import dataclass, replace

from rules.dice.formula import MAX_SPREAD
from rules.dice.rolls import FailingDice, Roll
from rules.errors import RollRequest
from rules.events import EventKind
from rules.procedures import clock, first_aid
from rules.procedures.morning import Nights
from rules.scene import Scene
from rules.state import Character, State, Wound
from rules.status import shock_of, status_of
from rules.time import DAY, ROUND, next_morning, span_in_words

FORECAST_DAYS = 30


@dataclass(frozen=True)
class Danger:
    """Why a character is dying: time will kill them, or they have the condition `dying`, or both."""

    # Seconds until death if every roll fails and nobody does anything new.
    dies_in: int | None
    # The wounds being treated: those whose roll will come, and those where the patient or the healer falls first.
    treated_in_time: frozenset[str] = frozenset()
    treated_too_late: frozenset[str] = frozenset()
    # Time will not kill them if the treatments under way succeed.
    help_is_in_time: bool = False

    @property
    def summary(self) -> str:
        """Returns words that follow a name, such as "dies in 5 rounds"."""
        return f"dies in {span_in_words(self.dies_in)}" if self.dies_in else "dying"


def danger_of(state: State, character: Character) -> Danger | None:
    """Returns how the character is dying, or None if they are not."""
    if not character.in_play:
        return None
    forecast = _forecast_of_death(state, character, FailingDice())
    if forecast is None:
        return Danger(None) if "dying" in status_of(character, state.settings).conditions else None
    treating = frozenset(wound.id for wound in character.wounds if wound.treatment)
    rolled = treating & _rolled_treatments(forecast)
    is_in_time = bool(rolled) and not _forecast_of_death(state, character, TreatmentSucceeds(character))
    return Danger(forecast.state.now - state.now, rolled, treating - rolled, is_in_time)


def dies_in(state: State, character: Character) -> int | None:
    """Returns the seconds until the character dies if every roll fails, or None if they do not."""
    forecast = _forecast_of_death(state, character, FailingDice())
    return forecast.state.now - state.now if forecast else None


def can_treat_in_time(state: State, patient: Character, wound: Wound, healer: Character) -> bool:
    """Returns whether a treatment that the healer starts now would last until its roll."""
    scene = _scene_for(state, [patient, healer], FailingDice())
    [copied] = [each for each in scene.state.characters[patient.id].wounds if each.id == wound.id]
    first_aid.start_treatment(scene, healer, scene.state.characters[patient.id], copied)
    clock.run(scene, state.now + first_aid.TREATMENT_SECONDS, Nights(), ten_minute_saves=False)
    return wound.id in _rolled_treatments(scene)


def death_warnings(state: State, until: int) -> dict[str, str]:
    """Returns, by character, a warning for each party member whom letting time pass to `until` could kill."""
    warnings = {}
    for character in state.party:
        left = dies_in(state, character)
        if left is not None and state.now + left <= until:
            when = "the very next round" if left == ROUND else span_in_words(left)
            warnings[character.id] = f"{character.name} could die in {when}."
        elif until >= next_morning(state.now) and "dying" in status_of(character, state.settings).conditions:
            warnings[character.id] = f"{character.name} is dying, and a night would pass with that unsettled."
    return warnings


class TreatmentSucceeds(FailingDice):
    """Dice with which every roll fails, except for the treatment of one patient."""

    def __init__(self, patient: Character) -> None:
        super().__init__()
        self.patient = patient

    def roll(self, need: RollRequest) -> Roll:
        if (need.character, need.purpose) == (self.patient.id, "treat"):
            return Roll(character=need.character, purpose=need.purpose, total=MAX_SPREAD)
        return super().roll(need)


def _forecast_of_death(state: State, character: Character, dice: FailingDice) -> Scene | None:
    """Returns the scene at the character's death, or None if they outlive the forecast."""
    if not _is_at_risk(character):
        return None
    scene = _scene_for(state, [character], dice)
    patient, until = scene.state.characters[character.id], state.now + FORECAST_DAYS * DAY
    # A failed ten-minute save changes nothing, and stopping for each would be most of the work.
    clock.run(scene, until, Nights(), done=lambda: not _is_at_risk(patient), ten_minute_saves=False)
    return scene if patient.dead else None


def _is_at_risk(character: Character) -> bool:
    """Returns whether bleeding or shock could kill the character."""
    if not character.in_play or character.hp is None:
        return False
    # A pushed wound counts too: its effects are back in the morning.
    effects = (e for w in character.wounds for e in (replace(w, pushed=False) if w.pushed else w).effects)
    return any(effect.kind in ("bleeding", "shock") for effect in effects) or shock_of(character) is not None


def _rolled_treatments(scene: Scene) -> set[str | None]:
    """Returns the ids of the wounds whose treatment lasted until its roll, in a forecast."""
    return {event.wound for event in scene.events if event.kind == EventKind.TREATMENT_FAILED}


def _scene_for(state: State, characters: list[Character], dice: FailingDice) -> Scene:
    """Returns a scene with only these characters, their healers, those healers' healers, and so on."""
    found, waiting = {character.id: character for character in characters}, list(characters)
    while waiting:
        for wound in waiting.pop().wounds:
            for aid in wound.first_aid:
                if aid.healer not in found:
                    found[aid.healer] = state.characters[aid.healer]
                    waiting.append(found[aid.healer])
    return Scene.forecast(state, found, dice)

"""No surprise deaths: how long each character has if every roll fails and nobody does anything new."""

from dataclasses import replace

from rules import clock
from rules.dice import FailingDice
from rules.errors import ConfirmNeeded
from rules.morning import Nights
from rules.scene import Scene, Stamp
from rules.shelf import Shelf
from rules.state import Character, State
from rules.status import shock_of, status_of
from rules.story import listed
from rules.time import DAY, ROUND, next_morning, span_in_words


def dies_in(state: State, character: Character) -> int | None:
    """The seconds left, or None for someone who will outlive the next day."""
    if not character.in_play or not _is_at_risk(character):
        return None
    scene = Scene(
        replace(state, characters=_with_healers(state, character)), FailingDice(), Shelf(()), Stamp("", 0)
    )
    patient = scene.state.characters[character.id]
    clock.run(scene, state.now + DAY, Nights(), done=lambda: patient.dead)
    return scene.state.now - state.now if patient.dead else None


def _is_at_risk(character: Character) -> bool:
    # A pushed wound counts too: its effects are back in the morning.
    effects = (e for wound in character.wounds for e in replace(wound, pushed=False).effects)
    return character.hp is not None and (
        any(effect.kind in ("bleeding", "shock") for effect in effects) or shock_of(character) is not None
    )


def _with_healers(state: State, patient: Character) -> dict[str, Character]:
    """The patient, whoever has hands on their wounds, whoever has hands on those people's, and so on."""
    found, waiting = {patient.id: patient}, [patient]
    while waiting:
        for wound in waiting.pop().wounds:
            for job in filter(None, (wound.pressure, wound.treatment)):
                if job.healer not in found:
                    found[job.healer] = state.characters[job.healer]
                    waiting.append(found[job.healer])
    return found


def dangers(state: State, until: int) -> list[str]:
    """Why the GM has to confirm an advance to `until`."""
    span, found = until - state.now, []
    for character in state.party if span > ROUND else ():
        left = dies_in(state, character)
        if left is not None and left <= span:
            found.append(f"{character.name} could die in {span_in_words(left)}")
        elif until >= next_morning(state.now) and "dying" in status_of(character, state.settings).conditions:
            found.append(f"{character.name} is dying, and a night would pass with that unsettled")
    return found


def warn_of_deaths(state: State, until: int) -> None:
    if found := dangers(state, until):
        raise ConfirmNeeded(f"{listed(found)}.")

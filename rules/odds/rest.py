"""What nights of rest give back, found by playing one of them."""

from dataclasses import replace
from math import ceil
from typing import NamedTuple

from rules.dice.rolls import FailingDice
from rules.procedures.carers import Carers
from rules.procedures.morning import Nights, morning
from rules.scene import Scene
from rules.state import Character, State


class RecoverableLosses(NamedTuple):
    """The amounts that rest can give back."""

    fatigue: int
    hit_points: int
    constitution: int


def _losses(character: Character) -> RecoverableLosses:
    """Returns the character's fatigue, and lost hit points and Constitution."""
    return RecoverableLosses(
        character.fatigue, (character.max_hp or 0) - (character.hp or 0), character.con_damage
    )


def restored_nightly(state: State, character: Character) -> RecoverableLosses:
    """Returns what one night gives back, with the rest that downtime last gave them or else their usual."""
    losses = _losses(character)
    if not any(losses):
        return losses
    alone = {character.id: replace(character, wounds=[], recovery_at=None)}
    scene = Scene.forecast(state, alone, FailingDice())
    rested = scene.state.characters[character.id]
    morning(scene, [rested], Nights.remembered(character), Carers(scene.before))
    return RecoverableLosses(*(before - after for before, after in zip(losses, _losses(rested), strict=True)))


def nights_to_rest(state: State, character: Character) -> int:
    """Returns the nights until rest has given back all that it can."""
    pairs = zip(_losses(character), restored_nightly(state, character), strict=True)
    return max((ceil(lost / nightly) for lost, nightly in pairs if nightly), default=0)

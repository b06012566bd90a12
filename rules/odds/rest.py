"""What the procedures give back in nights of rest, found by playing one of them."""

from dataclasses import replace
from math import ceil

from rules import tracks
from rules.dice.rolls import FailingDice
from rules.engine.morning import Nights
from rules.scene import Scene
from rules.state import Character, State


def restored_nightly(state: State, character: Character) -> dict[str, int]:
    """Returns what one night's rest restores to each track, resting as in their last downtime, or else as usual."""
    losses = tracks.losses(character, state.ruleset)
    if not losses:
        return losses
    scene = Scene.forecast(state, {character.id: replace(character, wounds=[])}, FailingDice())
    rested = scene.state.characters[character.id]
    for procedure in state.ruleset.procedures:
        procedure.rest(scene, [(rested, Nights.remembered(character).of(character))])
    left = tracks.losses(rested, state.ruleset)
    return {name: lost - left.get(name, 0) for name, lost in losses.items()}


def nights_to_rest(state: State, character: Character) -> int:
    """Returns the nights until rest has given back all that it can."""
    losses, nightly = tracks.losses(character, state.ruleset), restored_nightly(state, character)
    return max((ceil(lost / nightly[name]) for name, lost in losses.items() if nightly[name]), default=0)

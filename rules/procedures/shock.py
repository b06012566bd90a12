"""Shock, which takes a point of Constitution at each full minute. Its other effects are its condition's."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from rules import tracks
from rules.events import EventKind
from rules.hooks import Looking, Procedure
from rules.procedures.hit_points import CON, CON_DAMAGE, constitution
from rules.scene import Scene
from rules.state import Character, State, Wound
from rules.status import status_of
from rules.time import MINUTE, intervals_between, next_interval_end
from rules.visibility import without_hidden


class ShockCause(NamedTuple):
    """One cause of a character's shock. `wound` is None unless the shock is a wound's effect."""

    hidden: bool
    since: int
    wound: Wound | None


def shock_of(character: Character, state: State) -> ShockCause | None:
    """Returns the cause that started the shock timer: the oldest, visible ones first. None if no shock."""
    if "shock" in character.cleared:
        return None
    wounds = (wound for wound in character.wounds if any(e.condition == "shock" for e in wound.effects))
    causes = [ShockCause(wound.hidden, wound.since, wound) for wound in wounds]
    causes += [ShockCause(character.hides(m), m.since, None) for m in character.marks if m.name == "shock"]
    lasting = (each for each in character.lasting if any(e.condition == "shock" for e in each.effects))
    causes += [ShockCause(each.hidden, each.since, None) for each in lasting]
    is_in_sight = any(not cause.hidden for cause in causes)
    if (
        "shock" in state.ruleset.brought_conditions
        and not is_in_sight
        and _is_shock_brought(character, state)
    ):
        # Nothing records when a level began, so its minutes are the clock's own.
        causes.append(ShockCause(not _is_shock_brought(without_hidden(character), state), 0, None))
    return min(causes, key=lambda cause: (cause.hidden, cause.since), default=None)


def _is_shock_brought(character: Character, state: State) -> bool:
    """Returns whether the level of one of the character's tracks, or one of their conditions, brings shock."""
    ruleset = state.ruleset
    effects = [e for name in status_of(character, state).conditions for e in ruleset.condition(name).effects]
    for track in ruleset.tracks_with_levels:
        effects += track.effects_at(tracks.value_of(character, track))
    return any(effect.condition == "shock" for effect in effects)


class Shock(Procedure):
    name = "shock"
    about = "A character in shock takes 1 Constitution damage each minute."
    tracks = (CON_DAMAGE,)
    stats = (CON,)

    def could_kill(self, character: Character, state: State) -> bool:
        if "shock" in state.ruleset.brought_conditions or shock_of(character, state):
            return True
        # A pushed wound counts too: its effects are back in the morning. So does what a wound may leave.
        wounds = (replace(wound, pushed=False) if wound.pushed else wound for wound in character.wounds)
        effects = (e for wound in wounds for e in chain(wound.effects, *wound.kind.lasting.values()))
        return any(effect.condition == "shock" for effect in effects)

    def moments(self, character: Character, state: State, looking: Looking) -> Iterator[int]:
        if cause := shock_of(character, state):
            left = max(0, constitution(character) - character.tracks[CON_DAMAGE] - 1)
            # With no ten-minute save to stop for, shock would otherwise run all its course in one skip.
            is_stepwise = looking == "skip" and all(wound.treated for wound in character.wounds)
            is_watched = state.has_rules_for(character) or state.ruleset.tracks[CON_DAMAGE].levels
            yield next_interval_end(state.now, cause.since, MINUTE) + (
                0 if is_stepwise or is_watched else MINUTE * left
            )

    def apply_losses(self, scene: Scene, character: Character, start: int, end: int) -> None:
        if not (cause := shock_of(character, scene.state)):
            return
        damage = character.tracks[CON_DAMAGE] + intervals_between(start, end, cause.since, MINUTE)
        if points := tracks.set_value(character, scene.state.ruleset.tracks[CON_DAMAGE], damage):
            event = scene.tally(EventKind.DRAINED, character, cause.wound, points)
            if wound := cause.wound:
                wound.drained = wound.drained | {CON_DAMAGE: wound.drained.get(CON_DAMAGE, 0) + points}
            elif cause.hidden:
                character.set_unseen(CON_DAMAGE, character.unseen.get(CON_DAMAGE, 0) + points)
                event.unseen += points
            scene.mark_changed(character)

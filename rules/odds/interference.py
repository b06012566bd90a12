"""Whether rules could make the procedures' dates and odds wrong."""

from rules.engine.carers import care_given
from rules.engine.morning import NIGHTLY
from rules.engine.reach import Reach
from rules.procedures.fortitude import WEAKENED_BY, bear_on_saves
from rules.state import Character, State


def changes_weekly_odds(state: State, character: Character) -> bool:
    """Returns whether a rule, a track's level or a timed condition could change the odds that `Recovery` gives."""
    if any(
        bear_on_saves(level.effects, state) for t in state.ruleset.tracks_with_levels for level in t.levels
    ):
        return True
    if not (state.has_rules_for(character) or any(each.ends_at for each in character.marks)):
        return False
    reach = Reach(state, character, NIGHTLY, care_given(state, character))
    changed = [wound.kind for wound in character.wounds if wound.id in reach.changed]
    kinds = [*changed, *(row.wound for row in reach.rows if row.wound)]
    effects = [effect for row in reach.rows for effect in row.effects]
    effects += [e for kind in changed for each in (kind.until_healed, *kind.lasting.values()) for e in each]
    effects += [effect for name in reach.moved for effect in state.ruleset.condition(name).effects]
    is_queue_changed = any(kind.healing.by == "weekly" for kind in kinds)
    return is_queue_changed or bool(WEAKENED_BY & reach.moved) or bear_on_saves(effects, state)


def changes_fitness(reach: Reach) -> bool:
    """Returns whether a rule could give, end or retime a wound, or change a track."""
    return bool(reach.changed or reach.rows or reach.moved & reach.ruleset.tracks.keys())

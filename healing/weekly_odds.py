"""A patient's weekly odds, kept until their inputs change. Their row, cards and timeline all ask for them."""

from dataclasses import replace
from functools import partial

from characters.inputs import inputs_of
from rules.memo import memoized
from rules.odds import healing_odds
from rules.odds.weekly import NextRoll
from rules.state import Character, State


def next_roll(state: State, character: Character) -> NextRoll | None:
    """Returns the next weekly roll, or None if there is none or a rule could change its odds."""

    def work_out() -> NextRoll | None:
        recovery = healing_odds.recovery_of(state, character)
        return recovery.next_roll() if recovery else None

    return memoized(("next roll", character.id), _cache_inputs(state, character), work_out)


def turns(state: State, character: Character) -> dict[str, healing_odds.WeeklyWoundOdds]:
    """Returns the odds of each weekly wound by its id, in the order of the queue."""
    if character.recovery_at is None:
        return {}
    work_out = partial(healing_odds.turns, state, character)
    return memoized(("turns", character.id), _cache_inputs(state, character), work_out)


def _cache_inputs(state: State, character: Character) -> object:
    # Pages load different numbers of healed wounds, which have no bearing on the odds.
    return inputs_of(replace(character, past=()), state)

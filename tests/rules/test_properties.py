import random
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import game as rules
from rules.actions import ACTIONS
from rules.actions.time import Advance
from rules.danger import dies_in
from rules.dice.rolls import Dice, FailingDice
from rules.entry_ref import EntryRef
from rules.errors import Refused
from rules.narration import story
from rules.time import DAY, ROUND
from tests import strategies
from tests.games import RulesGame
from tests.strategies import any_action, play_at_random


@st.composite
def games(draw, systems=strategies.systems):
    seed = draw(strategies.seeds)
    game = RulesGame(draw(systems), seed=str(seed), **draw(strategies.settings))
    play_at_random(game, seed, draw(st.integers(4, 30)))
    return game


def advance(game, state, dice, count, unit):
    return rules.apply(
        state, Advance(unit=unit, count=count, confirm=True), dice, game.table_set, EntryRef("last", 999)
    )


def left_to_rest(game, seed):
    """Fresh wounds and hands on them, so that the clock has work to do."""
    rng = random.Random(seed)
    for _ in range(8):
        action = any_action(rng, game.state)
        try:
            if action.type in ("damage", "injury", "pressure", "treat", "heal", "add_character"):
                game.play(action)
        except Refused:
            continue
    return game.state


@pytest.mark.sweep
def test_random_play_uses_every_action():
    played = set()
    for seed in range(20):
        game, rng = RulesGame(["severity", "charts"][seed % 2], seed=str(seed)), random.Random(seed)
        for _ in range(100):
            with suppress(Refused):
                game.play(action := any_action(rng, game.state))
                played.add(action.type)
    assert played == ACTIONS.keys()


@settings(max_examples=150)
@given(games(), strategies.seeds, st.sampled_from(["round", "minute", "hour", "day", "week"]), st.data())
def test_one_long_advance_equals_any_split_of_it(game, seed, unit, data):
    start = left_to_rest(game, seed)
    parts = data.draw(st.lists(st.integers(1, 9), min_size=2, max_size=6))
    whole = advance(game, start, Dice("first"), sum(parts), unit)
    state, dice = start, Dice("second", whole.rolls, ask=True)
    for count in parts:
        state = advance(game, state, dice, count, unit).state
    assert state == whole.state
    assert dice.used == whole.rolls


@settings(max_examples=40)
@given(games(st.just("charts")), strategies.seeds)
def test_the_clock_jumps_to_where_single_rounds_would_arrive(game, seed):
    state = left_to_rest(game, seed)
    whole = advance(game, state, Dice("first"), 130, "round")
    dice = Dice("second", whole.rolls, ask=True)
    for _ in range(130):
        state = advance(game, state, dice, 1, "round").state
    assert state == whole.state


@settings(max_examples=150)
@given(games(), strategies.seeds)
def test_an_action_replays_from_its_rolls_and_never_changes_the_state_it_was_given(game, seed):
    rng = random.Random(seed)
    for number in range(100, 106):
        action, before, entry_ref = (
            any_action(rng, game.state),
            deepcopy(game.state),
            EntryRef(f"e{number}", number),
        )
        try:
            first = rules.apply(game.state, action, Dice("first"), game.table_set, entry_ref)
        except Refused:
            assert game.state == before
            continue
        assert game.state == before
        again = rules.apply(
            game.state, action, Dice("other", first.rolls, ask=True), game.table_set, entry_ref
        )
        assert (again.state, story(again.events)) == (first.state, story(first.events))
        game.state = first.state


@settings(max_examples=150)
@given(games(st.just("charts")), strategies.seeds)
def test_dies_in_is_when_they_do_die_if_every_roll_fails(game, seed):
    state = left_to_rest(game, seed)
    later = advance(game, state, FailingDice(), DAY // ROUND, "round").state
    for character in state.living:
        then = later.characters[character.id]
        assert dies_in(state, character) == (then.stopped_at - state.now if then.dead else None)


@given(games())
def test_nothing_happens_to_the_dead_or_the_retired(game):
    still = {id: character for id, character in game.state.characters.items() if not character.in_play}
    later = advance(game, game.state, Dice("any"), 3, "month").state
    assert replace(later, characters={id: later.characters[id] for id in still}).characters == still

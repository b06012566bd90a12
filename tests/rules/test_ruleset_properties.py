"""What holds in random play under any ruleset. Each seed makes a ruleset and a campaign of its own."""

import random
import re
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from functools import cache

import pytest

from rules import game as rules
from rules.actions.time import Advance
from rules.budget import TooManyRules
from rules.danger import danger_of, dies_in
from rules.dice.rolls import Dice, FailingDice, Roll
from rules.engine import clock
from rules.engine.morning import Nights
from rules.entry_ref import EntryRef
from rules.errors import ConfirmNeeded, Refused
from rules.events import Event
from rules.forecast import FORECAST_DAYS, forecast
from rules.narration import story
from rules.scene import Scene
from rules.state import Character
from rules.stored import Stored
from rules.time import DAY, ROUND
from rules.visibility import visible_state
from tests.games import RulesGame
from tests.random_rulesets import random_ruleset
from tests.strategies import any_action

pytestmark = pytest.mark.sweep
SEEDS, STEPS = range(10), 30
STORED = Stored(tuple[list[Character], list[Event]])


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    """Has rules that never end refused early, which is most of the time that these tests would take."""
    monkeypatch.setattr("rules.budget.MAX_STEPS", 600)
    monkeypatch.setattr("rules.budget.MAX_WORK", 100_000)


def answered(seed, given=()):
    """Returns dice that also answer the checks which only the table can make."""
    rng, either = random.Random(seed), [Roll(purpose="check", passed=passed) for passed in (True, False)]
    return Dice(str(seed), given, answers=rng.choices(either, k=300))


def apply(state, action, dice, number=999):
    return rules.apply(state, action, dice, state.picked_tables(), EntryRef(f"e{number}", number))


@cache
def played(seed):
    """Returns each action of a random campaign, with the state before it and its result, or None if it is refused."""
    state, rng, found = RulesGame(random_ruleset(seed)).state, random.Random(seed), []
    for number in range(1, STEPS + 1):
        action, before, result = any_action(rng, state), deepcopy(state.characters), None
        with suppress(Refused):
            result = apply(state, action, answered(number, action.rolls), number)
        # Also when it is refused.
        assert state.characters == before, (seed, number)
        found.append((number, state, action, result))
        state = result.state if result else state
    return found


def entries():
    return [(seed, *each) for seed in SEEDS for each in played(seed) if each[-1]]


def some_states():
    return [(seed, state) for seed in SEEDS for _, state, _, _ in played(seed)[9::10]]


def test_no_action_changes_the_state_that_it_is_given_and_every_result_can_be_stored_and_shown():
    for seed, number, _, _, result in entries():
        value = list(result.state.characters.values()), result.events
        assert STORED.read(STORED.write(value)) == value, (seed, number)
        assert "{" not in story(result.events)
    for _, state in some_states():
        for character in (seen := visible_state(state)).living:
            danger_of(seen, character)
    assert len(SEEDS) * STEPS / 2 < len(entries()) < len(SEEDS) * STEPS


def test_a_replay_from_the_stored_state_gives_the_same_state_and_report():
    for seed, number, state, action, result in entries():
        characters, _ = STORED.read(STORED.write((list(state.characters.values()), [])))
        stored = replace(state, characters={each.id: each for each in characters})
        again = apply(stored, action, Dice("other", result.rolls, ask=True), number)
        assert (again.state, again.events) == (result.state, result.events), (seed, number)


def without_ids(state):
    """Returns the characters as text, with numbers for the ids and no orders, which depend on the entry."""
    text, ids = re.sub(r"order=\d+", "", repr(state.characters)), {}
    return re.sub(r"'([0-9a-f]{12})", lambda found: str(ids.setdefault(found[1], len(ids))), text).split(", ")


@pytest.mark.parametrize(("unit", "most"), [("round", 1), ("minute", 9), ("hour", 20), ("day", 4)])
def test_a_long_advance_equals_any_split_of_it(unit, most):
    compared = 0
    for seed, state in some_states():
        parts = random.Random(seed).choices(range(1, most + 1), k=12 if unit == "round" else 3)
        with suppress(TooManyRules):
            whole = apply(state, Advance(count=sum(parts), unit=unit, confirm=True), answered(seed))
            dice = Dice("other", whole.rolls, ask=True)
            for number, count in enumerate(parts, 100):
                state = apply(state, Advance(count=count, unit=unit, confirm=True), dice, number).state
            assert (without_ids(state), dice.used) == (without_ids(whole.state), whole.rolls), seed
            compared += 1
    assert compared > len(some_states()) / 2


def naive_dies_in(state, character):
    """Returns the forecast as it is defined: the whole campaign's real clock, with no short cuts."""
    found = []
    for highest in False, True:
        scene = Scene.forecast(state, state.characters, FailingDice(highest))
        patient = scene.state.characters[character.id]
        clock.run(scene, state.now + FORECAST_DAYS * DAY, Nights(), lambda p=patient: p.dead, "forecast")
        found += [scene.state.now - state.now] * patient.dead
    return min(found, default=None)


def test_the_forecasts_short_cuts_change_nothing():
    deaths = []
    for seed, state in some_states():
        for character in state.living:
            with suppress(TooManyRules):
                deaths.append(naive_dies_in(state, character))
                assert forecast(state, character).dies_in == deaths[-1], (seed, character.name)
    assert any(deaths)
    assert not all(deaths)


@pytest.mark.parametrize("unit", ["round", "hour", "week"])
def test_no_party_member_dies_by_time_unannounced(unit):
    for seed, state in some_states():
        action, named = Advance(count=1, unit=unit), set()
        if unit == "round":
            named = {each.id for each in state.party if dies_in(state, each) == ROUND}
        # As a page does, it confirms those whom each question names, and no others.
        with suppress(TooManyRules):
            while True:
                try:
                    after = apply(state, action, answered(seed)).state
                    break
                except ConfirmNeeded as question:
                    named |= set(question.keys)
                    action = action.model_copy(update={"confirm": tuple(named)})
            assert {each.id for each in state.party if after.characters[each.id].dead} <= named, seed

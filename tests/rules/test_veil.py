from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.status import status_of
from rules.story import story
from rules.time import day_of
from rules.veil import for_player, veiled, veiled_state
from tests import strategies
from tests.games import RulesGame


def seen(game, name):
    return veiled(game[name], game.state)


def told(game, result, name):
    character = seen(game, name)
    return story(for_player(result.events, character, {character.id: name}))


def test_a_hidden_wound_shows_only_in_hit_points():
    game = RulesGame("charts")
    game.add("Gus", max_hp=60)
    hit = game.do("damage", {"chart": [7, 7]}, character="Gus", amount=60, chart="piercing", hidden=True)
    minute = game.do("advance", unit="minute", count=1)
    assert (told(game, hit, "Gus"), told(game, minute, "Gus")) == (
        "Gus takes 30 damage, and is at 30 hit points.",
        "Nothing changes.",
    )
    gus, status = seen(game, "Gus"), status_of(seen(game, "Gus"), game.state.settings)
    assert (gus.hp, gus.con_damage, gus.recovery_at, status.conditions, status.modifiers) == (
        10,
        0,
        None,
        {},
        {},
    )


def test_unconsciousness_stays_true():
    game = RulesGame("charts")
    game.add("Gus")
    hit = game.do(
        "damage",
        {"chart": 11, "death_save": [20]},
        character="Gus",
        amount=10,
        chart="bludgeoning",
        hidden=True,
    )
    assert list(status_of(seen(game, "Gus"), game.state.settings).conditions) == ["unconscious"]
    assert told(game, hit, "Gus") == "Gus takes 5 damage, and is at 5 hit points. Gus is unconscious."


def test_the_weekly_roll_counts_from_the_first_wound_that_shows():
    game = RulesGame("charts")
    game.add("Gus")
    bruise = {"table": "bludgeoning", "row": "Bruised"}
    game.do("add_wound", character="Gus", like=bruise, hidden=True)
    game.do("advance", unit="day", count=2)
    game.do("add_wound", character="Gus", like=bruise)
    assert (day_of(game["Gus"].recovery_at), day_of(seen(game, "Gus").recovery_at)) == (10, 10)


def test_a_player_hears_nothing_of_others_and_no_strangers_name():
    game = RulesGame("charts")
    for name in ("Gus", "Assassin"):
        game.add(name)
    hit = game.do(
        "damage", {"chart": [4, 4]}, character="Gus", others=["Assassin"], amount=10, chart="slashing"
    )
    assert "Assassin" not in told(game, hit, "Gus")
    assert told(game, game.do("treat", wound="Gus#1", healer="Assassin"), "Gus").startswith(
        "Someone starts to treat"
    )


def test_a_hidden_flesh_wound_is_not_told():
    game = RulesGame("severity")
    game.add("Ada")
    assert (
        told(game, game.do("injury", {"injury": 1}, character="Ada", hidden=True), "Ada")
        == "Nothing changes."
    )


@given(strategies.systems, strategies.seeds, st.integers(5, 40))
def test_players_see_the_status_of_the_wounds_that_show(system, seed, steps):
    game = RulesGame(system, seed=str(seed))
    strategies.play_at_random(game, seed, steps)
    for true, shown in zip(game.state.roster, veiled_state(game.state).roster, strict=True):
        bare = replace(true, wounds=[w for w in true.wounds if not w.hidden], lasting=shown.lasting)
        status, truth = status_of(shown, game.state.settings), status_of(true, game.state.settings)
        assert not any(injury.hidden for injury in shown.injuries)
        assert status.modifiers == status_of(bare, game.state.settings).modifiers
        assert (shown.hp, shown.dead, status.able) == (true.hp, true.dead, truth.able)


def test_what_a_hidden_wound_drained_stays_hidden_once_it_has_healed():
    game = RulesGame("charts")
    game.add("Gus", max_hp=99)
    game.do("damage", {"chart": [7, 7]}, character="Gus", amount=99, chart="piercing", hidden=True)
    game.do("advance", unit="minute", count=2)
    game.do("heal_wound", wound="Gus#1")
    assert (game["Gus"].con_damage, seen(game, "Gus").con_damage) == (2, 0)
    game.do("advance", unit="day", count=2)
    game.do("set_numbers", character="Gus", con_damage=1)
    assert seen(game, "Gus").con_damage == 1


def test_players_see_what_a_visible_wound_drains_beside_a_hidden_one():
    game = RulesGame("charts")
    game.add("Gus", max_hp=999)
    for hidden in True, False:
        game.do(
            "add_wound", character="Gus", like={"table": "piercing", "row": "Torso Puncture"}, hidden=hidden
        )
    game.do("advance", unit="minute", count=5)
    assert seen(game, "Gus").con_damage == 5


@pytest.mark.parametrize(("hidden", "conditions"), [(False, ["downed"]), (True, [])])
def test_being_downed_outlasts_its_wound_and_shows_only_if_that_did(hidden, conditions):
    game = RulesGame("severity")
    game.add("Ada")
    game.do("injury", {"injury": 14}, character="Ada", hidden=hidden)
    game.do("heal_wound", wound="Ada#1")
    assert list(status_of(seen(game, "Ada"), game.state.settings).conditions) == conditions

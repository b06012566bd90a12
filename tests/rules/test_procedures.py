"""Procedures, under rulesets that give them more to do than the built-in ones."""

import pytest

from rules.errors import Refused
from rules.time import HOUR, MINUTE
from tests.games import RulesGame
from tests.small_games import SmallGame, row


def with_shock(**row_cells):
    return SmallGame(
        procedures=["shock", "hit points"],
        stats={"con": 5},
        tracks={"hp": {"max": "sheet", "levels": {"1-2": "shock"}}, "con_damage": {}},
        conditions={"frozen": {"effects": "shock"}},
        rows=[row(**row_cells)],
    )


@pytest.mark.parametrize(
    ("type", "fields"), [("damage", {"amount": 8}), ("set_condition", {"condition": "frozen"})]
)
def test_shock_from_a_level_or_a_condition_drains_constitution(type, fields):
    game = with_shock()
    assert game.dies_in is None
    game.to_ida(type, **fields)
    assert game.dies_in == 5 * MINUTE
    game.wait(2, "minute")
    assert (game.track("Ida", "con_damage"), game.ida.visible("con_damage")) == (2, 2)


@pytest.mark.parametrize(("type", "field"), [("add_wound", "until_healed"), ("add_lasting", "effects")])
def test_shock_that_is_given_as_a_plain_condition_drains_constitution(type, field):
    game = RulesGame("charts")
    game.add("Ida", con=5)
    game.do(type, character="Ida", name="Chill", **{field: [{"kind": "condition", "name": "shock"}]})
    game.do("advance", unit="minute", count=2)
    assert game["Ida"].tracks["con_damage"] == 2


def test_the_forecast_sees_shock_that_a_wound_will_leave():
    game = SmallGame(
        procedures=["shock", "hit points"],
        stats={"con": 5},
        tracks={"hp": {"max": "sheet"}, "con_damage": {}},
        rows=[row(heals="1 hour", leaves="severe", lasting="condition: shock")],
    )
    game.roll(1)
    assert game.dies_in == HOUR + 5 * MINUTE


def test_only_a_new_wounds_conditions_end_a_clearing():
    game = RulesGame("charts")
    game.add("Ida")
    game.do("add_wound", character="Ida", name="Cut", until_healed=[{"kind": "condition", "name": "fear"}])
    game.do("set_condition", character="Ida", condition="fear", on=False)
    penalty = {"kind": "modifier", "name": "fear", "amount": -1}
    game.do("add_wound", character="Ida", name="Bite", until_healed=[penalty])
    assert game["Ida"].cleared == ("fear",)


def test_shock_from_a_hidden_wounds_condition_drains_out_of_sight():
    game = with_shock(until_healed="condition: frozen")
    game.roll(1, hidden=True)
    game.wait(2, "minute")
    assert (game.track("Ida", "con_damage"), game.ida.visible("con_damage")) == (2, 0)


def test_hit_points_have_a_maximum_of_at_least_1_and_other_tracks_may_have_0():
    with pytest.raises(Refused, match="Maximum hit points cannot be below 1"):
        RulesGame("charts").do("add_character", name="Ada", numbers={"hp": 0})
    game = SmallGame()
    game.to_ida("edit_character", numbers={"hp": 0})
    assert game.hp == 0


@pytest.mark.parametrize(("system", "treats"), [("charts", True), ("fifth", False)])
def test_only_first_aid_treats_a_wound_with_no_rule_for_that(system, treats):
    assert RulesGame(system).state.ruleset.treats_wounds == treats

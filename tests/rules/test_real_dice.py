"""Faces are typed as the dice show them."""

import pytest

from rules.dice.rolls import Dice, Roll
from rules.errors import BadDiceFaces, RollRequest
from tests.games import RulesGame


def rolled(dice, typed):
    return Dice("", [Roll(purpose="table", faces=typed)]).roll(RollRequest("a", "table", dice, "")).faces


@pytest.mark.parametrize(
    ("dice", "typed", "faces"),
    [
        ("1d10", [0], (10,)),
        ("2d10kl1", [0, 4], (10, 4)),
        ("1d6+1d10", [6, 0], (6, 10)),
        ("d%", [0], (100,)),
        ("1d100", [0, 0], (100,)),
        ("1d100", [0, 5], (5,)),
        ("1d100", [40, 5], (45,)),
        ("1d100", [4, 5], (45,)),
        ("1d100+5", [90, 0], (90,)),
        ("1d1000", [0], (1000,)),
        ("d66", [45], (4, 5)),
        ("d66+10", [4, 5], (4, 5)),
        ("100*1d6+10*1d6+1d6", [316], (3, 1, 6)),
    ],
)
def test_what_the_dice_show_is_recorded_as_plain_faces(dice, typed, faces):
    assert rolled(dice, typed) == faces


@pytest.mark.parametrize(
    ("dice", "typed"),
    [
        ("1d20", [0]),
        ("2d6", [45]),
        ("d66", [47]),
        ("d66", [40]),
        ("d66", [4]),
        ("d66", [-45]),
        ("1d100", [45, 5]),
        ("1d100", [4, 11]),
    ],
)
def test_what_they_cannot_show_is_refused_as_it_was_typed(dice, typed):
    with pytest.raises(BadDiceFaces, match=f"“{' '.join(map(str, typed))}” does not fit"):
        rolled(dice, typed)


def test_a_melee_d10_may_show_zero():
    game = RulesGame("severity")
    game.add("Ada")
    game.do("injury", {"injury": 8}, character="Ada", melee={"own": 0})
    assert game["Ada"].wounds[0].location == "torso"

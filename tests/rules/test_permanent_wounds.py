import pytest

from rules.engine import fitness
from rules.engine.morning import Nights
from tests.small_games import SmallGame


@pytest.mark.parametrize(
    ("rules", "obstacles"),
    [
        ([], []),
        (["on surgery: heal"], ["Gash needs surgery"]),
        (["after 3 days, if untreated: die"], ["Gash needs treatment"]),
        (["after 3 days: die"], ["Gash never heals"]),
    ],
)
def test_a_wound_that_nothing_can_change_leaves_them_fit(rules, obstacles):
    game = SmallGame.wounded(*rules)
    assert fitness.is_fit(game["Ida"], game.state) == (obstacles == [])
    assert fitness.obstacles(game.state, game["Ida"], Nights()) == obstacles


def test_downtime_does_not_call_them_still_hurt_once_it_is_treated():
    game = SmallGame.wounded("after 3 days, if untreated: die", "on surgery: treat")
    assert "Ida is still hurt: Gash" in game.says("downtime", count=1, unit="day")
    game.do("event", name="surgery")
    assert "Gash" not in game.says("downtime", count=1, unit="day")
    assert [wound.name for wound in game["Ida"].wounds] == ["Gash"]

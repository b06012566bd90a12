"""Wounds and lasting effects can be dated in the past, even before day 1."""

import pytest

from rules.differences import differences
from rules.errors import Refused
from rules.time import day_of, numbered_day
from tests.games import RulesGame


@pytest.fixture
def game():
    game = RulesGame("severity")
    game.add("Ada")
    return game


@pytest.mark.parametrize(("dates", "days"), [({"taken_day": -400}, (-400, 0)), ({}, (0, 0))])
def test_a_wound_that_has_already_healed_does_nothing(game, dates, days):
    fields = {"name": "Gored", "severity": "mortal", "rules": ["at once: die"], "healed_day": 0}
    assert (
        game.says("add_wound", character="Ada", **fields, **dates) == "Gored is added to Ada’s past (healed)."
    )
    [wound] = game["Ada"].injuries
    assert (wound.ended, day_of(wound.taken_at), day_of(wound.ended_at)) == ("healed", *days)
    assert not game.status("Ada").conditions


@pytest.mark.parametrize(("type", "date"), [("add_lasting", "since_day"), ("add_wound", "healed_day")])
def test_the_dead_can_be_given_a_past_from_before_they_died(game, type, date):
    game.do("add_wound", character="Ada", name="Fall", rules=["at once: die"])
    game.do("advance", unit="day", count=3)
    for dates in {}, {date: 2}:
        with pytest.raises(Refused, match="Ada is dead"):
            game.do(type, character="Ada", name="Burn", **dates)
    game.do(type, character="Ada", name="Burn", **{date: -400})
    assert [each.name for each in game["Ada"].injuries] == ["Fall", "Burn"]


def test_an_open_wound_from_before_day_1_heals_in_its_time_from_today(game):
    game.do("add_wound", {"duration": 2}, character="Ada", severity="light", taken_day=0)
    [wound], before = game["Ada"].wounds, game.state
    assert (day_of(wound.taken_at), day_of(wound.due_at)) == (0, 3)
    game.do("edit_wound", wound="Ada#1", taken_day=-729)
    assert differences(before, game.state, numbered_day) == [
        "Ada: Light wound was taken 2 years before day 1, not 1 day before day 1."
    ]


def test_a_lasting_effect_from_the_past_is_no_news(game):
    assert "is added to Ada’s past" in game.says("add_lasting", character="Ada", name="Limp", since_day=-9)
    assert day_of(game["Ada"].lasting[0].since) == -9
    game.do("edit_lasting", lasting="Ada#1", since_day=0)
    assert day_of(game["Ada"].lasting[0].since) == 0


@pytest.mark.parametrize(
    ("type", "dates", "message"),
    [
        ("add_wound", {"taken_day": 2}, "has not come yet"),
        ("add_wound", {"healed_day": 2}, "has not come yet"),
        ("add_wound", {"taken_day": 0, "healed_day": -1}, "healed before it was taken"),
        ("add_lasting", {"since_day": 2}, "has not come yet"),
    ],
)
def test_impossible_dates_are_refused(game, type, dates, message):
    with pytest.raises(Refused, match=message):
        game.do(type, character="Ada", name="Cut", **dates)

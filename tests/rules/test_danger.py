"""Who is dying, whether help arrives in time, and what a confirmation covers."""

import pytest

from rules.danger import can_treat_in_time, danger_of, dies_in, is_steady
from rules.errors import ConfirmNeeded
from rules.procedures import PROCEDURES
from rules.time import DAY, HOUR, MINUTE, ROUND
from tests.games import RulesGame
from tests.small_games import SmallGame


def bleed(game, name, rate, dc=10):
    effects = [{"kind": "bleeding", "amount": rate}]
    game.do("add_wound", character=name, name="Gash", dc=dc, until_treated=effects)


def hold(game, wound, healer):
    game.do("pressure", {"pressure": 99}, wound=wound, healer=healer)


@pytest.fixture
def game():
    game = RulesGame("charts")
    game.add("Gus", max_hp=8)
    game.add("Lena", heal=9)
    return game


def danger(game, name):
    return danger_of(game.state, game[name])


def test_a_treatment_that_ends_after_the_death_is_too_late(game):
    game.do("damage", {"chart": [7, 9]}, character="Gus", amount=17, chart="piercing")
    game.do("advance", unit="round", count=4, confirm=True)
    hold(game, "Gus#1", "Lena")
    assert can_treat_in_time(game.state, game["Gus"], game["Gus"].wounds[0], game["Lena"])
    game.do("advance", unit="round", count=1)
    assert not can_treat_in_time(game.state, game["Gus"], game["Gus"].wounds[0], game["Lena"])
    game.do("treat", wound="Gus#1", healer="Lena")
    found = danger(game, "Gus")
    assert (found.summary, found.help_is_in_time) == ("dies in 9 rounds", False)
    assert found.treated_too_late == {game["Gus"].wounds[0].id}


def test_a_treatment_that_is_rolled_in_the_last_round_is_in_time(game):
    game.do("set_numbers", character="Gus", hp=0)
    bleed(game, "Gus", 1)
    game.do("treat", wound="Gus#1", healer="Lena")
    assert (danger(game, "Gus").dies_in, danger(game, "Gus").help_is_in_time) == (MINUTE, True)


def test_help_is_too_late_if_the_healer_collapses_first(game):
    bleed(game, "Gus", 1)
    bleed(game, "Lena", 3)
    hold(game, "Gus#1", "Lena")
    assert not can_treat_in_time(game.state, game["Gus"], game["Gus"].wounds[0], game["Lena"])
    game.do("treat", wound="Gus#1", healer="Lena")
    assert danger(game, "Gus").treated_too_late
    assert not danger(game, "Gus").help_is_in_time


def test_help_is_not_enough_if_another_wound_kills(game):
    bleed(game, "Gus", 1)
    bleed(game, "Gus", 1)
    game.do("edit_character", character="Gus", max_hp=40)
    game.do("treat", wound="Gus#1", healer="Lena")
    found = danger(game, "Gus")
    assert (bool(found.treated_in_time), found.help_is_in_time) == (True, False)


def test_a_healer_who_lets_go_of_the_worse_wound_to_treat_is_too_late(game):
    bleed(game, "Gus", 5)
    game.do("add_wound", character="Gus", name="Bruise", dc=10)
    hold(game, "Gus#1", "Lena")
    gash, bruise = game["Gus"].wounds
    assert [can_treat_in_time(game.state, game["Gus"], w, game["Lena"]) for w in (gash, bruise)] == [
        True,
        False,
    ]


def test_the_condition_is_danger_with_no_time_limit(game):
    assert danger(game, "Gus") is None
    game.do("set_condition", character="Gus", condition="dying")
    assert (danger(game, "Gus").dies_in, danger(game, "Gus").summary) == (None, "dying")
    game.do("set_condition", character="Gus", condition="dead")
    assert danger(game, "Gus") is None


def slow_bleeder(level, rate):
    game = RulesGame("charts")
    game.add("Giant", max_hp=9_999, level=level, fort=-99)
    game.add("Lena")
    effects = [{"kind": "bleeding", "amount": rate}]
    game.do("add_wound", character="Giant", name="Gash", dc=10, until_healed=effects, healing={"by": "never"})
    game.do("treat_wound", wound="Giant#1")
    hold(game, "Giant#1", "Lena")
    return game


def test_a_death_days_away_is_foreseen():
    game = slow_bleeder(level=1, rate=2)
    assert 3 * DAY < dies_in(game.state, game["Giant"]) < 4 * DAY
    with pytest.raises(ConfirmNeeded, match="Giant dies in 3 days"):
        game.do("advance", unit="week", count=1)


def test_a_death_that_the_forecast_misses_is_still_confirmed():
    """Without rest he dies on the seventh day. The forecast, which lets him sleep, gives him three weeks."""
    game = slow_bleeder(level=999, rate=1)
    assert dies_in(game.state, game["Giant"]) > 14 * DAY
    with pytest.raises(ConfirmNeeded, match="This would kill Giant"):
        game.do("advance", unit="week", count=2, rest="none")
    game.do("advance", unit="week", count=2, rest="none", confirm=[game["Giant"].id])
    assert game["Giant"].dead


def test_a_list_confirms_only_those_in_it(game):
    bleed(game, "Gus", 2)
    bleed(game, "Lena", 1)
    with pytest.raises(ConfirmNeeded, match="Lena dies in 20 rounds") as asked:
        game.do("advance", unit="minute", count=5, confirm=[game["Gus"].id])
    game.do("advance", unit="minute", count=5, confirm=asked.value.keys)
    assert not game.state.party


@pytest.mark.parametrize("type", ["advance", "downtime"])
def test_one_round_is_confirmed_if_a_list_is_sent(game, type):
    bleed(game, "Gus", 18)
    assert dies_in(game.state, game["Gus"]) == ROUND
    with pytest.raises(ConfirmNeeded, match="Gus dies in the very next round"):
        game.do(type, unit="round", count=1, confirm=[])
    game.do(type, unit="round", count=1)
    assert game["Gus"].dead


def test_help_can_be_in_time_while_the_healer_is_being_treated_too(game):
    game.add("Mo")
    game.do("edit_character", character="Lena", max_hp=99)
    for patient, healer in (("Lena", "Mo"), ("Gus", "Lena")):
        bleed(game, patient, 1)
        game.do("treat", wound=f"{patient}#1", healer=healer)
    assert danger(game, "Gus").help_is_in_time


@pytest.mark.parametrize(
    ("rules", "dies_in", "summary", "is_grave"),
    [
        (["after 4 hours, if untreated: die"], 4 * HOUR, "dies in 4 hours", True),
        (["after 3 days: die", 'every day: check Grit; fail: say "Ow"'], 3 * DAY, "dies in 3 days", True),
        (["every round: check Grit; fail 3 times: die"], 3 * ROUND, "could die in 3 rounds", True),
        (["every day: check Grit; fail 5 times: die"], 5 * DAY, "could die in 5 days", False),
        (["every round: check Grit; fail 9999 times: die"], None, "may be in danger", False),
    ],
)
def test_only_a_death_that_is_certain_or_near_is_grave(rules, dies_in, summary, is_grave):
    game = RulesGame("injuries")
    game.add("Ulf")
    game.do("add_wound", character="Ulf", name="Fever", rules=rules)
    found = danger(game, "Ulf")
    assert (found.dies_in, found.summary.partition(":")[0], found.is_grave) == (dies_in, summary, is_grave)


def test_a_death_on_a_later_morning_is_whole_days_away_at_any_hour():
    game = RulesGame("injuries")
    game.add("Ulf")
    game.do("add_wound", character="Ulf", name="Fever", rules=["after 3 days: die"])
    game.do("advance", unit="hour", count=5)
    assert danger(game, "Ulf").summary == "dies in 3 days"


def test_only_fatigue_that_is_turned_on_has_buttons_and_warnings():
    for is_on in (True, False):
        game = RulesGame("charts", fatigue=True)
        game.add("Gus")
        game.do("fatigue", characters=["Gus"], amount=5)
        game.do("change_settings", settings={"fatigue": is_on})
        party, settings, procedures = game.state.party, game.state.settings, PROCEDURES.values()
        assert [b.key for each in procedures for b in each.buttons(settings)] == ["t", "g"] * is_on
        warnings = [words for each in procedures for words in each.warnings(party, settings)]
        assert warnings == ["Gus would faint at the end of a fight."] * is_on


@pytest.mark.parametrize("hit_points", range(8, 14))
def test_a_steady_healer_lasts_through_a_treatment(game, hit_points):
    game.add("Tor", max_hp=hit_points)
    game.do("add_wound", character="Lena", name="Sprain", dc=10)
    bleed(game, "Tor", 1)
    lasts = can_treat_in_time(game.state, game["Lena"], game["Lena"].wounds[0], game["Tor"])
    assert (is_steady(game.state, game["Tor"]), lasts) == (hit_points > 10, hit_points > 8)


@pytest.mark.parametrize(
    ("rule", "warning"),
    [
        ("after 3 days: die", "Ida dies in 3 days."),
        ("every day: check Grit; fail: die", "Ida could die in 1 day."),
    ],
)
def test_a_warning_says_whether_the_death_is_certain(rule, warning):
    with pytest.raises(ConfirmNeeded) as asked:
        SmallGame.wounded(rule).wait(1, "week", confirm=False)
    assert warning in asked.value.message


def test_the_report_of_a_wound_says_that_a_recurring_rule_can_kill():
    game = SmallGame.wounded("every 6 hours: check Death save; fail: die", "on poke: heal")
    assert game.story == (
        "Ida is wounded: Gash. Ida’s Gash: it can be lethal. "
        "Every 6 hours, they roll a Death save: on a fail, they die."
    )

"""What is said of the future agrees with what play then brings."""

from copy import copy
from fractions import Fraction
from itertools import product

import pytest

from rules.engine import fitness
from rules.engine.coming import rules_that_end
from rules.engine.morning import NIGHTLY, Nights
from rules.engine.reach import Reach
from rules.errors import Refused, RollNeeded
from rules.odds import healing_odds
from rules.prognosis.phrases import provided
from rules.prognosis.prospects import deadlines_and_checks, prospects_of
from rules.prognosis.rows import row_ending
from rules.time import DAY, HOUR
from tests.games import RulesGame
from tests.healing.patients import HIT_POINTS, ruled
from tests.random_rulesets import random_ruleset
from tests.strategies import play_at_random

FEVER = {"name": "Fever", "heals": "never", "rules": "every day: check Grit (1d20 >= 11); pass 2 times: heal"}
SCAB = {"name": "Scab", "heals": "3 days"}
LAME = {"name": "Lame", "heals": "never"}


def first(game):
    return deadlines_and_checks(game["Gus"], game.state)[0]


@pytest.mark.parametrize(
    ("heals", "rules", "words"),
    [
        (
            "2 weeks",
            ["after 1d6 hours, if untreated: die", "on surgery: heal", "every day: add sore"],
            "2 weeks; kills in 1d6 hours unless treated; cured by surgery",
        ),
        ("never", [], "never heals"),
        (
            "never",
            ["on magic: heal", "on rest: heal", "on tea, if foe: heal"],
            "cured by magic or rest; cured by tea if they are a foe",
        ),
        ("when the GM says", ["on first aid: treat"], "heals when the GM says; treated by first aid"),
        ("never", ["on full rest, 10 times: heal"], "heals after 10 days of full rest"),
        ("never", ["on bath, 3 times, if body > 1: heal"], "heals after bath 3 times if body is above 1"),
        ("1 day", ["on care: shorten by 1 day"], "1 day; each night with a carer shortens it by 1 day"),
        ("never", ["after 2 days, if not splinted: become Lame"], "becomes Lame in 2 days unless splinted"),
        (
            "never",
            ["every day: check Grit; pass 2 times: heal; fail: become Lame, roll Hurts, trigger fit"],
            "Grit check every day (2 passes heal it, "
            "a fail makes it Lame, brings a result from Hurts and counts as fit)",
        ),
        (
            "1 day",
            ['on surgery: check Surgery; pass: treat, remove 2 sore, set hp to 1; fail: say "Oh"'],
            "1 day; Surgery check (a pass treats it, removes 2 sore and sets hp to 1)",
        ),
        (
            "1 day",
            ["every hour: add 2 sore for 1 day, die"],
            "1 day; adds 2 sore for 1 day and kills every hour",
        ),
    ],
)
def test_how_a_row_ends(heals, rules, words):
    game = ruled(heals, *rules, stages=[LAME], **HIT_POINTS)
    assert row_ending(game.state.ruleset.tables[0].table.rows[0]) == words


@pytest.mark.parametrize("test", ["treated", "not untreated"])
def test_a_treated_wound_is_not_said_to_wait_for_treatment(test):
    game = ruled("never", f"after 3 weeks, if {test}: heal")
    tests = game.state.ruleset.tables[0].table.rows[0].rules[0].tests
    assert provided(tests, game["Gus"].wounds[0]) == " if it is treated"
    game.do("treat_wound", wound="Gus#1")
    assert provided(tests, game["Gus"].wounds[0]) == ""


def test_how_rows_without_rules_end():
    rows = [row for each in RulesGame("severity").table_set.in_play for row in each.table.rows]
    endings = set(map(row_ending, rows))
    assert "no wound" in endings
    assert any(words.endswith("if survived") for words in endings)
    row = next(row for row in rows if row.wound and not row.wound.survived)
    unsure = row.wound.model_copy(update={"healing": type(row.wound.healing)(by="unsure")})
    assert row_ending(row.model_copy(update={"wound": unsure})) == "no end chosen yet"


@pytest.mark.parametrize(
    ("test", "sides"),
    [("2d6 + body >= 8", (6, 6)), ("1d6 / 2 - 1d4 * 2 = 0 - body", (6, 4)), ("2d4kl1 < body + 1", (4, 4))],
)
def test_a_checks_chance_is_the_share_of_rolls_that_pass_in_play(test, sides):
    game = ruled("never", f"every day: check Grit ({test}); pass: heal")
    healed = []
    for faces in product(*(range(1, n + 1) for n in sides)):
        played = copy(game)
        played.do("advance", {"check": faces}, unit="day", count=1)
        healed.append(not played["Gus"].wounds)
    assert 0 < first(game).chance == Fraction(sum(healed), len(healed)) < 1


@pytest.mark.parametrize("test", ["", " (100d100 > 5000)"])
def test_a_check_with_unknown_or_countless_rolls_has_no_chance(test):
    assert first(ruled("never", f"every day: check Grit{test}; pass: heal")).chance is None


def test_a_deadline_names_what_would_help_in_time():
    rules = [
        "on surgery: treat",
        "on prayer: trigger miracle",
        "on miracle: heal",
        "on care: heal",
        "on bath: add wet",
    ]
    game = ruled("2 weeks", "after 3 hours, if untreated: die", *rules, events={"surgery": "2 hours"})
    found = first(game)
    assert (found.left, found.name, found.kills, found.worsens) == (3 * HOUR, "Hurt", True, False)
    assert (found.helps, found.too_late) == (["surgery", "miracle", "prayer"], [])
    game.do("advance", unit="hour", count=1)
    assert (first(game).helps, first(game).too_late) == (["miracle", "prayer"], ["surgery"])
    game.do("treat_wound", wound="Gus#1")
    assert not deadlines_and_checks(game["Gus"], game.state)


def test_a_conditions_deadline_is_helped_by_whatever_ends_the_condition_or_its_test():
    game = ruled(
        "never",
        "on stitches: treat",
        "on magic: heal",
        row={"until_treated": "condition: dying"},
        conditions={"dying": {"rules": "every round, if hp < 99 and not held: check Death save; fail: die"}},
        rules=["on slap: remove dying", "on hold: add held", "on potion: raise hp by 1", 'on song: say "La"'],
        **HIT_POINTS,
    )
    assert (first(game).name, first(game).helps) == ("dying", ["slap", "hold", "potion", "stitches", "magic"])


def test_what_comes_after_a_wound_or_a_condition_has_ended_is_no_prospect():
    conditions = {"doomed": {"rules": "after 2 hours: die"}}
    game = ruled("1 day", "after 2 days: die", "on night, 3 times: die", conditions=conditions)
    game.do("set_condition", character="Gus", condition="doomed", on=True, count=1, unit="hour")
    assert prospects_of(game["Gus"], game.state) == []
    game.do("set_condition", character="Gus", condition="doomed", on=True)
    assert first(game).name == "doomed"
    assert first(ruled("1 week", "on night, 3 times: die")).due_at == 3 * DAY
    assert first(ruled("1 day", "after 2 days: die", "on night: lengthen by 1 day")).kills


@pytest.mark.parametrize(("stage", "worsens"), [("Scab", False), ("Lame", True)])
def test_a_stage_that_only_heals_is_no_worsening(stage, worsens):
    game = ruled("never", f"after 2 days: become {stage}", stages=[SCAB, LAME])
    assert [each.worsens for each in prospects_of(game["Gus"], game.state)] == [worsens]


def test_only_rules_that_could_still_run_can_end_a_wound():
    game = ruled(
        "1 week", "on magic: heal", "on tea: treat", "after 1 day, if untreated: become Lame", stages=[LAME]
    )
    game.do("treat_wound", wound="Gus#1")
    assert list(map(str, rules_that_end(game["Gus"].wounds[0], game.state.ruleset))) == ["on magic: heal"]


def test_the_unhurt_and_the_dead_have_no_prospects_and_a_rule_whose_test_fails_is_none():
    game = ruled(None, rules=["on night, if foe: die"])
    assert prospects_of(game["Gus"], game.state) == []
    game = ruled("never", "after 1 hour: die")
    game.do("advance", unit="day", count=1, confirm=True)
    assert prospects_of(game["Gus"], game.state) == []


def test_reach_follows_slow_growth_further_tables_and_procedures():
    rules = ["on night: set stress to stress + 1", "on night: roll Hurts"]
    tracks = {"stress": {"max": 50}, "con_damage": {}}
    more = {"tracks": tracks, "rules": rules, "procedures": ["shock"], "stats": {"con": 10}}
    game = ruled(None, "after 1 day: become Lame", row={"then": "location"}, stages=[LAME], **more)
    game.do("set_condition", character="Gus", condition="shock", on=True)
    ranges = Reach(game.state, game["Gus"], NIGHTLY, game["Gus"].care).ranges
    assert (ranges.of("stress"), ranges.of("con_damage").high > 0) == ((0, 50), True)


def test_a_procedure_restores_only_the_tracks_that_the_ruleset_has():
    game = ruled(None, procedures=["natural healing"], stats={"level": 2}, **HIT_POINTS)
    game.do("damage", character="Gus", amount=1)
    assert fitness.obstacles(game.state, game["Gus"], Nights()) == []


def test_a_rule_is_coming_only_if_its_test_holds():
    game = ruled("never", "on night, if foe: die", "on night: trigger fit", "on fit: check Grit; fail: die")
    assert [each.rule.event for each in deadlines_and_checks(game["Gus"], game.state)] == ["fit"]


# Downtime


@pytest.mark.parametrize(
    ("heals", "rules", "day"),
    [
        ("never", ["after 2 days: become Scab"], 6),
        ("never", ["on sleep, 400 times: heal"], 401),
        ("6 days", ["on night: shorten by 1 day"], 4),
        ("never", ["after 1 day: add numb", "every 2 days, if numb: heal"], 4),
        ("2 hours", ["when it heals: lower hp by 4"], 3),
    ],
)
def test_downtime_waits_for_what_rules_will_mend_and_ends_on_the_day_foreseen(heals, rules, day):
    nightly = ["on sleep: trigger long rest", "on long rest: raise hp by 2"]
    game = ruled(heals, *rules, stages=[SCAB], rules=nightly, **HIT_POINTS)
    foreseen = healing_odds.Mending(game.state, game["Gus"])
    game.do("downtime", until="fit")
    assert (foreseen.is_known, foreseen.earliest, game.state.day) == (True, day, day)
    assert fitness.is_fit(game["Gus"], game.state)


@pytest.mark.parametrize(
    ("heals", "rules", "why"),
    [
        ("never", ["on magic: heal", "on full rest, 9 times: heal"], "Hurt needs magic or full days of rest"),
        ("never", ["on care: check Medicine; pass: become Scab"], "Hurt needs a carer"),
        ("never", ["on salve: treat", "after 1 day, if treated: heal"], "Hurt needs salve"),
        ("never", ["after 1 day: become Lame"], "Hurt will not heal by itself"),
        ("never", ["every day: become Hurt"], "Hurt will not heal by itself"),
        ("never", ["every day: check Grit (1d6 + body > 9); pass: heal"], "Hurt will not heal by itself"),
        ("3 days", ["on night: lengthen by 2 days"], "time is not mending Hurt"),
        ("when the GM says", ["on night: add sore"], "Hurt heals when the GM says"),
    ],
)
def test_downtime_does_not_wait_for_what_will_not_mend_and_says_what_would_help(heals, rules, why):
    with pytest.raises(Refused, match=f"More time would heal nobody. Gus: {why}.$"):
        ruled(heals, *rules, stages=[SCAB, LAME]).do("downtime", until="fit")


def test_no_day_of_recovery_is_foreseen_for_someone_who_dies_first():
    game = ruled("never", "on sleep, 5 times: heal", "after 2 days: die")
    assert not healing_odds.Mending(game.state, game["Gus"]).is_known


def test_downtime_waits_for_checks_but_not_for_ever():
    game = ruled("never", "after 1 day: become Fever", stages=[FEVER])
    assert not healing_odds.Mending(game.state, game["Gus"]).is_known
    unlucky = copy(game)
    game.do("downtime", until="recovery")
    assert not game["Gus"].wounds
    said = unlucky.says(
        "downtime", until="fit", rolls=[{"purpose": "check", "passed": False, "for_the_rest": True}]
    )
    assert "time is not mending Fever" in said
    assert unlucky.state.day < 400


def test_healing_is_offered_only_for_the_track_that_it_raises():
    game = ruled(
        None, tracks={"stress": {"levels": {"1+": "-1 melee"}}}, rules=["on party: lower stress by 1"]
    )
    game.do("set_numbers", character="Gus", tracks={"stress": 1})
    assert fitness.obstacles(game.state, game["Gus"], Nights()) == [
        "this rest does nothing for their stress (that takes party)"
    ]


def test_a_track_is_waited_for_as_far_as_it_mends():
    rules = ["on sleep, if hp < 5: raise hp by 1", "on long rest: set hp to max hp"]
    game = ruled(None, rules=rules, **HIT_POINTS)
    game.do("damage", character="Gus", amount=8)
    said = game.says("downtime", until="fit")
    assert game.state.day == 4
    assert "this rest does nothing for their hp (that takes long rest or healing)" in said


@pytest.mark.parametrize(
    ("track", "rules", "value", "is_fit"),
    [
        ({"max": 3, "start": "max"}, ["on new session: set luck to 3"], 1, True),
        ({"levels": {"1+": "+1 melee"}}, ["on night: raise luck by 1"], 2, True),
        ({"levels": {"2+": "-1 melee"}}, [], 1, True),
        ({"levels": {"2+": "-1 melee"}}, [], 2, False),
        ({}, ["on sleep: lower luck by 1"], 1, False),
        ({"max": 3, "start": 3}, ["on sleep: raise luck by 1"], 1, False),
    ],
)
def test_only_a_track_that_is_a_harm_makes_someone_unfit(track, rules, value, is_fit):
    game = ruled(None, tracks={"luck": track}, rules=rules)
    game.do("set_numbers", character="Gus", tracks={"luck": value})
    assert fitness.is_fit(game["Gus"], game.state) == is_fit


# The procedures' odds

WEEKLY = {"procedures": ["weekly recovery"], "stats": {"fort": 0}, "row": {"dc": "11"}}
WEAK = {"weak": {"effects": "condition: frail"}, "frail": {"effects": "-2 Fortitude; condition: weak"}}


@pytest.mark.parametrize(
    ("rules", "more", "has_odds"),
    [
        ([], {}, True),
        (["on magic: heal", "every day: add itchy"], {}, True),
        (["on full rest, 3 times: heal"], {}, False),
        (["after 3 days: add weak"], {"conditions": WEAK}, False),
        ([], {"rules": ["on no sleep: roll Hurts"]}, False),
        ([], {"tracks": {"stress": {"levels": {"3+": "-1 Fortitude"}}}}, False),
    ],
)
def test_weekly_odds_are_left_out_if_a_rule_could_change_them(rules, more, has_odds):
    game = ruled("weekly recovery", *rules, **WEEKLY | more)
    assert healing_odds.expected_weeks(game.state, game["Gus"]) == (2 if has_odds else None)
    assert healing_odds.Mending(game.state, game["Gus"]).is_known or not has_odds


def later(game, days, passed):
    """Returns a copy of the game that many days on, with any check that has no dice answered alike."""
    game, answers = copy(game), []
    while True:
        try:
            game.do("advance", unit="day", count=days, confirm=True, rolls=answers)
        except RollNeeded:
            answers = [*answers, *[{"purpose": "check", "passed": passed, "for_the_rest": True}] * 5]
        else:
            return game


@pytest.mark.parametrize("seed", range(40))
def test_random_play_brings_nothing_that_was_ruled_out(seed, monkeypatch):
    # A rule that runs every round for days is refused sooner, which keeps this quick.
    monkeypatch.setattr("rules.budget.MAX_STEPS", 1_000)
    game = RulesGame(random_ruleset(seed), seed=str(seed))
    play_at_random(game, seed, 14)
    state = game.state
    try:
        after = later(game, 5, passed=seed % 2 == 0).state
    except Refused:
        after = state
    for character in state.party:
        then, reach = after.characters[character.id], Reach(state, character, NIGHTLY, character.care)
        for name, value in then.tracks.items() if not then.dead else ():
            assert reach.ranges.of(name).low <= value <= reach.ranges.of(name).high, name
        healed = {wound.id: wound.ended_at for wound in then.past[len(character.past) :]}
        assert healed.keys() & {wound.id for wound in character.wounds} <= reach.healed
        for id, ending in healing_odds.endings(state, character).items() if not then.dead else ():
            assert healed.get(id) == (ending.at if ending.at <= after.now else None)
        trial = healing_odds.Mending(state, character).trial
        is_usual = not (character.care.carer or character.downtime_rest)
        if trial and is_usual and state.day < trial.state.day <= after.day:
            played = later(game, trial.state.day - state.day, passed=True).state.characters[character.id]
            assert (played.tracks, played.wounds) == (trial.patient.tracks, trial.patient.wounds)

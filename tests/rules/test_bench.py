"""The bench, hard travel and replacements, on the rules alone."""

import pytest

from rules.differences import differences
from rules.errors import ConfirmNeeded, Refused
from rules.visibility import visible_character
from tests.games import RulesGame

SORE = {"name": "Sprain", "healing": {"by": "time", "dice": "10", "unit": "day"}}
MARCH = {"unit": "day", "count": 3, "travel": True}
ROAD = '''
woundbook = "ruleset"
format = 1
name = "Road"
events = { camp = "" }
rules = """
on hard travel: raise strain by 2
on no sleep: raise strain by 1
on camp: raise strain by 1
when strain >= 8: die
"""
[tracks.strain]
[conditions.lame]
text = "Cannot walk far."
'''


def party(system="severity", **sheet):
    game = RulesGame(system)
    for name in ("Ada", "Bo"):
        game.add(name, **sheet)
    return game


def levels(game, track="fatigue"):
    return [each.tracks[track] for each in game.state.party]


def test_the_benched_heal_under_their_care_and_miss_the_partys_fights_nights_and_marches():
    game = party()
    game.do("add_wound", character="Bo", **SORE)
    game.do("set_care", character="Bo", carer="Sato")
    game.do("fatigue", characters=["Bo"], amount=2)
    assert game.says("bench", characters=["Bo"]) == "Bo stays behind, on the bench."
    assert game.says("bench", characters=["Bo"]) == "Nothing changes."
    game.do("end_fight")
    game.do("advance", unit="day", count=1, rest="none")
    assert levels(game) == [1, 1]
    game.do("advance", **MARCH)
    assert levels(game) == [4, 0]
    assert "Bo recovers on day 11" in game.says("advance", unit="week", count=1)
    assert game["Bo"].care.carer == "Sato"
    assert game.says("bench", characters=["Bo"], on=False) == "Bo rejoins the party."


def test_an_event_reaches_the_benched_only_by_name():
    game = party(ROAD)
    game.do("bench", characters=["Bo"])
    game.do("event", name="camp")
    assert levels(game, "strain") == [1, 0]
    game.do("event", name="camp", characters=["Bo"])
    assert levels(game, "strain") == [1, 1]


def test_downtime_does_not_wait_for_the_benched():
    game = party()
    game.do("add_wound", character="Bo", **SORE)
    game.do("fatigue", characters=["Ada"], amount=2)
    game.do("bench", characters=["Bo"])
    assert "Bo is still hurt: Sprain" in game.says("downtime", until="fit")
    assert game.state.day == 3


def test_time_does_not_kill_the_benched_unannounced():
    game = party("injuries")
    game.do("add_wound", character="Bo", name="Venom", rules=["after 2 days: die"])
    game.do("bench", characters=["Bo"])
    with pytest.raises(ConfirmNeeded, match="Bo dies"):
        game.do("downtime")


def test_only_the_party_is_benched_and_retiring_ends_it():
    game = party()
    game.add("Wolf", kind="foe")
    with pytest.raises(Refused, match="not in the party"):
        game.do("bench", characters=["Wolf"])
    game.do("bench", characters=["Bo"])
    with pytest.raises(Refused, match="leave the bench"):
        game.do("edit_character", character="Bo", kind="foe")
    game.do("retire", characters=["Bo"])
    game.do("recall", character="Bo")
    assert not game["Bo"].benched


def test_a_fix_says_who_is_now_benched():
    game = party()
    game.do("add_wound", character="Bo", **SORE)
    before = game.state
    game.do("bench", characters=["Bo"])
    assert "on the bench" in " ".join(differences(before, game.state, str))


def test_each_day_of_hard_travel_is_a_level_of_fatigue_until_they_faint():
    game = party()
    game.add("Wolf", kind="foe")
    done = game.do("downtime", **MARCH)
    assert (levels(game), game["Wolf"].tracks["fatigue"]) == ([3, 3], 0)
    assert done.summary == "the hard travel of 3 days"
    told = game.says("advance", **MARCH)
    assert "to day 7 (hard travel). Ada gains 3 levels of fatigue." in told
    assert "Ada slows the party: fainted, and has to be carried." in told


def test_hard_travel_leaves_hit_points_to_mend_and_fatigue_off_if_it_is():
    game = party("charts", hp=5)
    game.do("advance", **MARCH)
    assert (levels(game), levels(game, "hp")) == ([0, 0], [8, 8])


def test_rules_hear_each_day_and_ask_before_it_kills():
    game = party(ROAD)
    game.do("set_care", character="Bo", bed_rest=True)
    assert "Bo slows the party: resting all day, and has to be carried." in game.says("advance", **MARCH)
    assert levels(game, "strain") == [6, 0]
    with pytest.raises(ConfirmNeeded, match="would kill Ada"):
        game.do("advance", **MARCH)


def test_the_report_quotes_what_slows_someone_and_players_do_not_see_a_hidden_cause():
    game = party(ROAD)
    effects = [
        {"kind": "modifier", "name": "movement_ft", "amount": -10},
        {"kind": "modifier", "name": "movement_rate", "amount": 1},
        {"kind": "note", "text": "It aches."},
    ]
    game.do("add_wound", character="Ada", until_healed=effects, hidden=True, **SORE)
    game.do("set_condition", character="Bo", condition="lame")
    slow = [event for event in game.do("advance", **MARCH).events if event.kind == "slows_party"]
    assert [(e.text, e.was_hidden) for e in slow] == [("Sprain (-10 ft. movement)", True), ("lame", False)]
    game.do("set_numbers", character="Ada", tracks={"strain": 0})
    game.do("bench", characters=["Ada"])
    assert not visible_character(game["Ada"], game.state).benched_to_heal


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"unit": "hour"}, "counted in days"),
        ({"rest": "full"}, "no day of rest"),
        ({"until": "fit"}, "set time"),
    ],
)
def test_hard_travel_that_makes_no_sense_is_refused(fields, words):
    with pytest.raises((Refused, ValueError), match=words):
        party().do("downtime", **MARCH | fields)


@pytest.mark.parametrize(
    ("system", "numbers", "mark"),
    [
        ("fifth", {"hp": 9}, lambda game: game.track("Ada", "exhaustion") == 1),
        (
            "d66",
            dict.fromkeys(["strength", "agility", "wits", "empathy"], 3),
            lambda g: g.track("Ada", "agility") == 2,
        ),
        ("dismemberment", {"hp": 9}, lambda game: "weary" in game.status("Ada").conditions),
        ("scars", {"guard": 3, "strength": 9}, lambda game: "deprived" in game.status("Ada").conditions),
    ],
)
def test_a_shipped_game_tires_on_a_march_and_a_day_of_rest_undoes_it(system, numbers, mark):
    game = party(system, numbers=numbers)
    failed = [{"purpose": "check", "character": "Ada", "passed": False}] * 2
    game.do("advance", **MARCH | {"count": 1}, rolls=failed)
    assert mark(game)
    game.do("advance", unit="day", count=1, rest="full")
    assert not mark(game)


def test_a_replacement_takes_the_place_of_a_dead_party_member_once():
    game = party()
    with pytest.raises(Refused, match="not dead"):
        game.do("replace", character="Bo", name="Cy")
    game.do("set_condition", character="Bo", condition="dead", confirm=True)
    replacement = game.action("replace", character="Bo", name="Cy")
    assert game.play(replacement).summary == "replacing Bo"
    assert [each.name for each in game.state.roster] == ["Ada", "Cy"]
    with pytest.raises(Refused, match="already left play"):
        game.play(replacement)
    assert game.action("replace", character="Bo", name="Di").replacing(replacement).name == "Di"
    with pytest.raises(Refused, match="cannot change who"):
        game.action("replace", character="Ada", name="Cy").replacing(replacement)

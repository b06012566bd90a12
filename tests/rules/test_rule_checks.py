"""A rule's checks, and the report of rules that have run."""

import pytest

from rules.errors import BadDiceFaces, RollNeeded
from rules.narration import working
from tests.small_games import COUNT, SmallGame, answers, row, totals

# Checks


def test_passes_and_fails_are_counted_apart_and_need_not_come_in_a_row():
    game = SmallGame("on poke: check Luck; pass 2 times: raise n by 1; fail 3 times: raise n by 10")
    results = [True, False, False, True, True, False, True]
    assert [game.event("poke", rolls=answers(each)) and game.n for each in results] == [0, 0, 0, 1, 1, 11, 12]


@pytest.mark.parametrize(
    ("roll", "passed"),
    [
        ({"faces": [3, 3]}, 1),
        ({"faces": [2, 3]}, 0),
        ({"total": 7}, 0),
        ({"total": 8}, 1),
        ({"passed": True}, 1),
    ],
)
def test_a_check_with_a_test_takes_faces_a_total_or_an_answer(roll, passed):
    game = SmallGame(f"on poke: check Grit (2d6 + body >= 8); pass: {COUNT}", stats={"body": 2})
    game.event("poke", rolls=[{"purpose": "check", **roll}])
    assert game.n == passed


def test_a_check_with_no_dice_stops_and_asks():
    game = SmallGame.wounded(f"every round: check Will to live; pass: {COUNT}")
    with pytest.raises(RollNeeded, match="Is Ida’s Will to live for Gash passed or failed") as raised:
        game.wait(3, rolls=answers(True))
    assert raised.value.needs[0].dice is None
    with pytest.raises(BadDiceFaces, match="has no dice here"):
        game.wait(1, dice={"check": 12})
    game.wait(3, rolls=[*answers(False), {"purpose": "check", "passed": True, "for_the_rest": True}])
    assert game.n == 2


@pytest.mark.parametrize(
    "roll", [{"purpose": "amount", "passed": True}, {"purpose": "check", "total": 3, "for_the_rest": True}]
)
def test_only_a_check_is_answered(roll):
    with pytest.raises(ValueError, match="Only a check can be passed or failed"):
        SmallGame().event("poke", rolls=[roll])


def test_without_procedures_a_death_save_is_a_check_and_shock_a_plain_condition():
    game = SmallGame(rows=[row(at_once="death save", until_healed="shock", dc=10)])
    game.roll(1, rolls=answers(True))
    assert (game.wait(1, "month").rolls, game.conditions, game.hp) == ([], {"shock": 1}, 10)
    game.roll(1, rolls=answers(False))
    assert game.ida.dead


# The report


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("every round: lower hp by 1", "Ida loses 4 hp to the Gash, and is at 6."),
        ("every round: raise max hp by 2", "Ida gains 8 maximum hp from the Gash, and is at 18."),
        (
            "every round: check Luck (1d4 > 4); fail: treat",
            "Ida is treated for the Gash. Ida fails the Luck check for the Gash 4 times.",
        ),
        (
            "every round: check Luck (1d4 > 0); pass 9 times: heal",
            "Ida passes the Luck check for the Gash 4 times (4 of 9).",
        ),
        (
            "every round: check Luck (1d4 > 4); fail 2 times: die",
            "Ida fails the Luck check for the Gash twice. Ida dies of the Gash.",
        ),
        ('every round: say "It throbs"', "Ida (Gash): It throbs (4 times)."),
        (
            "every round: add sore for 2 rounds",
            "Ida is sore (for 2 rounds). Ida is still sore (for 2 rounds).",
        ),
        ("every round: lengthen by 1 minute", "Ida will now recover from the Gash in 1 hour and 3 minutes."),
        ("every round: become Gash", "Ida’s wound changes: Gash (4 times). It heals in 1 hour, on day 1."),
    ],
)
def test_repeats_are_tallied(rule, words):
    game = SmallGame.wounded(rule, heals="1 hour")
    game.wait(4)
    assert game.story == f"Time moves on 4 rounds. {words}"


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (["on hit: die"], "Ida dies (on a hit)."),
        (["on hit, if damage > hp: die"], "Ida dies because the damage is above their hp."),
        (
            ["on hit, if damage and lost hp < max hp: die"],
            "Ida dies because the hit does damage and the hp lost is below their maximum hp.",
        ),
        (["when hp < 5: die"], "Ida dies."),
        (["when n = 3: die", "on hit: raise n by 3"], "Ida dies."),
        (["on hit: add poisoned, trigger poke"], "Ida dies of being poisoned."),
        (["on hit: add dying, trigger poke"], "Ida dies."),
        (["on hit: roll Cuts"], "Ida rolls on Cuts: Beheaded. Ida dies."),
    ],
)
def test_a_death_says_what_it_comes_of(rules, words):
    conditions = {name: {"rules": "on poke: die"} for name in ("poisoned", "dying")}
    game = SmallGame(*rules, conditions=conditions, rows=[{"name": "Beheaded", "rules": "at once: die"}])
    game.to_ida("damage", amount=6)
    assert game.story.endswith(f". {words}")


def test_dice_that_change_nothing_are_still_in_the_working():
    game = SmallGame("on poke: raise hp by 1d4, remove 1d4 sore")
    game.event("poke", rolls=totals("amount", 3, 2))
    assert working(game.last.events) == ["Hp: a total of 3", "Stacks of sore: a total of 2"]


def test_a_track_that_rises_and_falls_is_given_one_value():
    game = SmallGame.wounded("every round: raise n by 2, lower n by 1")
    said = game.says("advance", unit="round", count=3)
    assert "Ida gains 6 n from the Gash. Ida loses 3 n to the Gash, and is at 3." in said

"""The forecast of a death by rules, what needs confirming, and the limits on what rules may do."""

import sys
from inspect import stack

import pytest

from rules.budget import MAX_DEPTH, MAX_WORK, TooManyRules
from rules.danger import danger_of
from rules.errors import ConfirmNeeded, Refused
from rules.time import DAY, HOUR, MINUTE, ROUND
from tests.small_games import COUNT, SmallGame, answers, row


@pytest.mark.parametrize(
    ("rules", "seconds"),
    [
        (["every day: check Luck (1d20 > 0); fail 3 times: die"], 3 * DAY),
        (["every day: check Luck; pass: die"], None),
        (["after 30 days: die"], 30 * DAY),
        (["after 31 days: die"], None),
        (["on sleep, 9 times: die"], 9 * DAY),
        (["on care: die", "on no sleep: die"], None),
        (["every hour: raise n by 1d6", "after 1 round, if n >= 12: die"], 2 * HOUR + ROUND),
        (
            ["every round: lower n by 1d6", "after 1 day, if n < 0: add sore for 1d6 hours", "on poke: die"],
            None,
        ),
        (
            ["after 1 round: add sore for 1d6 hours", "after 1 minute, if not sore: die"],
            HOUR + MINUTE + ROUND,
        ),
        (["on night: shorten by 1 month", "when it heals: die"], 11 * DAY),
    ],
)
def test_the_forecast_fails_every_check_and_takes_the_sooner_of_the_lowest_and_highest_dice(rules, seconds):
    assert SmallGame.wounded(*rules, heals="11 months").dies_in == seconds


def test_the_forecast_does_not_take_a_short_day_for_a_whole_one():
    rules = "on sleep: set hp to max hp", "when hp = 0: die"
    game = SmallGame(*rules, rows=[row(until_healed="bleeding 1")])
    game.wait(DAY // ROUND - 3)
    game.roll(1)
    assert game.dies_in == 13 * ROUND


def test_the_forecast_waits_for_a_wound_whose_end_a_table_would_notice():
    rows = [row(heals="9 days"), {"name": "Fate", "rules": "at once, if not open wounds: die"}]
    game = SmallGame("on night: look up 2 on Cuts", rows=rows)
    game.roll(1)
    assert game.dies_in == 10 * DAY


def test_the_forecast_follows_a_carer_who_collapses():
    conditions = {"out": {"unable": True}, "tired": {"rules": "after 60 hours: add out"}}
    rows = [row("on night: raise n by 1", "on care: set n to 0")]
    game = SmallGame("when n = 3: die", conditions=conditions, rows=rows)
    game.join("Orla")
    game.roll(1)
    game.to_ida("set_care", carer="Orla")
    assert game.dies_in is None
    game.do("set_condition", character="Orla", condition="tired")
    assert game.dies_in == 5 * DAY


@pytest.mark.parametrize(("rounds", "seconds"), [(2_000, 2_000 * ROUND), (2_001, None)])
def test_the_forecast_gives_up_after_2000_rules_and_the_real_death_still_asks(rounds, seconds):
    game = SmallGame.wounded(f"every round: check Luck (1d4 > 4); fail {rounds} times: die")
    danger = danger_of(game.state, game.ida)
    assert (danger.dies_in, "cannot foresee" in danger.summary) == (seconds, not seconds)
    with pytest.raises(ConfirmNeeded):
        game.wait(4, "hour", confirm=False)


def test_time_asks_about_each_death_that_a_list_does_not_name():
    game = SmallGame.wounded("after 2 rounds: die")
    game.join("Rook")
    game.join("Orc", kind="foe")
    game.roll(1, character="Rook", others=["Orc"])
    with pytest.raises(ConfirmNeeded):
        game.wait(2, confirm=[game.ida.id])
    game.wait(2, confirm=[game.ida.id, game["Rook"].id])
    assert game.state.living == []


def test_one_round_needs_no_confirming_only_for_a_death_that_was_foreseen():
    foreseen, sudden = (
        SmallGame.wounded(f"every round: check Luck; {word}: die") for word in ("fail", "pass")
    )
    foreseen.wait(1, confirm=False, rolls=answers(False))
    assert foreseen.ida.dead
    with pytest.raises(ConfirmNeeded, match="This would kill Ida"):
        sudden.wait(1, confirm=False, rolls=answers(True))


def test_an_event_needs_confirming_only_if_it_takes_time_and_a_plain_dying_never_asks():
    game = SmallGame("on poke: die", "on surgery: die", events={"surgery": "1 hour"})
    game.to_ida("set_condition", condition="dying")
    game.wait(2, "day", confirm=False)
    with pytest.raises(ConfirmNeeded):
        game.event("surgery")
    game.event("poke")
    assert game.ida.dead


def test_skip_stops_at_each_rule_that_is_due_and_a_round_before_a_death():
    game = SmallGame.wounded('after 5 minutes: say "a"', 'after 2 days: say "b"', "after 50 hours: die")
    assert [game.do("skip") and game.state.now for _ in range(3)] == [5 * MINUTE, 2 * DAY, 50 * HOUR - ROUND]
    with pytest.raises(ConfirmNeeded):
        game.do("skip")


@pytest.mark.parametrize(
    ("rules", "ended", "stuck"),
    [
        (["on sleep, 3 times: heal"], 3, None),
        (["on night: trigger mend", "on mend: check Luck (1d4 > 0); pass 2 times: heal"], 2, None),
        (["after 4 days: heal", "on night, if foe: heal"], 4, None),
        (["on surgery: heal", "on full rest: heal"], 0, "Gash needs surgery or full"),
    ],
)
def test_downtime_waits_for_a_wound_that_its_rules_will_heal(rules, ended, stuck):
    game = SmallGame.wounded(*rules)
    if stuck:
        with pytest.raises(Refused, match=stuck):
            game.do("downtime", until="fit")
    else:
        game.do("downtime", until="fit")
    assert game.state.now == ended * DAY


@pytest.mark.parametrize(
    ("step", "days"), [("raise hp by 2", 3), ("set hp to max hp", 1), ("add sore, lower hp by 0", 0)]
)
def test_downtime_waits_for_a_track_that_the_nights_restore(step, days):
    game = SmallGame(f"on sleep: {step}", tracks={"guard": {"overflows": "hp"}, "hp": {"max": "sheet"}})
    game.to_ida("damage", amount=5)
    if days:
        game.do("downtime", until="fit")
    else:
        with pytest.raises(Refused, match="this rest does nothing for their hp"):
            game.do("downtime", until="fit")
    assert game.state.now == days * DAY


# Limits


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (
            [f"every round: {', '.join(['treat'] * 100)}"],
            "more than 100,000 steps, tests and rounds. Let less time",
        ),
        ([f"every round: {', '.join(['remove 1d4 x'] * 50)}"], "more than 10,000 rolls. Let less time pass"),
        (
            ["after 1 round: trigger x", "on x: trigger x"],
            "“on x: trigger x”, rules would set each other off more",
        ),
    ],
)
def test_too_much_is_refused_with_the_rule_and_what_to_do(rules, message):
    with pytest.raises(TooManyRules, match=f"^With the rule .*{message}"):
        SmallGame.wounded(*rules).wait(2, "hour")


def test_a_year_of_conditions_that_come_and_go_is_within_the_limit_on_work(monkeypatch):
    # Characters share the work of each moment, so this holds for 20 of them.
    monkeypatch.setattr("rules.budget.MAX_WORK", MAX_WORK // 17)
    game = SmallGame.wounded("every day: add sore for 1 hour", "every day: raise n by 1")
    game.wait(365, "day")
    assert game.n == 365


def test_reading_tests_again_counts_as_work(monkeypatch):
    monkeypatch.setattr("rules.budget.MAX_WORK", 3_000)
    game = SmallGame(*(f"when n = -{n}: die" for n in range(1, 99)), rows=[row("every round: raise n by 1")])
    game.roll(1)
    with pytest.raises(TooManyRules, match="too long to work out"):
        game.wait(20)


MANY_EFFECTS = "; ".join(f"-{n} melee" for n in range(1, 51))


@pytest.mark.parametrize(
    ("cheap", "costly"),
    [
        (row("every round: set n to hp"), row(f"every round: set n to {' + '.join(['hp'] * 150)}")),
        (
            row("every 2 rounds: add x, remove x"),
            row("every 2 rounds: add x, remove x", until_healed=MANY_EFFECTS),
        ),
        (row("every round: treat"), row("every round: become Gash")),
        (row("every round: set n to 1d6"), row("every round: set n to 100d6")),
    ],
)
def test_costly_steps_reach_the_limit_on_work_sooner(monkeypatch, cheap, costly):
    monkeypatch.setattr("rules.budget.MAX_WORK", 3_000)
    passing, refused = SmallGame(rows=[cheap]), SmallGame(rows=[costly])
    passing.roll(1)
    passing.wait(20)
    refused.roll(1)
    with pytest.raises(TooManyRules, match="too long to work out"):
        refused.wait(20)


@pytest.mark.parametrize("rows", [[{"name": "Nil"}] * 150, [{"name": "Nil", "text": "Ow. " * 40}]])
def test_a_long_table_or_row_takes_more_work_to_roll_on(monkeypatch, rows):
    monkeypatch.setattr("rules.budget.MAX_WORK", 3_000)
    looking = row("every round: look up 2 on Cuts")
    passing, refused = SmallGame(rows=[looking, {"name": "Nil"}]), SmallGame(rows=[looking, *rows])
    passing.roll(1)
    passing.wait(20)
    refused.roll(1)
    with pytest.raises(TooManyRules, match="too long to work out"):
        refused.wait(20)


def test_a_forecast_sees_past_a_check_each_round_whose_failure_does_nothing():
    game = SmallGame.wounded("every round: check Grit (1d6 >= 6); pass: heal", "after 20 days: die")
    assert game.dies_in == 20 * DAY


@pytest.mark.parametrize("depth", [MAX_DEPTH, MAX_DEPTH + 1])
def test_rules_may_set_each_other_off_50_deep(depth):
    game = SmallGame(f"on poke, if n < {depth}: raise n by 1, trigger poke")
    if depth > MAX_DEPTH:
        with pytest.raises(TooManyRules):
            game.event("poke")
    else:
        game.event("poke")
        assert game.n == depth


@pytest.mark.parametrize(
    ("rules", "rows"),
    [
        (["when n = 1: set n to 0", "when n = 0: set n to 1", "on poke: set n to 1"], [row()]),
        (["on poke: roll Cuts"], [row("at once: become Gash")]),
        (
            ["on poke: roll Cuts"],
            [row("at once: shorten by 1 week", "when it heals: roll Cuts", heals="1 day")],
        ),
        (
            ["on poke: roll Cuts", *(f"when open wounds = {n}: roll Cuts" for n in range(1, 60))],
            [row("on x: heal")],
        ),
    ],
)
def test_the_deepest_loops_are_refused_with_a_third_of_pythons_stack_to_spare(rules, rows):
    game, limit = SmallGame(*rules, rows=rows), sys.getrecursionlimit()
    sys.setrecursionlimit(len(stack(0)) + 660)
    try:
        with pytest.raises(TooManyRules, match="more than 50 deep"):
            game.event("poke")
    finally:
        sys.setrecursionlimit(limit)


def test_a_forecast_runs_no_clock_while_no_rule_can_kill(monkeypatch):
    game = SmallGame("when hp = 0: die", "when n = 3: die", rows=[row("every hour: raise hp by 1")])
    game.roll(1)
    with monkeypatch.context() as patched:
        patched.delattr("rules.engine.clock.run")
        assert game.dies_in is None
    game.to_ida("add_wound", name="Rot", rules=[f"every day: {COUNT}"])
    assert game.dies_in == 3 * DAY

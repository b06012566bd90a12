"""Imported rows, played in each game."""

import pytest

from rules.rulesets import builtin
from rules.tables.table_set import PublishedTable, TableSet
from tables.import_events import GameEvents
from tables.import_questions import Question, for_game, settled
from tables.importers import read_text
from tests.games import RulesGame


def imported(effect, ruleset, rules=""):
    """Returns a table of one row, as it is imported for that ruleset, or for the library."""
    [table] = read_text(f"Hurts\nd1\tInjury\tEffect\tRules\n1\tHurt\t{effect}\t{rules}")
    return for_game(table, GameEvents(ruleset)).table


def wounded(system, table):
    """Returns a game in which Ann has the table's row."""
    game = RulesGame(system, TableSet((PublishedTable("hurts", 1, table),)))
    game.add("Ann", numbers={track.name: 5 for track in game.state.ruleset.sheet_tracks})
    game.do("roll_table", character="Ann", table="Hurts")
    assert len(game["Ann"].wounds) == 1
    return game


@pytest.mark.parametrize("system", builtin.KEYS)
@pytest.mark.parametrize("in_library", [False, True])
@pytest.mark.parametrize("rest", ["short", "long"])
def test_enough_rest_heals_a_row_that_waits_for_a_rest(system, in_library, rest):
    ruleset = None if in_library else builtin.ruleset(system)
    game = wounded(system, imported(f"-1 melee until you finish a {rest} rest.", ruleset))
    takes_a_week = rest == "long" and (in_library or system == "scars")
    game.do(
        "advance", count=1, unit="week" if takes_a_week else "day", rest="full" if takes_a_week else "sleep"
    )
    assert game["Ann"].wounds == []


@pytest.mark.parametrize("system", ["fifth", "scars", "injuries", "charts", "severity"])
def test_a_long_rest_does_what_a_short_one_does(system):
    game = wounded(system, imported("-1 melee until a short rest.", builtin.ruleset(system)))
    game.do("event", name="long rest")
    assert game["Ann"].wounds == []


@pytest.mark.parametrize(
    ("system", "until", "events"),
    [
        ("injuries", "a short rest", ["short rest", "long rest", "sleep"]),
        ("injuries", "a long rest", ["long rest", "sleep"]),
        ("injuries", "a night's sleep", ["sleep"]),
        ("injuries", "2 long rests", ["long rest, 2 times", "sleep, 2 times"]),
        ("fifth", "a short rest", ["short rest", "long rest", "sleep"]),
        ("fifth", "a long rest", ["long rest"]),
        ("fifth", "a night's sleep", ["sleep", "long rest"]),
        ("scars", "a short rest", ["short rest"]),
        ("scars", "a long rest", ["long rest"]),
        ("d66", "a short rest", ["rest"]),
        ("dismemberment", "a short rest", ["sleep"]),
        (None, "2 long rests", ["long rest, 2 times", "full rest, 14 times"]),
    ],
)
def test_only_longer_rests_are_added(system, until, events):
    [row] = imported(f"-1 melee until {until}.", system and builtin.ruleset(system)).rows
    assert row.rules.lines == [f"on {event}: heal" for event in events]


@pytest.mark.parametrize("system", builtin.KEYS)
def test_a_written_rule_keeps_its_event_even_when_the_row_is_answered(system):
    events = GameEvents(builtin.ruleset(system))
    [row] = imported("It aches.", events.ruleset, "on short rest: heal").rows
    answered = settled(row, Question("", row, "3 weeks", "", "", events).ending())
    assert events.fitted(answered, kept=row.rules).rules.lines == ["on short rest: heal"]


@pytest.mark.parametrize(
    ("effect", "event"),
    [
        ("Needs surgery. After surgery it takes 3 weeks to heal.", "surgery"),
        ("You die in 2 months without surgery. After surgery it takes 3 weeks to heal.", "surgery"),
        ("Once set, it heals in 3 weeks.", "first aid"),
    ],
)
def test_a_wound_heals_three_weeks_after_its_treatment_and_not_before(effect, event):
    game = wounded("injuries", imported(effect, builtin.ruleset("injuries")))
    game.do("advance", count=4, unit="week")
    game.do("event", name=event)
    game.do("advance", count=20, unit="day")
    assert len(game["Ann"].wounds) == 1
    game.do("advance", count=1, unit="day")
    assert (game["Ann"].wounds, game["Ann"].dead) == ([], False)

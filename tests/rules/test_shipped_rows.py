"""Every row of every shipped table, played to its end with help and without."""

import pytest

from rules import game as rules
from rules.dice.rolls import Dice, Roll
from rules.engine.sources import lacking_in
from rules.entry_ref import EntryRef
from rules.rulesets import builtin
from rules.rulesets.references import require_tables
from rules.tables import builtin as builtin_tables
from tests.games import RulesGame

AILMENTS = builtin_tables.table("ailments")
TABLES = [(key, each.table) for key in builtin.KEYS for each in builtin.ruleset(key).tables]
INJURY_TABLES = [(key, table) for key, table in TABLES if any(row.wound for row in table.rows)]
each_table = pytest.mark.parametrize(
    ("key", "table"),
    [*INJURY_TABLES, ("injuries", AILMENTS)],
    ids=lambda value: getattr(value, "name", value),
)
# Nothing that is left alone takes longer than this to heal or kill.
DAYS = 120


class FixedChecks(Dice):
    passed = True

    def roll(self, need):
        if need.purpose == "check":
            return Roll(character=need.character, purpose="check", passed=self.passed)
        return super().roll(need)


class Patient(RulesGame):
    """One character with one row's wound, whose checks all pass or all fail."""

    def __init__(self, key, table, row, passed):
        super().__init__(key, seed=row.name)
        self.passed = passed
        self.add("Pat", numbers={track.name: 12 for track in self.state.ruleset.sheet_tracks})
        self.do("add_wound", character="Pat", like={"table": table.name.lower(), "row": row.name})

    def play(self, action):
        self.entries += 1
        dice = FixedChecks(f"{self.seed}:{self.entries}", action.rolls, action.ask)
        dice.passed = self.passed
        result = rules.apply(
            self.state, action, dice, self.table_set, EntryRef(f"e{self.entries}", self.entries)
        )
        self.state = result.state
        return result

    def wait(self):
        self.do("advance", unit="day", count=DAYS, confirm=True)

    def help(self):
        """Calls for the quickest event that the wound waits for, until none changes it."""
        for _ in range(4):
            wanted = [
                e for w in self["Pat"].wounds for e in w.rules.by_event if e not in ("care", "full rest")
            ]
            for event in sorted(wanted, key=self.state.ruleset.takes_time)[:1]:
                self.do("event", name=event, confirm=True)


def rows_with_wounds(table):
    return [row for row in table.rows if row.wound]


@each_table
def test_with_help_and_luck_every_wound_heals(key, table):
    for row in rows_with_wounds(table):
        game = Patient(key, table, row, passed=True)
        game.help()
        game.wait()
        assert (game["Pat"].dead, game["Pat"].wounds) == (False, []), row.name


@each_table
def test_left_alone_and_unlucky_every_wound_heals_kills_or_waits_for_a_cure(key, table):
    waiting = set()
    for row in rows_with_wounds(table):
        game = Patient(key, table, row, passed=False)
        game.wait()
        waiting |= {wound.name for wound in game["Pat"].wounds if not game["Pat"].dead}
    assert waiting <= {"Dislocated shoulder", "Point lodged in the back"}


@pytest.mark.parametrize(("key", "table"), INJURY_TABLES, ids=lambda value: getattr(value, "name", value))
def test_a_table_has_twenty_rows_that_can_be_rolled_and_each_does_something(key, table):
    assert len(table.rolled_rows) >= 20
    assert len({row.name for row in table.rows}) == len({row.text for row in table.rows}) == len(table.rows)
    assert {row.name for row in table.rows if row.stage} == {
        name for row in table.rows for name in row.next_rows
    }
    for row in table.rolled_rows:
        game = RulesGame(key)
        game.add("Pat", numbers={track.name: 12 for track in game.state.ruleset.sheet_tracks})
        if "hp" in game.state.ruleset.tracks:
            game.do("set_numbers", character="Pat", tracks={"hp": 5})
        before = game["Pat"]
        rolls = [{"purpose": "chart" if table.role == "chart" else "table", "total": row.low or row.high}]
        game.do("roll_table", character="Pat", table=table.name, rolls=rolls)
        assert [wound.name for wound in game["Pat"].wounds] == [row.name] * bool(row.wound)
        assert game["Pat"] != before, row.name


@each_table
def test_what_is_lost_for_good_heals_in_a_time_and_stays_as_a_lasting_effect(key, table):
    for row in (row for row in rows_with_wounds(table) if row.wound.lasting):
        assert row.wound.healing.by == "time" or row.next_rows, row.name
        assert row.wound.lasting.keys() == {row.wound.usually_leaves}


@pytest.mark.parametrize("key", builtin.KEYS)
def test_a_ruleset_explains_every_condition_and_has_every_table_that_it_names(key):
    ruleset = builtin.ruleset(key)
    require_tables(ruleset)
    assert all(ruleset.condition(name).text for name in ruleset.known_conditions)
    assert builtin.headings()[key] == (key, ruleset.name, ruleset.about)


@pytest.mark.parametrize("key", builtin.KEYS)
def test_ailments_run_in_every_game_without_being_picked(key):
    for row in AILMENTS.rolled_rows:
        game = Patient(key, AILMENTS, row, passed=False)
        assert not lacking_in(game["Pat"].wounds[0], game.state.ruleset)
        assert len(game["Pat"].wounds[0].becomes) >= 3
        game.wait()
        assert game["Pat"].dead, row.name

"""Publishing a ruleset in mid-campaign, house rules on Severity and Charts, and tables from elsewhere."""

import tomllib

import pytest

from rules import format_1
from rules.danger import dies_in
from rules.dice.rolls import Roll
from rules.differences import differences
from rules.errors import ConfirmNeeded, Refused
from rules.rulesets import builtin
from rules.scene import ONLY_CHART
from rules.tables.table import Table
from rules.tables.table_set import PublishedTable, TableSet
from rules.time import DAY, MINUTE, ROUND, numbered_day
from tests.games import RulesGame
from tests.random_rulesets import as_toml
from tests.small_games import TRACKS, SmallGame, row


def test_new_tracks_take_their_start_and_set_no_rule_off():
    game = SmallGame()
    tracks = TRACKS | {"luck": {"start": 3}, "grit": {"max": "sheet"}}
    game.publish("when grit = 0: die", tracks=tracks, stats={"wit": 2})
    assert (game.ida.tracks, game.ida.stats) == ({"hp": 10, "n": 0, "luck": 3, "grit": 0}, {"wit": 2})
    assert game.story == (
        "The ruleset changes (new stat wit; new track luck; new track grit; new rule “When grit is 0, they die”)."
    )


@pytest.mark.parametrize(
    ("before", "after", "highest"),
    [({"max": 6}, {"max": 6}, 8), ({"max": 6}, {"max": 3}, None), ({"max": 6}, {"max": "sheet"}, 8)],
)
def test_a_characters_own_maximum_holds_unless_the_ruleset_gives_another(before, after, highest):
    game = SmallGame("on poke: raise max n by 2, raise n by 9", tracks={"n": before})
    game.event("poke")
    game.publish(tracks={"n": after})
    assert (game.ida.maxima.get("n"), game.n) == (highest, highest or 3)


def test_only_changed_rules_start_their_spans_and_counts_afresh():
    def sore(amount):
        return {"sore": {"rules": ["every 3 rounds: raise n by 1", f"every 3 rounds: raise n by {amount}"]}}

    game = SmallGame('on poke, 2 times: say "a"', 'on poke, 2 times: say "b"', conditions=sore(10))
    game.to_ida("set_condition", condition="sore")
    game.wait(2)
    game.event("poke")
    game.publish('on poke, 2 times: say "c"', 'on poke, 2 times: say "a"', conditions=sore(20))
    game.event("poke")
    assert game.said == "a"
    assert [game.wait(1) and game.n for _ in range(3)] == [1, 1, 21]


def test_a_change_that_kills_needs_confirming_and_a_table_that_is_nowhere_is_refused():
    game = SmallGame()
    with pytest.raises(ConfirmNeeded):
        game.publish("when hp < 5: die", tracks={"hp": {"max": 4}})
    with pytest.raises(Refused, match="There is no table “Scars”"):
        game.publish("on hit: roll Scars")


def test_the_retired_come_back_under_the_ruleset_of_the_day():
    game = SmallGame(conditions={"sore": {"rules": "after 1 round: die"}})
    game.to_ida("set_condition", condition="sore")
    game.do("retire", characters=["Ida"])
    game.publish(tracks={"luck": {"start": 3}}, conditions={"sore": {"rules": "after 2 rounds: die"}})
    game.to_ida("recall")
    assert (game.ida.tracks, game.dies_in) == ({"luck": 3}, 2 * ROUND)


# Tables from the library

LIBRARY = Table(
    name="Cuts",
    dice="1d4",
    rows=[
        {
            "low": 1,
            "high": 1,
            "name": "Fright",
            "rules": ["at once: raise stress by 1, die", "at once: add pale"],
        },
        {
            "low": 2,
            "high": 4,
            "name": "Curse",
            "wound": {},
            "rules": ["every round: raise stress by hexed", "at once, if not stunned: add hexed, roll Dooms"],
        },
    ],
)


@pytest.fixture
def borrowing():
    return SmallGame(table_set=TableSet((PublishedTable("cuts", 1, LIBRARY),)))


def test_a_rule_that_names_what_the_campaign_lacks_is_a_reminder_and_the_others_run(borrowing):
    borrowing.roll(1, {"table": 1})
    assert "By hand, because this campaign has no stress: at once: raise stress by 1, die." in borrowing.story
    borrowing.roll(2, {"table": 2})
    assert "this campaign has no stress: every round: raise stress by hexed." in borrowing.story
    assert "there is no such table in play: roll Dooms." in borrowing.story
    assert (borrowing.conditions, borrowing.ida.all_progress) == ({"pale": 1, "hexed": 1}, [])


def test_such_a_rule_runs_only_for_as_long_as_the_campaign_has_what_it_names(borrowing):
    borrowing.roll(2, {"table": 2})
    borrowing.publish(tracks={"stress": {}})
    borrowing.wait(3)
    assert borrowing.track("Ida", "stress") == 3
    borrowing.publish()
    assert borrowing.ida.all_progress == []


# House rules


def changed(key, **fields):
    """Returns a built-in ruleset's file, with more entries in its sections or other values in its fields."""
    data = tomllib.loads(builtin.ruleset(key).text)
    return as_toml(
        data | {n: data[n] | new if isinstance(data.get(n), dict) else new for n, new in fields.items()}
    )


def test_temporary_hit_points_are_taken_before_a_hit_is_halved_or_a_wound_bleeds():
    game = RulesGame(changed("charts", tracks={"temp": {"overflows": "hp"}}, hit_tracks=["temp"]))
    game.add("Gus", max_hp=10, tracks={"temp": 5})
    game.do("damage", character="Gus", amount=14, chart="slashing")
    assert (game.track("Gus"), game["Gus"].wounds) == (1, [])
    game.do("set_numbers", character="Gus", tracks={"temp": 4})
    game.do("add_wound", character="Gus", name="Gash", until_healed=[{"kind": "bleeding", "amount": 1}])
    assert dies_in(game.state, game["Gus"]) == 15 * ROUND
    assert "halved to 2" in game.says(
        "damage", {"chart": [1, 1]}, character="Gus", amount=5, chart="slashing"
    )


def test_a_stress_track_works_beside_the_injury_check_and_fatigue():
    rules = [
        "on hit: raise stress by 2",
        "on sleep: lower stress by 1",
        "when fatigue >= 1: raise stress by 1",
    ]
    game = RulesGame(
        changed("severity", tracks={"stress": {"levels": {"3+": "condition: shaken"}}}, rules=rules)
    )
    game.add("Gus")
    game.do("injury", {"injury": 1}, character="Gus")
    assert game.says("end_fight").endswith("Gus gains 1 stress, and is at 3. Gus is shaken.")
    game.do("advance", count=1, unit="day")
    assert (game.track("Gus", "stress"), game.track("Gus", "fatigue")) == (2, 0)


def test_house_rules_see_what_procedures_change_and_procedures_what_rules_change():
    rules = ["when con_damage >= 2: lower hp by 25", "when hp = max hp: add fresh"]
    game = RulesGame(changed("charts", rules=rules))
    game.add("Gus", max_hp=10, hp=9)
    game.do("advance", count=1, unit="day")
    game.do("set_condition", character="Gus", condition="shock")
    assert ("fresh" in game.status("Gus").conditions, dies_in(game.state, game["Gus"])) == (True, 2 * MINUTE)


def test_turning_procedures_off_ends_what_relied_on_them():
    game = RulesGame("charts")
    game.add("Gus")
    game.do(
        "add_wound", character="Gus", name="Gash", dc=10, until_treated=[{"kind": "bleeding", "amount": 1}]
    )
    game.do("pressure", {"pressure": 99}, wound="Gus#1", healer="Gus")
    game.do("change_ruleset", text=changed("charts", procedures=[]))
    [wound] = game["Gus"].wounds
    assert (wound.pressure, wound.kind.healing.by, game["Gus"].recovery_at) == (None, "gm", None)
    assert (game.do("advance", count=1, unit="hour").rolls, game["Gus"].dead) == ([], False)
    with pytest.raises(ConfirmNeeded, match="This would kill Gus"):
        game.do("change_ruleset", text=builtin.ruleset("charts").text)


def test_first_aid_is_only_for_wounds_with_a_dc_and_its_treatment_drops_a_deadline():
    game = RulesGame("charts")
    game.add("Gus")
    for dc in None, 10:
        game.do(
            "add_wound",
            character="Gus",
            name="Bite",
            dc=dc,
            rules=[f"after {dc or 20} days, if untreated: die"],
        )
    with pytest.raises(Refused, match="has no DC"):
        game.do("treat", wound="Gus#1", healer="Gus")
    game.do("advance", {"natural": 99}, count=10, unit="minute")
    assert dies_in(game.state, game["Gus"]) == 20 * DAY - 10 * MINUTE


# Format 1


def test_a_character_of_format_1_gets_stats_and_tracks():
    wounds = [{"name": "a"}, {"name": "b", "con_drained": 0}, {"name": "c", "con_drained": 2}]
    stored = {"name": "Gus", "max_hp": 8, "hp": -20_000, "fort": 3, "con_unseen": 1, "wounds": wounds}
    assert format_1.character(stored) == {
        "name": "Gus",
        "stats": {"fort": 3, "heal": 0, "con": 10, "level": 1},
        "tracks": {"fatigue": 0, "hp": -9_999, "con_damage": 0},
        "maxima": {"hp": 8},
        "unseen": {"con_damage": 1},
        "wounds": [{"name": "a"}, {"name": "b"}, {"name": "c", "drained": {"con_damage": 2}}],
    }
    assert format_1.character({"fatigue": 2})["tracks"] == {"fatigue": 2}
    assert builtin.of_format_1("charts").id == ""


# Procedures in other company


@pytest.mark.parametrize(
    ("text", "action", "message"),
    [
        ("charts", {"type": "set_numbers", "fatigue": 1}, "does not track fatigue"),
        (
            changed("charts", built_in_tables=[]),
            {"type": "damage", "amount": 12},
            "no damage chart is in play",
        ),
    ],
    ids=["fatigue", "halving"],
)
def test_a_procedure_refuses_what_it_has_nothing_for(text, action, message):
    game = RulesGame(text)
    game.add("Gus", max_hp=10)
    with pytest.raises(Refused, match=message):
        game.do(**action, character="Gus")


def test_the_injury_check_leaves_a_hit_with_an_amount_and_hit_points_need_no_constitution_damage():
    game = SmallGame("when hp = 0: die", procedures=["injury check", "hit points"], stats={"con": 10})
    game.to_ida("damage", amount=10)
    game.to_ida("revive")
    assert (game.wounds, game.ida.tracks) == ([], {"hp": 1, "n": 0})


def test_shock_that_a_hidden_rule_adds_drains_out_of_sight():
    game = RulesGame("charts")
    game.add("Gus")
    game.do("add_wound", character="Gus", name="Curse", rules=["at once: add shock"], hidden=True)
    game.do("advance", count=2, unit="minute")
    assert (game.track("Gus", "con_damage"), game["Gus"].visible("con_damage")) == (2, 0)


@pytest.mark.parametrize(("step", "uses"), [("roll the chosen table", True), ("roll Cuts", False)])
def test_a_ruleset_uses_charts_if_it_rolls_the_chosen_table(step, uses):
    assert SmallGame(f"on hit: {step}", rows=[row()]).state.ruleset.uses_charts == uses


# Playing an entry again


def test_an_entry_keeps_the_only_chart_that_it_had_and_only_an_answer_for_a_check_with_no_dice():
    first = PublishedTable(
        "first", 1, Table(name="First", role="chart", dice="1d4", rows=[{"name": "Nick", "wound": {}}])
    )
    game = SmallGame(
        "on hit: roll the chosen table", rows=[row()], table_set=TableSet((), pinned={ONLY_CHART: first})
    )
    game.to_ida("damage", amount=1)
    assert game.wounds == ["Nick"]
    assert [Roll(purpose="check", **given).fits(None) for given in ({"passed": False}, {"total": 3})] == [
        True,
        False,
    ]


def test_a_stage_that_a_library_table_lacks_is_passed_over():
    table = Table(
        name="Cuts",
        dice="1d4",
        rows=[{"name": "Nick", "wound": {}, "rules": ["at once: become Rot, add sore"]}],
    )
    game = SmallGame(table_set=TableSet((PublishedTable("cuts", 1, table),)))
    game.roll(1)
    assert (game.wounds, game.conditions) == (["Nick"], {"sore": 1})


def test_a_fix_says_how_the_ruleset_would_differ():
    old = (game := SmallGame()).state
    game.publish("on hit: die")
    assert "The ruleset differs: new rule “On a hit, they die”." in str(
        list(differences(old, game.state, numbered_day))
    )


def test_someone_whom_a_treatment_leads_to_die_does_not_bleed_in_that_round():
    rows = [row(dc=10, until_treated="condition: sore", until_healed="bleeding 1")]
    game = SmallGame("when not sore: die", procedures=["first aid"], stats={"heal": 0, "fort": 0}, rows=rows)
    game.roll(1)
    game.do("treat", wound="Ida#1", healer="Ida")
    game.wait(1, "minute", {"treat": 99})
    assert (game.ida.dead, game.hp) == (True, 1)


def test_someone_who_retired_before_a_track_was_added_needs_its_maximum_to_come_back():
    game = RulesGame("injuries")
    game.add("Lu")
    game.do("retire", characters=["Lu"])
    game.do(
        "change_ruleset", text=game.state.ruleset.text + '\n[tracks.mana]\nmax = "sheet"\nstart = "max"\n'
    )
    with pytest.raises(Refused, match="Lu has no maximum mana yet"):
        game.do("recall", character="Lu")
    game.do("edit_character", character="Lu", numbers={"mana": 12})
    game.do("recall", character="Lu")
    assert game.track("Lu", "mana") == 12


def test_only_a_rename_needs_the_retired_to_be_loaded():
    game = RulesGame("charts")
    text = game.state.ruleset.text
    actions = [
        game.action("advance", unit="day", count=1),
        game.action("change_ruleset", text=text),
        game.action("change_ruleset", text=text, renamed={"hp": "life"}),
    ]
    assert [action.changes_the_retired for action in actions] == [False, False, True]

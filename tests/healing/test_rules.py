"""What cards, the timeline, the Healing page and the API say of wounds that have rules."""

from pathlib import Path

import pytest
from django.urls import reverse

from calendars.dates import Dates
from campaigns.creating import start_campaign
from healing.care_comparison import compare_care
from healing.party_fitness import party_verdict, patients
from healing.prognosis import heals_when, wound_prognoses
from healing.timeline_rows import FOR_EVER, timeline_rows
from rules.rulesets import builtin
from rules.rulesets.reader import read_ruleset
from rules.state import Care
from rules.visibility import visible_state
from tests.games import RulesGame, StoredGame
from tests.healing.patients import HIT_POINTS, ruled

STAGES = [{"name": "Blood poisoning", "heals": "never"}]
FEVER = "every day: check Endurance (1d20 >= 11); pass 2 times: heal; fail 3 times: become Blood poisoning"


def card(game):
    [sentences] = wound_prognoses(game.state, game["Gus"], Dates()).values()
    assert heals_when(game.state, game["Gus"], game["Gus"].wounds[0], Dates()) == sentences[0]
    return sentences


def verdict(game):
    return party_verdict(game.state, patients(game.state, Dates()), Dates())


@pytest.mark.parametrize(
    ("heals", "rules", "sentences"),
    [
        (
            "2 weeks",
            ["on surgery: treat", "after 4 hours, if untreated: die"],
            ["Kills in 4 hours unless treated: Surgery", "Heals in 2 weeks, on day 15", "Surgery treats it"],
        ),
        (
            "2 weeks",
            ["on treatment: treat", "after 4 hours, if untreated: die"],
            ["Kills in 4 hours unless treated", "Heals in 2 weeks, on day 15", "Treatment treats it"],
        ),
        (
            "1 day",
            ["on magic: heal", "on tea: heal"],
            ["Heals tomorrow, on day 2, or sooner with magic or tea"],
        ),
        (
            "1 day",
            ["on bath: lengthen by 1 day"],
            ["Heals tomorrow, on day 2, or later", "Bath lengthens it by 1 day"],
        ),
        (
            "1 week",
            ["after 2 days: become Blood poisoning"],
            [
                "Becomes Blood poisoning in 2 days",
                "Heals in 1 week, on day 8, unless it becomes Blood poisoning",
            ],
        ),
        ("1 day", ["after 2 days: become Blood poisoning"], ["Heals tomorrow, on day 2"]),
        ("never", ['every day: say "A secret"'], ["Does not heal by itself"]),
        (
            "never",
            ["on care: check Medicine (1d4 + open wounds > 4); pass: heal"],
            ["Medicine check after a night with a carer (25% as things stand): a pass heals it"],
        ),
    ],
)
def test_a_card_says_how_a_wound_ends(heals, rules, sentences):
    assert card(ruled(heals, *rules, stages=STAGES)) == sentences


def test_a_card_counts_what_has_happened_so_far():
    ribs = ruled("never", "on magical healing: heal", "on full rest, 10 times: heal")
    ribs.do("advance", unit="day", count=3, rest="full")
    assert card(ribs) == ["Heals with magical healing, or after 10 days of full rest (3 so far)"]
    fever = ruled("never", FEVER, stages=STAGES)
    fever.do("advance", {"check": [20]}, unit="day", count=1)
    assert card(fever) == [
        "Endurance check tomorrow (50%): 1 more pass heals it; 3 more fails make it Blood poisoning"
    ]


def test_a_healing_time_that_waits_for_treatment_has_a_date_once_it_is_treated():
    gut = ruled("never", "on surgery: treat", "after 4 weeks, if treated: heal")
    assert card(gut)[0] == "Heals in 4 weeks if it is treated"
    gut.do("event", name="surgery", characters=["Gus"])
    assert card(gut) == ["Heals in 4 weeks"]
    marks = timeline_rows(gut.state, gut["Gus"], Dates())[0].marks
    assert set(marks) == {("movable", 1, 29), ("open", 1, 1), ("hit", 1), ("healed", 29)}


def test_odds_that_a_rule_could_change_are_qualified_or_left_out():
    weekly = {"procedures": ["weekly recovery"], "stats": {"fort": 0}, "row": {"dc": "11"}}
    assert card(ruled("weekly recovery", "on full rest: heal", **weekly)) == [
        "Next roll on day 8",
        "Heals after a full day of rest",
    ]
    assert card(ruled("weekly recovery", "on magic: heal", **weekly))[2].endswith(
        "if it is left to weekly rolls"
    )
    scarring = ruled("1 week", "on hit: become Blood poisoning", stages=STAGES, row={"lasting": "-1 melee"})
    assert card(scarring)[-1].startswith("May leave a ")


def test_a_hidden_wound_changes_nothing_that_a_player_reads():
    game = ruled("never", "every day: check Grit (1d4 + open wounds > 4); pass: heal")
    before = card(game)
    game.do("add_wound", character="Gus", like={"table": "Hurts", "row": "Hurt"}, hidden=True)
    game.state = visible_state(game.state)
    assert card(game) == before


def test_the_timeline_marks_deadlines_and_checks():
    game = ruled("1 week", "after 3 days: die", "after 2 days: become Blood poisoning", FEVER, stages=STAGES)
    marks = set(timeline_rows(game.state, game["Gus"], Dates())[0].marks)
    assert {("kills", 4), ("worsens", 3), ("roll", 2), ("movable", 1, 8)} <= marks
    cured = ruled("never", "on magic: heal")
    assert ("undated", 1, FOR_EVER) in timeline_rows(cured.state, cured["Gus"], Dates())[0].marks


def test_the_verdict_has_a_date_only_if_no_roll_decides_it():
    assert verdict(ruled("6 days", "on night: shorten by 1 day"))[:2] == (
        "The party is fit in 3 days",
        "By day 4",
    )
    rolled = ruled("6 days", "on night: shorten by 1d2 days")
    rolled.do("add_wound", character="Gus", name="Cut", healing={"by": "time", "dice": "2"})
    assert verdict(rolled)[:2] == (
        "The party is mending, with no date yet",
        "Not before day 3. It depends on rolls and rules still to come",
    )
    [gus] = patients(ruled("never", "on magic: heal").state, Dates())
    assert gus.verdict == ("Not fit as things stand", "Hurt needs magic", "warn")


def test_a_distant_risk_is_named_but_is_not_dying():
    game = ruled("1 week", "after 3 days: check Grit; fail: die")
    assert verdict(game) == ("The party is fit in 1 week", "By day 8. Gus could die first", "")


def test_the_comparison_of_care_follows_rules():
    game = ruled("6 days", "on full rest: shorten by 1 day", **HIT_POINTS)
    assert compare_care(game.state, game["Gus"], Care(bed_rest=True), None, Dates()) == [
        "Alone, fit in 6 days; with bed rest, fit in 3 days",
        "Hurt: each day of full rest shortens it by 1 day",
    ]


@pytest.mark.parametrize("key", [key for key in builtin.KEYS if key not in ("severity", "charts")])
def test_every_shipped_wound_has_a_prognosis(key):
    game = RulesGame(key)
    game.add("Gus", numbers={track.name: 30 for track in game.state.ruleset.sheet_tracks})
    unhurt = game.state
    for table in game.state.ruleset.tables:
        for row in (row for row in table.table.rows if row.wound):
            game.state = unhurt
            passed = [{"purpose": "check", "passed": True}] * bool(row.rules.starting("at once"))
            game.do("add_wound", character="Gus", like={"table": table.key, "row": row.name}, rolls=passed)
            assert all(wound_prognoses(game.state, game["Gus"], Dates()).values())
            assert verdict(game).when


def test_the_api_and_the_page_tell_of_a_deadline(api, as_gm, gm):
    ruleset = read_ruleset((Path(__file__).parents[1] / "scenarios" / "injuries.toml").read_text())
    game = StoredGame(start_campaign(gm, "Fevers", ruleset))
    game.add("Ulf")
    belly = {"table": "Criticals", "row": "Opened belly"}
    game.do("add_wound", character="Ulf", like=belly, rolls=[{"purpose": "duration", "total": 4}])
    ulf = game["Ulf"]
    [coming] = api.get(f"campaigns/{game.campaign.id}/characters/{ulf.id}/prognosis").json()["coming"]
    assert coming == {
        "wound": ulf.wounds[0].id,
        "condition": None,
        "rule": "after 1d6 hours, if untreated: die",
        "in_seconds": 4 * 3600,
        "chance": None,
        "kills": True,
        "worsens": False,
        "helps": ["surgery"],
    }
    page = as_gm.get(reverse("timeline", args=[game.campaign.id])).text
    assert "Kills in 4 hours unless treated: Surgery" in page

"""A fix changes only what it reaches, even if a rule has changed since."""

import sys

import pytest

from journal import fixes, reading
from journal.models import Revision
from rules import game as rules
from rules.actions import read_action
from rules.state import REST_MULTIPLIER
from tests.factories import CampaignFactory
from tests.formats import EVERY_ACTION
from tests.formats.test_every_action import SYSTEMS, kept
from tests.games import StoredGame
from tests.server.load import journal_of
from tests.small_games import row, ruleset_with

# The server, with rules that change pushes, rest, first aid and treatment, and refuse every swap.
OTHER_RULES = """
from rules import checks, errors
from rules.actions import wound_choices
from rules.procedures import drawing
from rules import state
from server.command import main

wound_choices.PUSH_HOLDS = 7
state.REST_MULTIPLIER["sleep"] = 3
checks.Check.needs = 20
drawing.Draw.play = lambda action, scene: errors.require(False, "No swaps.")
main()
"""
FIRST_AID = "on first aid, if untreated: check Binding (1d100 >= 100); pass: treat"


def fix(game, revision, **changes):
    action = read_action(revision.action | game.with_ids(changes))
    return fixes.apply_fix(game.campaign, game.campaign.owner, revision.entry, action).differences


def test_a_fix_that_kills_keeps_a_backstory_entered_later(charts):
    charts.add("Jax", max_hp=20)
    numbers = charts.do("set_numbers", character="Jax", hp=5)
    charts.do("add_lasting", character="Jax", name="Brand", since_day=-400)
    fix(charts, numbers, hp=-20, confirm=True)
    assert (charts["Jax"].dead, [each.name for each in charts["Jax"].lasting]) == (True, ["Brand"])


def test_later_entries_follow_a_moved_wound_however_many_its_entry_gave(charts):
    rows = [row("at once: heal", name="Nick"), row(name="Gash")]
    flurry = ", ".join(["look up 1 on Cuts"] * 40)
    charts.do(
        "change_ruleset",
        text=ruleset_with(*[f"on hit: {flurry}"] * 3, "on hit: look up 2 on Cuts", rows=rows),
    )
    for name in "Jax", "Kit":
        charts.do("add_character", name=name, numbers={"hp": 9})
    hit = charts.do("damage", character="Jax", amount=1)
    charts.do("edit_wound", wound="Jax#1", name="Slash")
    fix(charts, hit, character="Kit")
    assert [wound.name for wound in charts["Kit"].wounds] == ["Slash"]


@pytest.fixture
def cut_jax(charts):
    """The entry that gives Jax a cut, which first aid may treat. Kit is unhurt."""
    for name in "Jax", "Kit":
        charts.add(name)
    return charts.do("add_wound", character="Jax", name="Cut", rules=[FIRST_AID])


def first_aid(game, name, *faces):
    rolls = [{"purpose": "check", "faces": [face]} for face in faces]
    return game.do("event", name="first aid", characters=[name], rolls=rolls)


def wounds_of(game):
    return {name: [(each.name, each.treated) for each in game[name].wounds] for name in ("Jax", "Kit")}


def test_cures_follow_a_moved_wound_with_their_dice_and_come_back_with_it(charts, cut_jax):
    first_aid(charts, "Jax", 3)
    first_aid(charts, "Jax", 100)
    for name, other in ("Kit", "Jax"), ("Jax", "Kit"):
        fix(charts, cut_jax, character=name)
        assert wounds_of(charts) == {name: [("Cut", True)], other: []}
        cures = [each.revision for each in reading.page(charts.campaign, 2).entries]
        assert [(each.summary, each.rolls[0]["faces"]) for each in cures] == [
            (f"first aid for {name}", [100]),
            (f"first aid for {name}", [3]),
        ]


def test_a_cure_that_was_also_for_another_wound_stays(charts, cut_jax):
    charts.do("add_wound", character="Jax", name="Burn", rules=[FIRST_AID])
    first_aid(charts, "Jax", 100, 100)
    fix(charts, cut_jax, character="Kit")
    assert wounds_of(charts) == {"Jax": [("Burn", True)], "Kit": [("Cut", False)]}


@pytest.mark.parametrize(
    ("event", "of_the_cut", "of_the_burn"),
    [
        ("long rest", "on long rest: heal", "on tea: heal"),
        ("surgery", "after 1 hour: heal", "on tea: heal"),
        ("surgery", "on surgery: heal", "on surgery, 2 times: heal"),
    ],
    ids=["a rest", "healed by the time it took", "counted by another wound"],
)
def test_an_event_that_was_not_only_a_cure_of_the_moved_wound_stays(gm, event, of_the_cut, of_the_burn):
    game = StoredGame(CampaignFactory(owner=gm, system="injuries"))
    game.do("change_ruleset", text=ruleset_with(events={"long rest": "8 hours", "surgery": "2 hours"}))
    for name in "Jax", "Kit":
        game.add(name, numbers={"hp": 9})
    game.do("add_wound", character="Jax", name="Burn", rules=[of_the_burn])
    cut = game.do("add_wound", character="Jax", name="Cut", rules=[of_the_cut])
    game.do("event", name=event, characters=["Jax"])
    assert [wound.name for wound in game["Jax"].wounds] == ["Burn"]
    fix(game, cut, character="Kit")
    assert reading.page(game.campaign, 1).entries[0].revision.summary == f"{event} for Jax"


def test_a_cure_stays_if_the_moved_hit_no_longer_wounds(gm):
    game = StoredGame(CampaignFactory(owner=gm, system="fifth"))
    for name in "Jax", "Kit":
        game.add(name, numbers={"hp": 9})
    game.do("add_wound", character="Kit", name="Nerves", rules=["on lesser restoration: heal"])
    hit = game.do("damage", {"chart": 83}, character="Jax", amount=1, tags=["critical"])
    game.do("event", name="lesser restoration", characters=["Jax"])
    assert not game["Jax"].wounds
    fix(game, hit, character="Kit", tags=[])
    assert [wound.name for wound in game["Kit"].wounds] == ["Nerves"]


def test_a_cure_that_did_nothing_stays(charts, cut_jax):
    charts.do("treat_wound", wound="Jax#1")
    first_aid(charts, "Jax")
    fix(charts, cut_jax, character="Kit")
    assert reading.page(charts.campaign, 1).entries[0].revision.summary == "first aid for Jax"


def test_a_new_name_changes_only_names_in_the_kept_backup(installations):
    command = [sys.executable, "-c", OTHER_RULES]
    with installations.prepared(EVERY_ACTION / "backup.woundbook", command) as installation:
        server = installation.serve()
        for path, _, _ in map(kept, SYSTEMS):
            state, journal = server.ok("GET", path), journal_of(server, path)
            sheets = [sheet | {"name": f"Sir {sheet['name']}"} for sheet in journal[0]["action"]["sheets"]]
            renaming = {"action": journal[0]["action"] | {"sheets": sheets}}
            fixed = server.ok("POST", f"{path}/journal/{journal[0]['id']}/correct", renaming)
            assert "Sir " in fixed["changes"][0]
            assert str(fixed["state"]["characters"]).replace("Sir ", "") == str(state["characters"])
            assert [str(e).replace("Sir ", "") for e in journal_of(server, path)[1:]] == list(
                map(str, journal[1:])
            )
            # A fix that does reach them is played on today's rules.
            for sheet in sheets:
                sheet["heal"] = 19
            fixed = server.ok("POST", f"{path}/journal/{journal[0]['id']}/correct", renaming)
            assert any("skipped" in change for change in fixed["changes"])


def test_a_push_stands_unless_the_fix_reaches_whoever_made_it(severity, monkeypatch):
    game, ada, bob = severity, severity.add("Ada"), severity.add("Bob")
    game.do("injury", {"injury": 8}, character="Ada")
    game.do("push", {"push": [4]}, wound="Ada#1")
    monkeypatch.setattr("rules.actions.wound_choices.PUSH_HOLDS", 5)
    assert fix(game, bob, name="Rob") == ["Rob: was called Bob."]
    assert fix(game, ada, name="Ida") == ["Ida: was called Ada."]
    [push] = reading.page(game.campaign, 1).entries
    assert (push.revision.summary, push.events[0].who) == ("Ida’s push", "Ida")
    fix(game, ada, fort=2)
    assert game["Ada"].wounds[0].kind.severity == "medium"


def test_one_advance_is_kept_for_one_character_and_replayed_for_another(charts, monkeypatch):
    for name in ("Ada", "Bob"):
        charts.add(name, max_hp=20)
    charts.do("damage", character="Ada", amount=10)
    mistake = charts.do("damage", character="Bob", amount=10)
    charts.do("advance", unit="day", count=2)
    monkeypatch.setitem(REST_MULTIPLIER, "sleep", 3)
    assert fix(charts, mistake, amount=12) == ["Bob: 14 hit points, not 12."]
    [advance] = reading.page(charts.campaign, 1).entries
    assert [(event.who, event.amount, event.total) for event in advance.events[1:]] == [
        ("Ada", 2, 12),
        ("Bob", 6, 14),
    ]


def test_others_in_the_fixed_entry_stay_as_recorded(charts, monkeypatch):
    for name in ("Ada", "Bob"):
        charts.add(name, max_hp=20, hp=10)
    advance = charts.do("advance", unit="day", count=2)
    monkeypatch.setitem(REST_MULTIPLIER, "sleep", 3)
    assert fix(charts, advance, rest_for={"Bob": "none"}) == ["Bob: 10 hit points, not 12."]


@pytest.fixture
def nursing(severity):
    """Bob nurses Ada through a wound that needs it."""
    severity.add("Ada")
    added = severity.add("Bob")
    severity.do("injury", {"injury": 12, "duration": 20}, character="Ada")
    severity.do("set_care", character="Ada", carer="Bob", skill=3)
    tired = severity.do("set_condition", character="Bob", condition="tired")
    severity.do("advance", unit="day", count=10)
    return severity, added, tired


def test_a_fix_to_a_carer_reaches_their_patient(nursing):
    game, _, tired = nursing
    assert not game["Ada"].wounds[0].record.lapsed
    assert fix(game, tired, condition="dead")[0] == "Bob is now dead."
    assert game["Ada"].wounds[0].record.lapsed


def test_care_follows_a_carers_new_name(nursing):
    game, added, tired = nursing
    fix(game, tired, condition="dead")
    wounds = game["Ada"].wounds
    fix(game, added, name="Rob")
    assert (game["Ada"].care.carer, game["Ada"].wounds) == ("Rob", wounds)


def test_a_fix_plays_only_the_entries_that_it_reaches_and_leaves_the_retired_out(charts, monkeypatch):
    charts.add("Ada")
    charts.add("Bob")
    mistake = charts.do("damage", character="Bob", amount=1)
    charts.add("Rat", kind="foe", count=20)
    charts.do("retire", characters=[f"Rat {n}" for n in range(1, 21)])
    charts.do("damage", character="Ada", amount=1)
    charts.do("damage", character="Bob", amount=1)
    played, apply = [], rules.apply
    monkeypatch.setattr(rules, "apply", lambda *given: played.append(given) or apply(*given))
    fix(charts, mistake, amount=2)
    assert [(action.type, len(state.characters)) for state, action, *_ in played] == [
        # The fixed entry, and its control.
        ("damage", 2),
        ("damage", 2),
        ("add_character", 2),
        ("retire", 22),
        ("damage", 2),
    ]
    assert Revision.objects.filter(current=False).count() == 2

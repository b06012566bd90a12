from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.cells.phrases import read_effects
from rules.events import EventKind
from rules.narration import story
from rules.status import status_of
from rules.time import day_of
from rules.visibility import visible_character, visible_events, visible_state
from tests import strategies
from tests.games import RulesGame
from tests.rules.test_custom_tables import game_with, one_row

BRUISE = {"table": "bludgeoning", "row": "Bruised"}
PUNCTURE = {"table": "piercing", "row": "Torso Puncture"}


def seen(game, name):
    return visible_character(game[name], game.state)


def told(game, result, name):
    character = seen(game, name)
    return story(visible_events(result.events, character, {character.id: name}))


def test_a_hidden_wound_shows_only_in_hit_points():
    game = RulesGame("charts")
    game.add("Gus", max_hp=60)
    hit = game.do("damage", {"chart": [7, 7]}, character="Gus", amount=60, chart="piercing", hidden=True)
    minute = game.do("advance", unit="minute", count=1)
    assert (told(game, hit, "Gus"), told(game, minute, "Gus")) == (
        "Gus takes 30 damage, and is at 30 hit points.",
        "Nothing changes.",
    )
    gus, status = seen(game, "Gus"), status_of(seen(game, "Gus"), game.state)
    assert (
        gus.tracks["hp"],
        gus.tracks["con_damage"],
        gus.recovery_at,
        status.conditions,
        status.modifiers,
    ) == (
        10,
        0,
        None,
        {},
        {},
    )


def test_a_cure_is_told_only_with_something_visible_that_it_did():
    game = RulesGame("fifth")
    game.add("Gus", max_hp=20)
    for name, hidden in ("Cut", False), ("Curse", True):
        game.do(
            "add_wound",
            character="Gus",
            name=name,
            hidden=hidden,
            rules=["on first aid, if untreated: treat"],
        )
        cure = game.do("event", name="first aid", characters=["Gus"])
        assert told(game, cure, "Gus").startswith("Nothing changes." if hidden else "First aid for Gus. ")
    game.do("hide_wound", wound="Gus#2", hidden=False)
    assert told(game, cure, "Gus") == "First aid for Gus. Gus is treated for the Curse."


def test_unconsciousness_stays_true():
    game = RulesGame("charts")
    game.add("Gus")
    hit = game.do(
        "damage",
        {"chart": 11, "death_save": [20]},
        character="Gus",
        amount=10,
        chart="bludgeoning",
        hidden=True,
    )
    assert list(status_of(seen(game, "Gus"), game.state).conditions) == ["unconscious"]
    assert told(game, hit, "Gus") == "Gus takes 5 damage, and is at 5 hit points. Gus is unconscious."


def test_the_weekly_roll_counts_from_the_first_wound_that_shows():
    game = RulesGame("charts")
    game.add("Gus")
    bruise = {"table": "bludgeoning", "row": "Bruised"}
    game.do("add_wound", character="Gus", like=bruise, hidden=True)
    game.do("advance", unit="day", count=2)
    game.do("add_wound", character="Gus", like=bruise)
    assert (day_of(game["Gus"].recovery_at), day_of(seen(game, "Gus").recovery_at)) == (10, 10)


def test_a_player_hears_nothing_of_others_and_no_strangers_name():
    game = RulesGame("charts")
    for name in ("Gus", "Assassin"):
        game.add(name)
    hit = game.do(
        "damage", {"chart": [4, 4]}, character="Gus", others=["Assassin"], amount=10, chart="slashing"
    )
    assert "Assassin" not in told(game, hit, "Gus")
    assert told(game, game.do("treat", wound="Gus#1", healer="Assassin"), "Gus").startswith(
        "Someone starts to treat"
    )


def test_a_hidden_flesh_wound_is_not_told():
    game = RulesGame("severity")
    game.add("Ada")
    assert (
        told(game, game.do("injury", {"injury": 1}, character="Ada", hidden=True), "Ada")
        == "Nothing changes."
    )


@given(strategies.systems, strategies.seeds, st.integers(5, 40))
def test_players_see_the_status_of_the_wounds_that_show(system, seed, steps):
    game = RulesGame(system, seed=str(seed))
    strategies.play_at_random(game, seed, steps)
    for true, shown in zip(game.state.roster, visible_state(game.state).roster, strict=True):
        bare = replace(true, wounds=[w for w in true.wounds if not w.hidden], lasting=shown.lasting)
        status, truth = status_of(shown, game.state), status_of(true, game.state)
        assert not any(injury.hidden for injury in shown.injuries)
        assert status.modifiers == status_of(bare, game.state).modifiers
        assert (shown.tracks.get("hp"), shown.dead, status.able) == (
            true.tracks.get("hp"),
            true.dead,
            truth.able,
        )


def test_what_a_hidden_wound_drained_stays_hidden_once_it_has_healed():
    game = RulesGame("charts")
    game.add("Gus", max_hp=99)
    game.do("damage", {"chart": [7, 7]}, character="Gus", amount=99, chart="piercing", hidden=True)
    game.do("advance", unit="minute", count=2)
    game.do("heal_wound", wound="Gus#1")
    assert (game["Gus"].tracks["con_damage"], seen(game, "Gus").tracks["con_damage"]) == (2, 0)
    game.do("advance", unit="day", count=2)
    game.do("set_numbers", character="Gus", con_damage=1)
    assert seen(game, "Gus").tracks["con_damage"] == 1


def test_players_see_what_a_visible_wound_drains_beside_a_hidden_one():
    game = RulesGame("charts")
    game.add("Gus", max_hp=999)
    for hidden in True, False:
        game.do(
            "add_wound", character="Gus", like={"table": "piercing", "row": "Torso Puncture"}, hidden=hidden
        )
    game.do("advance", unit="minute", count=5)
    assert seen(game, "Gus").tracks["con_damage"] == 5


@pytest.mark.parametrize(("hidden", "conditions"), [(False, ["downed"]), (True, [])])
def test_being_downed_outlasts_its_wound_and_shows_only_if_that_did(hidden, conditions):
    game = RulesGame("severity")
    game.add("Ada")
    game.do("injury", {"injury": 14}, character="Ada", hidden=hidden)
    game.do("heal_wound", wound="Ada#1")
    assert list(status_of(seen(game, "Ada"), game.state).conditions) == conditions


def test_a_kind_of_event_cannot_be_defined_without_an_audience():
    with pytest.raises(TypeError, match="audience"):
        EventKind.__new_member__(EventKind, "second_wind")


def test_a_hidden_wound_waits_behind_a_visible_one_for_the_weekly_roll():
    game = RulesGame("charts")
    game.add("Gus")
    game.do("add_wound", character="Gus", name="Poison", dc=5, hidden=True)
    game.do("add_wound", character="Gus", name="Gash", dc=15)
    game.do("set_care", character="Gus", carer="Dr Sato", skill=20, bed_rest=True)
    game.do("advance", unit="week", count=1)
    assert [wound.name for wound in game["Gus"].wounds] == ["Poison"]
    game.do("advance", unit="week", count=1)
    assert not game["Gus"].wounds


def test_a_reveal_is_told_and_keeps_the_weekly_roll_and_what_the_gm_cleared():
    game = RulesGame("charts")
    game.add("Gus", max_hp=99)
    game.do(
        "add_wound",
        character="Gus",
        name="Fever",
        dc=30,
        until_healed=read_effects("dazed\nprone"),
        hidden=True,
    )
    game.do("set_condition", character="Gus", condition="prone", on=False)
    game.do("advance", unit="day", count=2)
    reveal = game.do("hide_wound", wound="Gus#1", hidden=False)
    assert told(game, reveal, "Gus") == "The GM reveals Gus’s Fever. Gus is dazed."
    assert day_of(game["Gus"].recovery_at) == 8


def test_a_revealed_lasting_effect_is_told():
    game = RulesGame("severity")
    game.add("Ada")
    game.do("add_lasting", character="Ada", name="Curse", hidden=True)
    assert (
        told(game, game.do("edit_lasting", lasting="Ada#1", hidden=False), "Ada")
        == "The GM reveals Ada’s Curse."
    )


def test_players_hear_of_shock_that_a_visible_wound_brings_and_ends_beside_a_hidden_one():
    game = RulesGame("charts")
    game.add("Gus", max_hp=99)
    game.do("add_wound", character="Gus", like=PUNCTURE, hidden=True)
    assert told(game, game.do("add_wound", character="Gus", like=PUNCTURE), "Gus").endswith(
        "Gus is in shock and staggered."
    )
    treated = game.do("treat_wound", wound="Gus#2")
    assert told(game, treated, "Gus").endswith("Gus is no longer in shock or staggered.")
    assert story(treated.events).endswith("As players see it, Gus is no longer in shock or staggered.")


def test_fainting_from_hidden_fatigue_is_told_as_unconsciousness():
    game = RulesGame("severity")
    game.add("Ada")
    fever = game.do(
        "add_wound", character="Ada", name="Fever", until_healed=read_effects("fatigue 6"), hidden=True
    )
    assert told(game, fever, "Ada") == "Ada is unconscious."
    assert "As players see it, Ada is unconscious. Ada is in a faint." in story(fever.events)
    healed = game.do("heal_wound", wound="Ada#1")
    assert told(game, healed, "Ada") == "Ada is no longer unconscious."
    assert "As players see it, Ada is no longer unconscious." in story(healed.events)


def test_fatigue_from_a_hidden_roll_is_slept_off_last_and_shown_by_a_reveal():
    game = game_with("severity", one_row(name="Fever", at_once=read_effects("fatigue 3"), wound={}))
    game.do("roll_table", character="Ada", table="fever", hidden=True)
    assert told(game, game.do("set_numbers", character="Ada", fatigue=4), "Ada") == "Ada is now at fatigue 1."
    assert told(game, game.do("advance", unit="day", count=2), "Ada") == "Ada sleeps off 1 level of fatigue."
    assert (game["Ada"].tracks["fatigue"], seen(game, "Ada").tracks["fatigue"]) == (2, 0)
    game.do("add_wound", character="Ada", name="Curse", hidden=True)
    game.do("hide_wound", wound="Ada#2", hidden=False)
    assert seen(game, "Ada").tracks["fatigue"] == 0
    game.do("hide_wound", wound="Ada#1", hidden=False)
    assert seen(game, "Ada").tracks["fatigue"] == 2


def test_a_hidden_wound_does_not_bring_back_a_cleared_condition_that_players_would_see():
    game = RulesGame("charts")
    game.add("Gus", max_hp=99)
    game.do("add_wound", character="Gus", like=PUNCTURE)
    game.do("set_condition", character="Gus", condition="shock", on=False)
    game.do("add_wound", character="Gus", like=PUNCTURE, hidden=True)
    assert not status_of(seen(game, "Gus"), game.state).conditions


@pytest.fixture
def nursed():
    """Ada has recovered from a light wound, and is still in care for a hidden heavy one."""
    game = RulesGame("severity")
    game.add("Ada")
    game.do("injury", {"injury": 17, "duration": 6}, character="Ada", hidden=True)
    game.do("injury", {"injury": 8, "duration": 4}, character="Ada")
    game.do("downtime", until="fit", discharge=True, plans={"Ada": {"carer": "Dr Sato", "bed_rest": True}})
    return game


def test_downtime_stops_when_all_look_fit_and_then_waits_for_hidden_wounds(nursed):
    assert (nursed.state.day, nursed["Ada"].care.carer, seen(nursed, "Ada").care.carer) == (
        5,
        "Dr Sato",
        None,
    )
    nursed.do("downtime", until="fit")
    assert (nursed.state.day, nursed["Ada"].wounds) == (181, [])


def test_care_that_went_on_for_a_hidden_wound_ends_before_it_would_show(nursed):
    assert "the care for their hidden wound ends" in nursed.says("injury", {"injury": 8}, character="Ada")
    assert nursed["Ada"].care.carer is None


def test_that_care_goes_on_once_its_wound_is_revealed(nursed):
    nursed.do("hide_wound", wound="Ada#1", hidden=False)
    assert seen(nursed, "Ada").care.carer == "Dr Sato"


def test_a_skip_stops_for_a_hidden_wound_only_if_nothing_visible_is_to_come():
    game = RulesGame("charts")
    game.add("Gus")
    game.do("add_wound", character="Gus", like=BRUISE, hidden=True)
    game.do("advance", unit="minute", count=1)
    game.do("add_wound", character="Gus", like=BRUISE)
    game.do("skip", rolls=[{"purpose": "natural", "total": total} for total in (1, 30)])
    assert game.state.now == 660
    game.do("skip")
    assert game.state.now == 1200


def test_the_report_says_when_only_a_rest_kept_for_a_hidden_wound_ends():
    game = RulesGame("severity")
    game.add("Gus")
    game.do("add_wound", character="Gus", name="Curse", hidden=True)
    game.do("downtime", discharge=True, plans={"Gus": {"rest": "full"}})
    assert "in downtime they rest as the party does again" in game.says(
        "add_wound", character="Gus", name="Cut"
    )
    assert game["Gus"].downtime_rest is None


@pytest.mark.parametrize(
    ("hidden", "name", "words"),
    [(False, None, "Opened belly"), (True, None, "Stitched belly"), (False, "Gash", "Gash")],
)
def test_an_old_entry_keeps_the_stage_that_players_saw_unless_the_gm_has_renamed_it(hidden, name, words):
    rows = """
        [tables.Guts]
        dice = "1d2"
        rows = [
          { range = "1-2", name = "Opened belly", heals = "never", rules = "on tea: become Stitched belly" },
          { name = "Stitched belly", heals = "never" },
        ]
    """
    game = RulesGame(f'woundbook = "ruleset"\nformat = 1\nname = "Mine"\n{rows}')
    game.add("Ulf")
    first = game.do("roll_table", character="Ulf", table="Guts", hidden=hidden)
    game.do("event", name="tea", characters=["Ulf"])
    if hidden:
        game.do("hide_wound", wound="Ulf#1", hidden=False)
    if name:
        game.do("edit_wound", wound="Ulf#1", name=name)
    assert told(game, first, "Ulf") == f"Ulf is wounded: {words}."


def test_players_read_of_a_foe_only_from_when_they_join_the_party():
    game = RulesGame("charts")
    game.add("Ogre", kind="foe")
    wounded = game.do("add_wound", character="Ogre", name="Slow poison", cause="the queen")
    joined = game.do("edit_character", character="Ogre", kind="party")
    assert [told(game, each, "Ogre") for each in (wounded, joined)] == [
        "Nothing changes.",
        "Ogre joins the party.",
    ]

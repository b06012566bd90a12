"""Who or what dealt a wound stays with it, and with what it leaves."""

import pytest

from rules.events import EventKind
from rules.narration import story
from rules.visibility import visible_character, visible_events
from tests.games import RulesGame

DICE = {"chart": [6, 9], "injury": 12, "duration": 2}


def game_of(system):
    game = RulesGame(system)
    game.add("Ada")
    return game


@pytest.mark.parametrize(
    ("system", "type", "fields"),
    [
        ("charts", "damage", {"amount": 12, "chart": "slashing"}),
        ("charts", "roll_table", {"table": "slashing"}),
        ("severity", "injury", {}),
        ("severity", "add_wound", {"name": "Bite"}),
    ],
)
def test_a_wound_keeps_its_cause_through_its_stages_and_in_its_lasting_effect(system, type, fields):
    game = game_of(system)
    assert "Ada is wounded by Ogre: " in game.says(type, DICE, character="Ada", cause="Ogre", **fields)
    game.do("worsen_wound", wound="Ada#1", like={"table": "injury", "row": "Heavy wound"})
    game.do("heal_wound", wound="Ada#1", leaves="light")
    assert [injury.cause for injury in game["Ada"].injuries] == ["Ogre", "Ogre"]


def test_a_wound_that_another_wounds_rule_rolls_has_its_cause():
    game = game_of("charts")
    rules = ["at once: roll on slashing"]
    game.do("add_wound", DICE, character="Ada", name="Curse", cause="Hag", rules=rules)
    assert [wound.cause for wound in game["Ada"].wounds] == ["Hag", "Hag"]


def test_an_edit_changes_or_clears_a_cause_only_if_it_gives_one():
    game = game_of("severity")
    game.do("add_wound", character="Ada", name="Bite", cause="Wolf")
    game.do("add_lasting", character="Ada", name="Limp", cause="Wolf")
    for fields, cause in [({"name": "Nip"}, "Wolf"), ({"cause": "Dog"}, "Dog"), ({"cause": None}, None)]:
        game.do("edit_wound", wound="Ada#1", **fields)
        game.do("edit_lasting", lasting="Ada#1", **fields)
        assert [injury.cause for injury in game["Ada"].injuries] == [cause, cause]


def told(game, events):
    return story(visible_events(events, visible_character(game["Ada"], game.state), {}))


@pytest.mark.parametrize(("hidden", "words"), [(False, "1 damage from Rat,"), (True, "1 damage,")])
def test_players_are_told_what_dealt_damage_unless_the_hit_is_hidden(hidden, words):
    game = game_of("charts")
    assert words in told(
        game, game.do("damage", character="Ada", amount=1, cause="Rat", hidden=hidden).events
    )


def test_players_never_read_a_cause_that_was_changed_while_the_wound_was_hidden():
    game = game_of("severity")
    events = game.do("add_wound", character="Ada", name="Bite", cause="Werewolf", hidden=True).events
    game.do("edit_wound", wound="Ada#1", cause="Dog")
    game.do("hide_wound", wound="Ada#1", hidden=False)
    assert told(game, [e for e in events if e.kind == EventKind.WOUNDED]) == "Ada is wounded by Dog: Bite."


@pytest.mark.parametrize(
    ("type", "fields", "words"),
    [
        ("hide_wound", {}, "6 damage,"),
        ("edit_wound", {"cause": "Dog"}, "6 damage,"),
        ("edit_wound", {"name": "Bite"}, "6 damage from Werewolf,"),
    ],
)
def test_a_hit_keeps_its_cause_only_while_its_wound_shows_it(type, fields, words):
    game = game_of("charts")
    events = game.do("damage", DICE, character="Ada", amount=12, chart="slashing", cause="Werewolf").events
    game.do(type, wound="Ada#1", **fields)
    assert words in told(game, events)
    assert ("Werewolf" in told(game, events)) == ("Werewolf" in words)


def test_a_hit_keeps_its_cause_when_a_wound_from_something_else_is_hidden():
    game = game_of("charts")
    events = game.do("damage", character="Ada", amount=1, cause="Rat").events
    events += game.do("add_wound", character="Ada", name="Bite", cause="Werewolf").events
    game.do("hide_wound", wound="Ada#1")
    assert "1 damage from Rat," in told(game, events)

"""Each thing that the rules turn down, and that they say why."""

import pytest
from pydantic import ValidationError

from rules.effects import Effect
from rules.errors import Refused
from rules.problems import first_problem
from rules.tables.table import Healing, Row, WoundKind
from tests.games import RulesGame


@pytest.fixture
def charts():
    """Mara bleeds, Gus is dead, Old has retired, and Lena has a wound with no DC."""
    game = RulesGame("charts")
    for name in ("Mara", "Lena", "Gus", "Old"):
        game.add(name)
    game.do("damage", {"chart": [4, 4]}, character="Mara", amount=10, chart="slashing")
    game.do("add_wound", character="Lena", name="Curse", until_healed=[{"kind": "bleeding", "amount": 1}])
    game.do("damage", character="Gus", amount=99, no_wound=True)
    game.do("retire", characters=["Old"])
    return game


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ({"type": "injury", "character": "Mara"}, "has no “injury” action"),
        ({"type": "add_character", "name": "Jax"}, "needs hit points"),
        ({"type": "add_character", "name": "Jax", "max_hp": 5, "hp": 6}, "Hit points cannot be above 5"),
        ({"type": "add_character", "name": "Jax", "max_hp": 5, "hp": -10}, "would be dead"),
        ({"type": "add_character", "name": "Jax", "max_hp": 5, "minor": True}, "Only a foe"),
        ({"type": "add_character", "name": "Jax", "max_hp": 5, "count": 498}, "at most 500"),
        (
            {"type": "add_character", "name": "Jax", "max_hp": 5, "location_table": "slashing"},
            "not a location table",
        ),
        ({"type": "edit_character", "character": "Mara", "name": None}, "Name cannot be empty"),
        ({"type": "damage", "character": "Gus", "amount": 1}, "Gus is dead"),
        ({"type": "damage", "character": "Old", "amount": 1}, "Old is retired"),
        ({"type": "damage", "character": "Lena", "amount": 10}, "Which type"),
        ({"type": "damage", "character": "Lena", "amount": 1, "chart": "fire"}, "no table “fire”"),
        ({"type": "damage", "character": "Lena", "amount": 1, "chart": "injury"}, "not a damage chart"),
        ({"type": "pressure", "wound": "Lena#1", "healer": "Mara"}, "no DC"),
        ({"type": "treat", "wound": "Lena#1", "healer": "Mara"}, "nothing left to treat"),
        ({"type": "restoration", "character": "Lena"}, "no wound that heals by recovery"),
        ({"type": "restoration", "character": "Lena", "wound": "Mara#1"}, "not Lena’s wound"),
        ({"type": "push", "wound": "Mara#1"}, "not a wound that can be pushed"),
        ({"type": "settle_mortal", "wound": "Mara#1", "survives": True}, "not a mortal wound"),
        ({"type": "fatigue", "characters": ["Mara"], "amount": 1}, "does not track fatigue"),
        ({"type": "advance", "unit": "day", "count": 3661}, "at most 3,660 days"),
        ({"type": "advance", "unit": "hour", "count": 1}, "Mara dies in"),
        ({"type": "downtime", "until": "day"}, "which day"),
        ({"type": "downtime", "until": "day", "day": 1}, "already begun"),
        ({"type": "retire", "characters": ["Old"]}, "already retired"),
        ({"type": "recall", "character": "Mara"}, "not retired"),
        ({"type": "revive", "character": "Mara"}, "not dead"),
        ({"type": "revive", "character": "Gus", "hp": -10}, "Gus would be dead"),
        ({"type": "set_numbers", "character": "Mara", "hp": 11}, "cannot be above 10"),
        ({"type": "set_numbers", "character": "Mara", "hp": -10}, "would kill Mara"),
        ({"type": "add_wound", "character": "Mara"}, "Name the wound"),
        (
            {"type": "add_wound", "character": "Mara", "like": {"table": "slashing", "row": "Burn"}},
            "no wound called",
        ),
        ({"type": "edit_wound", "wound": "Mara#1", "dc": None}, "needs a DC"),
        ({"type": "edit_wound", "wound": "Mara#1", "due_day": 1}, "after today"),
        ({"type": "edit_wound", "wound": "Mara#1", "taken_day": 2}, "not come yet"),
        ({"type": "set_condition", "character": "Mara", "condition": "İ" * 60}, "at most 100"),
        ({"type": "add_party", "sheets": [{"name": "A"}], "places": [1, 2]}, "a place of its own"),
        ({"type": "waive_lapse", "wound": "Mara#1"}, "has not lapsed"),
        ({"type": "end_fight", "rolls": [{"purpose": "push"}]}, "either its faces or its total"),
        ({"type": "add_character", "name": "\u200b", "max_hp": 5}, "can be seen"),
        ({"type": "add_character", "name": "Two\nlines", "max_hp": 5}, "control characters"),
        ({"type": "add_character", "name": "Jax", "max_hp": 5, "gm_notes": "\0"}, "NUL"),
    ],
)
def test_a_refusal_says_why(charts, action, why):
    with pytest.raises((Refused, ValidationError), match=why):
        charts.do(**action)


@pytest.mark.parametrize(
    ("action", "why"),
    [
        ({"type": "add_character", "name": "Bryn", "max_hp": 5}, "has no “hp”"),
        ({"type": "injury", "character": "Ada", "location": "tail"}, "has no tail, only head"),
        ({"type": "injury", "character": "Ada", "location": "head", "melee": {"own": 3}}, "not both"),
        (
            {"type": "injury", "character": "Ada", "melee": {"own": 3, "margin": 2, "use": "opponent"}},
            "winner’s die",
        ),
        ({"type": "injury", "character": "Ada", "dice": {"injury": 8, "duration": 0}}, "at least 1"),
        ({"type": "injury", "character": "Ada", "dice": {"injury": [21]}}, "one face from 1 to 20"),
        ({"type": "injury", "character": "Ada", "dice": {"injury": 8, "duration": [7]}}, "2 faces"),
        ({"type": "set_numbers", "character": "Ada", "fatigue": 7}, "cannot be above 6"),
        ({"type": "skip"}, "Nobody is bleeding"),
        ({"type": "downtime", "until": "fit"}, "would heal nobody"),
    ],
)
def test_a_severity_refusal_says_why(action, why):
    game = RulesGame("severity")
    game.add("Ada")
    with pytest.raises((Refused, ValidationError), match=why):
        game.do(**action)


@pytest.mark.parametrize(
    "action",
    [
        {"type": "heal", "character": "nobody", "amount": 1},
        {"type": "remove_wound", "wound": "none"},
        {"type": "remove_lasting", "lasting": "none"},
    ],
)
def test_an_unknown_id_is_refused(charts, action):
    charts.do("add_lasting", character="Mara", name="Scar")
    charts.with_ids = lambda fields: fields
    with pytest.raises(Refused, match="no such"):
        charts.do(**action)


def test_a_character_has_at_most_a_hundred_open_wounds(charts):
    for _ in range(99):
        charts.do("add_wound", character="Mara", name="Scratch")
    with pytest.raises(Refused, match="at most 100 open wounds"):
        charts.do("add_wound", character="Mara", name="Scratch")


@pytest.mark.parametrize(
    ("value", "fields", "why"),
    [
        (
            Effect,
            {"kind": "modifier", "name": "fort"},
            "A modifier needs a trait and an amount other than 0.",
        ),
        (Effect, {"kind": "bleeding"}, "Bleeding needs an amount of 1 or more."),
        (
            Effect,
            {"kind": "condition", "name": "Prone"},
            "A condition needs a name in lower case, of up to 100 characters.",
        ),
        (Effect, {"kind": "note"}, "A note needs its words."),
        (Healing, {"by": "time"}, "A wound has a duration if, and only if, it heals with time."),
        (Healing, {"stalls": True}, "Only a wound that heals with time can have a care check, or stall."),
        (Row, {"stage": True, "name": "Fever"}, "A stage has a name and a wound, and no range."),
        (WoundKind, {"until_healed": [{"kind": "death"}]}, "“death” cannot be an effect of an open wound."),
        (Row, {"low": 3, "high": 2}, "The range 3-2 runs backwards."),
        (Row, {"name": "x" * 101}, "It should have at most 100 characters."),
    ],
)
def test_a_table_that_makes_no_sense_says_why(value, fields, why):
    with pytest.raises(ValidationError) as error:
        value(**fields)
    assert first_problem(error.value).sentence == why

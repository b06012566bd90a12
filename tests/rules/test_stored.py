"""A stored value keeps its meaning when a default changes."""

import json
from dataclasses import dataclass, field

import pytest
from pydantic import ValidationError

from rules import stored
from rules.actions import read_action, read_recorded, write_recorded
from rules.entry_ref import EntryRef
from rules.state import Character, Lasting
from rules.stored import Stored
from rules.values import Value


class Edge(Value):
    sharp: bool = True
    length: int = 1


@dataclass
class Sword:
    name: str
    weight: int = 3
    edge: Edge = field(default_factory=Edge)
    spares: dict[str, tuple[Edge, ...]] = field(default_factory=dict)


@pytest.fixture
def pin(monkeypatch):
    """Pretends that these were the defaults when they were pinned."""

    def pin(**classes):
        monkeypatch.setattr(stored, "PINNED", classes)
        stored.changed_defaults.cache_clear()

    yield pin
    stored.changed_defaults.cache_clear()


def test_defaults_are_left_out_while_they_are_the_pinned_ones(pin):
    pin(Sword={"weight": 3, "edge": {"sharp": True}}, Edge={"sharp": True})
    assert Stored(Sword).write(Sword("Sting")) == '{"name":"Sting"}'
    assert Stored(Sword).dump(Sword("Sting")) == {"name": "Sting"}
    assert Stored(Sword).read('{"name":"Sting"}') == Stored(Sword).load({"name": "Sting"}) == Sword("Sting")


def test_a_missing_field_takes_the_pinned_default_at_every_depth(pin):
    pin(Sword={"weight": 9, "edge": {"sharp": False}}, Edge={"sharp": False})
    blunt = Edge(sharp=False)
    [sword] = Stored(list[Sword]).read('[{"name": "Sting", "spares": {"left": [{}]}}]')
    assert sword == Sword("Sting", 9, blunt, {"left": (blunt,)})


def test_a_value_that_has_todays_default_is_written_with_it(pin):
    pin(Sword={"weight": 9, "edge": {"sharp": False}}, Edge={"sharp": False})
    sword = Sword("Sting", spares={"left": (Edge(),)})
    assert json.loads(Stored(Sword).write(sword))["weight"] == 3
    assert Stored(Sword).read(Stored(Sword).write(sword)) == sword


def test_an_action_keeps_the_default_that_it_was_played_with(pin):
    pin(Advance={"rest": "none"})
    advance = {"type": "advance", "count": 1, "unit": "day"}
    assert read_recorded(advance).rest == "none"
    assert read_recorded(write_recorded(read_action(advance))).rest == "sleep"


def test_a_change_of_settings_still_changes_only_those_that_it_stated(pin):
    pin(Settings={"draw_die": 8})
    action = read_action({"type": "change_settings", "settings": {"fatigue": False}})
    assert read_recorded(write_recorded(action)).settings.model_fields_set == {"fatigue"}


def test_every_id_that_an_entry_can_give_is_within_the_states_bounds():
    for id in EntryRef("entry", 1).injury_ids("gus", 3):
        assert (
            Stored(Lasting).load({"id": id, "order": 0, "name": "Limp", "grade": "light", "since": 0}).id
            == id
        )


@pytest.mark.parametrize(
    "wrong",
    [
        {"id": "gus"},
        {"stats": {"con": 10_000}},
        {"unseen": {"fatigue": -1}},
        {"recovery_at": 1},
        {"cleared": [""]},
    ],
)
def test_a_character_out_of_bounds_is_not_read(wrong):
    with pytest.raises(ValidationError) as raised:
        Stored(Character).load({"id": "a" * 12, "order": 0, "name": "Gus"} | wrong)
    assert [error["loc"][0] for error in raised.value.errors()] == list(wrong)

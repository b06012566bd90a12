"""Two states that differ never read as the same."""

import random
from dataclasses import fields, is_dataclass, replace
from itertools import pairwise

import pytest

from rules.differences import differences
from rules.notation.rule_list import read_rules
from rules.state import AppliedCondition, Character, Death, FirstAid, Lasting, Progress, Wound
from rules.tables.table import Row, WoundKind
from rules.time import DAY, numbered_day
from rules.values import Value
from tests.games import RulesGame
from tests.strategies import play_at_random

# Another value for each field whose type does not give one.
OTHERS = {
    "handedness": "left",
    "grade": "severe",
    "downtime_rest": "full",
    "location_table": "horse",
    "location": "tail",
    "cause": "Ogre",
    "death": Death(cause="Ogre"),
    "marks": (AppliedCondition("soaked", 0),),
    "cleared": ("shock",),
    "becomes": (Row(name="Worse"),),
    "unfitted": WoundKind(dc=3),
    "tended": ((1, 2),),
    "ended": "removed",
    "effects": (),
    "stats": {"con": 3},
    "tracks": {"hp": 1, "con_damage": 0},
    "maxima": {"hp": 99},
    "unseen": {"fatigue": 1},
    "drained": {"con_damage": 1},
    "rules": read_rules(["on surgery: heal"], "row"),
}


def another(part, name, value):
    if name in OTHERS:
        return OTHERS[name]
    if name == "progress":
        return {"rule": Progress(times=1)} if part is Wound else {"dazed": {}}
    if isinstance(value, Value):
        return value.model_copy(update={"dc": 3} if name == "kind" else {"skill": 9})
    if is_dataclass(value):
        return replace(value, since=6) if isinstance(value, FirstAid) else replace(value, nights=9)
    if isinstance(value, str):
        return "foe" if name == "kind" else f"{value}!"
    return not value if isinstance(value, bool) else (value or 0) + DAY


@pytest.fixture(scope="module")
def game():
    game = RulesGame("charts")
    game.add("Jax")
    game.add("Lena")
    game.do("damage", {"chart": [6, 9]}, character="Jax", amount=12, chart="slashing")
    game.do("pressure", {"pressure": 40}, wound="Jax#1", healer="Lena")
    game.do("treat", wound="Jax#1", healer="Lena")
    game.do("add_lasting", character="Jax", name="Limp", effects=[{"kind": "note", "text": "limps"}])
    return game


@pytest.mark.parametrize(
    ("part", "name"),
    [
        (part, field.name)
        for part in (Character, Wound, Lasting)
        for field in fields(part)
        if field.name not in ("id", "wounds", "lasting", "past")
    ],
)
def test_a_change_to_any_one_field_is_told(game, part, name):
    jax = game["Jax"]
    value = {Character: jax, Wound: jax.wounds[0], Lasting: jax.lasting[0]}[part]
    other = replace(value, **{name: another(part, name, getattr(value, name))})
    if part is not Character:
        other = replace(jax, wounds=[other]) if part is Wound else replace(jax, lasting=(other,))
    changed = replace(game.state, characters=game.state.characters | {jax.id: other})
    said = differences(game.state, changed, numbered_day)
    assert said
    assert "unseen" not in said[0]
    assert differences(changed, game.state, numbered_day)


@pytest.mark.sweep
@pytest.mark.parametrize("system", ["severity", "charts"])
@pytest.mark.parametrize("seed", range(4))
def test_every_character_who_differs_is_told_of(system, seed):
    states = [result.state for result in play_at_random(RulesGame(system), seed, 120)]
    rng = random.Random(seed)
    pairs = [*pairwise(states), *(rng.sample(states, 2) for _ in range(30))]
    for old, new in pairs:
        said = differences(old, new, numbered_day)
        assert bool(said) == (old != new)
        for id, character in new.characters.items():
            if character != old.characters.get(id) and not (character.retired and character.kind == "foe"):
                assert any(sentence.startswith(character.name) for sentence in said)


def played(foes, first):
    game = RulesGame("charts")
    game.add("Jax")
    game.add("Rat", kind="foe", count=foes)
    game.do(**first)
    for _ in range(foes):
        game.do("add_wound", character="Jax", name="Cut")
        game.do("heal_wound", wound="Jax#1")
    game.do("retire", characters=[f"Rat {n + 1}" for n in range(foes)])
    return game.state


def test_many_past_wounds_and_retired_foes_are_counted():
    old, new = (played(5, {"type": "advance", "unit": "day", "count": days}) for days in (1, 2))
    assert differences(old, new, numbered_day)[1:] == [
        "Jax: 5 past wounds differ.",
        "5 retired foes have a different past.",
    ]


def test_a_retired_foes_death_is_told_but_not_put_first():
    old, new = (played(2, {"type": "set_numbers", "character": "Rat 1", "hp": hp}) for hp in (1, -10))
    assert differences(old, new, numbered_day) == ["Rat 1: -10 hit points, not 1; dead."]


def test_a_death_is_told_without_the_conditions_and_counts_that_it_ended():
    game = RulesGame("fifth")
    game.add("Gus", max_hp=10)
    dying = game.do("damage", character="Gus", amount=10, no_wound=True).state
    dead = game.do("damage", character="Gus", amount=10, no_wound=True).state
    assert differences(dying, dead, numbered_day) == ["Gus is now dead."]


def test_another_healer_is_named_with_the_one_before():
    game = RulesGame("charts")
    game.add("Gus")
    game.add("Lena")
    game.do("add_wound", character="Gus", name="Gash", dc=10)
    old = game.do("treat", wound="Gus#1", healer="Lena").state
    game.do("let_go", character="Lena")
    game.do("treat", wound="Gus#1", healer="Gus")
    [sentence] = differences(old, game.state, numbered_day)
    assert "by Gus" in sentence
    assert "Lena" in sentence


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"stacks": 3}, "has 3 stacks, not 1"),
        ({"ends_at": DAY}, "ends on day 2"),
        ({"since": DAY}, "began on day 2, not on day 1"),
        ({"passing": True}, "comes from another wound or rule"),
    ],
)
def test_a_condition_that_differs_is_named(game, changes, words):
    soaked, states = AppliedCondition("soaked", 0), []
    for mark in soaked, replace(soaked, **changes):
        lena = replace(game["Lena"], marks=(mark, AppliedCondition("muddy", 0)))
        states.append(replace(game.state, characters=game.state.characters | {lena.id: lena}))
    assert differences(*states, numbered_day) == [f"Lena: the soaked condition {words}."]


def test_adding_a_condition_that_is_cleared_anyway_is_named(game):
    states = []
    for marks in (), (AppliedCondition("soaked", 0),):
        lena = replace(game["Lena"], marks=marks, cleared=("soaked",))
        states.append(replace(game.state, characters=game.state.characters | {lena.id: lena}))
    assert differences(*states, numbered_day) == ["Lena: the soaked condition was added."]
    assert differences(*states[::-1], numbered_day) == ["Lena: the soaked condition was not added."]

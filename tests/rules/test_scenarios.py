"""Played campaigns with the right state after each step, as a second implementation of the rules worked them out."""

import json
from copy import deepcopy
from pathlib import Path

import pytest
from pydantic import ValidationError

from api import schemas
from rules.errors import Refused
from tests.games import RulesGame

FOLDER = Path(__file__).parents[1] / "scenarios"
FILES = sorted(FOLDER.glob("*.json"))


def seen(state):
    """The state with names for ids, and sorted where order is free."""
    game = deepcopy(schemas.game(state))
    names = {character["id"]: character["name"] for character in game["characters"]}
    for character in game["characters"]:
        character["conditions"].sort()
        character["situational"] = sorted([s["trait"], s["amount"]] for s in character["situational"])
        for wound in character["wounds"]:
            wound.update(held_by=names.get(wound["held_by"]), treated_by=names.get(wound["treated_by"]))
    return game | {"characters": {character["name"]: character for character in game["characters"]}}


def trimmed(found, expected):
    """`found` without the fields that the scenario says nothing about."""
    if isinstance(expected, dict):
        return {
            k: found[k] if k in ("modifiers", "stacks") else trimmed(found[k], v) for k, v in expected.items()
        }
    if isinstance(expected, list) and len(found) == len(expected):
        return [trimmed(*pair) for pair in zip(found, expected, strict=True)]
    return found


def test_the_scenarios_are_there():
    assert len(FILES) > 28


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_scenario(file):
    scenario = json.loads(file.read_text())
    ruleset = scenario.get("system") or (FOLDER / scenario["ruleset"]).read_text()
    game, characters = RulesGame(ruleset, **scenario.get("settings", {})), {}
    for number, step in enumerate(scenario["steps"], 1):
        if "refused" in step:
            with pytest.raises((Refused, ValidationError)) as refusal:
                game.do(**step["do"], ask=True)
            assert getattr(refusal.value, "code", "invalid") == step["refused"], f"step {number}"
            continue
        result = game.do(**step["do"], ask=True)
        characters.update(step["expect"]["characters"])
        expected = step["expect"] | {"characters": characters}
        assert trimmed(seen(game.state), expected) == expected, f"step {number}"
        assert len(result.rolls) == len(step["do"].get("rolls", []))
        assert result.outcome == step.get("outcome", {})

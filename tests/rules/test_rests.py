"""Telling the party's rests from the cures for one character."""

import pytest

from rules.actions.rests import rests_of
from rules.rulesets.reader import read_ruleset
from tests.small_games import ruleset_with


@pytest.mark.parametrize(
    ("rule", "rests"),
    [
        ("on short rest: raise hp by 1", ("short rest",)),
        ("on tea: set hp to max hp", ("tea",)),
        ("on tea: raise hp by 1", ()),
        ("on tea, if hp = 0: set hp to max hp", ()),
        ("on fight ends: set hp to max hp", ()),
    ],
)
def test_a_rest_is_called_so_or_fills_a_track_of_the_unhurt(rule, rests):
    assert rests_of(read_ruleset(ruleset_with(rule))) == rests

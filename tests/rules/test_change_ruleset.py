"""Giving each character their maximum as a ruleset gains a sheet track."""

import pytest

from rules.errors import Refused
from tests.games import RulesGame

SANITY = '[tracks.sanity]\nmax = "sheet"\n'


@pytest.fixture
def game():
    game = RulesGame("severity")
    game.add("Gus")
    game.add("Kit")
    return game


def test_a_new_sheet_track_starts_at_the_maximum_given_with_it(game):
    text = game.state.ruleset.text + SANITY
    game.do("change_ruleset", text=text, numbers_for={"Gus": {"sanity": 40}})
    assert (game.track("Gus", "sanity"), game["Gus"].maxima) == (40, {"sanity": 40})
    assert game.track("Kit", "sanity") == 0


def test_a_number_that_the_new_ruleset_lacks_is_refused(game):
    with pytest.raises(Refused, match="no “sanity”"):
        game.do("change_ruleset", text=game.state.ruleset.text, numbers_for={"Gus": {"sanity": 40}})


def named(track, stat, other="luck"):
    return (
        f'woundbook = "ruleset"\nformat = 1\nname = "Test"\nstats = {{ {stat} = 1 }}\nhit_tracks = ["{track}"]\n'
        f'rules = "when {track} = 0: add dazed"\n[tracks.{track}]\nmax = "sheet"\n[tracks.{other}]\nstart = 3'
    )


@pytest.mark.parametrize("track", ["grit", "luck"])
def test_a_renamed_track_or_stat_keeps_its_values_and_sets_no_rule_off(track):
    game = RulesGame(named("hp", "wit"))
    game.add("Gus", numbers={"hp": 7, "wit": 4})
    game.do("damage", character="Gus", amount=7)
    game.do("set_condition", character="Gus", condition="dazed", on=False)
    text = named(track, "nous", other="fate")
    said = game.says("change_ruleset", text=text, renamed={"HP": track, "wit": "nous"})
    gus = game["Gus"]
    assert (gus.tracks, gus.maxima, gus.stats) == ({track: 0, "fate": 3}, {track: 7}, {"nous": 4})
    assert "dazed" not in game.status("Gus").conditions
    assert f"hp is now called {track}; wit is now called nous" in said


def test_what_a_wound_has_drained_follows_a_renamed_track():
    game = RulesGame(named("hp", "wit"))
    game.add("Gus", numbers={"hp": 7})
    game.do("add_wound", character="Gus", name="Cut")
    game["Gus"].wounds[0].drained = {"hp": 2}
    game.do("change_ruleset", text=named("grit", "wit"), renamed={"hp": "grit"})
    assert game["Gus"].wounds[0].drained == {"grit": 2}


@pytest.mark.parametrize("renamed", [{"hp": "wit"}, {"mana": "grit"}, {"hp": "grit", "luck": "grit"}])
def test_a_renaming_that_does_not_fit_is_refused(renamed):
    with pytest.raises(Refused, match="name"):
        RulesGame(named("hp", "wit")).do("change_ruleset", text=named("grit", "wit"), renamed=renamed)

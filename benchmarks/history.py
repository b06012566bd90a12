"""A campaign with a very long journal, made in seconds."""

import sys

from benchmarks import story
from benchmarks.client import Site
from benchmarks.game import Game

SHORT, LONG = 100, 100_000
# Played for real and then copied.
PATTERN = 250
# The story's ending, with its first aid, adds about twenty entries.
LATELY = SHORT - 20


def short_campaign(site: Site, system: str, size: int = 6) -> Game:
    return story.wounded_party(site.gm, system, size, LATELY)


def long_campaign(site: Site, system: str) -> Game:
    """It ends as the short one does, so that their pages show as much and only their pasts differ."""
    game = Game(site.gm, system)
    story.play(game, PATTERN)
    _clean_slate(game)
    site.installation.run("-m", "benchmarks.multiply", game.id, LONG, program=sys.executable)
    game.refresh()
    story.play_on(game, LATELY)
    return game


def _clean_slate(game: Game) -> None:
    if game.foe_ids:
        game.do("retire", characters=game.foe_ids)
    for wound in game.wounds:
        game.do("heal_wound", wound=wound["id"], leaves="nothing")
    for scar in [scar for character in game.party for scar in character["lasting"]]:
        game.do("remove_lasting", lasting=scar["id"])
    game.do("advance", unit="day", count=365)

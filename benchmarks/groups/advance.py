"""Letting a long time pass."""

from functools import partial

from benchmarks.client import new_site
from benchmarks.game import Game
from benchmarks.report import Run
from benchmarks.samples import interleave, ratios
from benchmarks.story import wound_everyone, wounded_party


def measure(run: Run) -> None:
    """A year's advance against a day's, and for 500 wounded characters."""
    with new_site() as site:
        for system in run.systems:
            party = wounded_party(site.gm, system)
            day, year = interleave(run.times(20), partial(_advance, party, 1), partial(_advance, party, 365))
            run.row(f"A year's advance, party of 6, {system}, through the API", year, "ms")
            run.row("The same, against a day's", ratios(year, day), "x", 6)
            run.say("Wounding 500 characters")
            army = Game(site.gm, system, size=500)
            wound_everyone(army, wounds_each=1)
            name = f"A year's advance, 500 characters with {len(army.wounds)} wounds, {system}"
            run.row(name, [_advance(army, 365) for _ in range(run.times(3))], "ms", 3000)


def _advance(game: Game, days: int) -> float:
    answer = game.act({"type": "advance", "unit": "day", "count": days, "confirm": True})
    game.undo()
    return answer.ms

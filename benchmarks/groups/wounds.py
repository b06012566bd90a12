"""Characters with very many wounds, each of which only a natural 20 heals."""

from benchmarks.client import Client, new_site
from benchmarks.game import Game
from benchmarks.report import Run

TARGET_MS = 2000
TEN_YEARS = {"type": "advance", "unit": "day", "count": 3660, "confirm": True}


def measure(run: Run) -> None:
    """Ten years for 6 patients with 100 weekly wounds each, and Healing for 60 with 30 each."""
    with new_site() as site:
        few = _bruised_party(site.gm, size=6, wounds_each=100)
        samples = []
        for _ in range(run.times(3)):
            samples.append(few.act(TEN_YEARS).ms)
            few.undo()
        run.row("Ten years for 6 patients with 100 weekly wounds each", samples, "ms", TARGET_MS)
        many = _bruised_party(site.gm, size=60, wounds_each=30)
        samples = [site.gm.get(f"{many.home}healing/").ms for _ in range(run.times(3))]
        # The slowest is the first, because the page is then kept.
        run.row("Healing for 60 characters with 30 weekly wounds each", samples, "ms", TARGET_MS, max)


def _bruised_party(gm: Client, size: int, wounds_each: int) -> Game:
    game = Game(gm, "charts", size)
    first, *others = ids = [character["id"] for character in game.party]
    for id in ids:
        game.do("edit_character", character=id, fort=-20)
        game.do("set_care", character=id, carer="Dr Sato")
    bruises = [{"purpose": "chart", "total": 1}] * size
    for _ in range(wounds_each):
        game.do("roll_table", bruises, character=first, others=others, table="bludgeoning")
    saves = [{"purpose": "natural", "total": 20}] * size * wounds_each
    game.do("advance", saves, unit="minute", count=10)
    return game

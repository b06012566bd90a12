"""A hit and the table pages, with as many tables in play as a campaign holds."""

from functools import partial

from benchmarks.client import new_site
from benchmarks.game import Game
from benchmarks.report import Run
from benchmarks.requests import Requests
from benchmarks.samples import interleave, ratios
from benchmarks.story import wounded_party

TABLES, TO_A_FILE = 1000, 100
ROWS = "\n".join(f"{n}. Bruise {n}: -1 melee. Heals in {n} days." for n in range(1, 7))


def fill(game: Game) -> None:
    """Leaves room for one more."""
    for first in range(1, TABLES, TO_A_FILE):
        text = "\n\n".join(f"# Mishaps {n}\n\n{ROWS}" for n in range(first, min(first + TO_A_FILE, TABLES)))
        if not all(table["version"] for table in game.api("/tables", {"text": text}).json["tables"]):
            raise RuntimeError("A table was not published.")


def measure(run: Run) -> None:
    """A hit with 1,000 tables in play against one with the built-ins alone, and the pages that list them."""
    with new_site() as site:
        for system in run.systems:
            few, many = (Requests(wounded_party(site.gm, system)) for _ in range(2))
            fill(many.game)
            places = "\n".join(["# Hit locations", *(f"{n}. Head" for n in range(1, 26))])
            (table,) = many.game.api("/tables", {"text": places, "role": "location"}).json["tables"]
            for way, send in ("the page", Requests.hit), ("the API", Requests.api_hit):
                small, large = interleave(run.times(30), *(partial(_ms, send, each) for each in (few, many)))
                run.row(f"A hit with {TABLES:,} tables in play, {system}, through {way}", large, "ms")
                run.row("The same, against the built-ins alone", ratios(large, small), "x", 1.25)
        for name, path in ("The list", ""), ("The editor of hit locations", f"{table['key']}/edit/"):
            get = partial(_ms, site.gm.get, f"{many.game.home}tables/{path}")
            run.row(f"{name}, with {TABLES:,} tables", interleave(run.times(5), get)[0], "ms", 2000)


def _ms(send, what) -> float:
    return send(what).ms

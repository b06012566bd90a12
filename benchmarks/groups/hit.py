"""A hit on the server, beside the floor."""

import sys

from benchmarks.client import Client, new_site
from benchmarks.report import Run
from benchmarks.requests import Requests
from benchmarks.samples import interleave, ratios
from benchmarks.story import wounded_party

# As multiples of the floor.
TARGETS = {"the page, with its fragment": 5, "the API": 4}


def measure(run: Run) -> None:
    """A hit that wounds, through the page and the API, against a bare view that commits one row."""
    with new_site() as site:
        bare = Client(site.installation.serve(sys.executable, "-m", "benchmarks.floor").port)
        for system in run.systems:
            _compare(run, Requests(wounded_party(site.gm, system)), bare)


def _compare(run: Run, requests: Requests, bare: Client) -> None:
    def commit() -> float:
        # A hit follows the requests that undo the last one, so the floor does not start from idle either.
        bare.send("POST", "/", "Mara takes 5 damage")
        return bare.send("POST", "/", "Mara takes 5 damage").ms

    system = requests.game.system
    floor, *hits = interleave(run.times(60), commit, lambda: requests.hit().ms, lambda: requests.api_hit().ms)
    run.row(f"The floor: a bare Django view that commits one row (beside {system})", floor, "ms")
    for (way, target), samples in zip(TARGETS.items(), hits, strict=True):
        run.row(f"A hit that wounds, party of 6, {system}, through {way}", samples, "ms")
        run.row("The same, against the floor", ratios(samples, floor), "x", target)

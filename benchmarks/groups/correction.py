"""Fixing an entry from long ago."""

from collections.abc import Iterator
from itertools import islice

from benchmarks.client import new_site
from benchmarks.game import Game
from benchmarks.report import Run
from benchmarks.story import wounded_party

BACK = 500


def measure(run: Run) -> None:
    """A correction 500 entries back."""
    with new_site() as site:
        for system in run.systems:
            game = wounded_party(site.gm, system, entries=BACK + 20)
            party = {character["id"] for character in game.party}
            older = islice(_applied(game), BACK, None)
            hits = [e for e in older if _is_hit(e["action"]) and e["action"]["character"] in party]
            samples = [_correct(game, hits[turn % len(hits)]) for turn in range(run.times(5))]
            run.row(f"A correction 500 entries back, {system}, through the API", samples, "ms", 1000)


def _is_hit(action: dict) -> bool:
    return action["type"] in ("damage", "injury")


def _applied(game: Game) -> Iterator[dict]:
    """Newest first."""
    query = "limit=200"
    while query:
        page = game.api(f"/journal?{query}").json
        yield from (entry for entry in page["entries"] if entry["status"] == "applied")
        query = page["next"] and f"limit=200&cursor={page['next']}"


def _correct(game: Game, entry: dict) -> float:
    action, number = entry["action"], "amount" if game.system == "charts" else "modifier"
    harder = action | {number: action.get(number, 0) + 2}
    answer = game.api(f"/journal/{entry['id']}/correct", {"action": harder})
    game.undo()
    return answer.ms

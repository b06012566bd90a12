"""Fixing an entry from long ago."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from benchmarks import proc
from benchmarks.client import Client, new_site
from benchmarks.game import Game
from benchmarks.report import Run
from benchmarks.story import play, wounded_party

BACK = 500
DEEPEST, RETIRED_FOES = 5_000, 800


def measure(run: Run) -> None:
    """A fix 500 entries back, and one 5,000 back with a hit in another campaign beside it."""
    _usual(run)
    for system in run.systems:
        _deepest(run, system)


def _usual(run: Run) -> None:
    with new_site() as site:
        for system in run.systems:
            game = wounded_party(site.gm, system, entries=BACK + 20)
            party = {character["id"] for character in game.party}
            older = islice(_applied(game), BACK, None)
            hits = [e for e in older if _is_hit(e["action"]) and e["action"]["character"] in party]
            samples = [_harder_hit(game, hits[turn % len(hits)]) for turn in range(run.times(5))]
            run.row(f"A fix 500 entries back, {system}, through the API", samples, "ms", 1000)


def _deepest(run: Run, system: str) -> None:
    with new_site() as site:
        game = deep_campaign(site.gm, system)
        *_, hit, party = (e for e in _applied(game) if _is_hit(e["action"]) or "sheets" in e["action"])
        # A new server, so that its peak of memory is the fix's.
        _, server, game.gm = site.started_again()
        other = Game(site.gm.at(server.port), "charts")
        name = f"A fix {DEEPEST:,} entries back, {system}"
        run.row(f"{name}: a harder hit", [_harder_hit(game, hit) for _ in range(run.times(2))], "ms", 3000)
        # One of the party differs from then on, so every entry that involves them is played and stored again.
        party["action"]["sheets"][0]["name"] = "Marah"
        path, fix = f"/journal/{party['id']}/correct", {"action": party["action"]}
        run.row(f"{name}: a new name, previewed", [game.api(path, fix | {"preview": True}).ms], "ms", 3000)
        run.row(f"{name}: then accepted", [game.api(path, fix).ms], "ms", 3000)
        game.undo()
        run.row(
            f"{name}: a change in another campaign meanwhile",
            _beside(game, path, fix, other),
            "ms",
            250,
            max,
        )
        game.undo()
        # The worst case: with the clock moved, every later entry is played and stored again.
        *_, days = (
            e for e in _applied(game) if e["action"]["type"] == "advance" and e["action"]["unit"] == "day"
        )
        longer = {"action": days["action"] | {"count": days["action"]["count"] + 1}}
        path = f"/journal/{days['id']}/correct"
        run.row(f"{name}: a day more, previewed", [game.api(path, longer | {"preview": True}).ms], "ms", 3000)
        run.row(f"{name}: that accepted", [game.api(path, longer).ms], "ms", 3000)
        game.undo()
        run.row(f"{name}: a day more, with no preview", [game.api(path, longer).ms], "ms", 3000)
        game.undo()
        hits = _beside(game, path, longer, other)
        run.row(f"{name}: a change in another campaign beside that", hits, "ms", 250, max)
        run.row(f"{name}: the server's peak memory", [proc.peak_mib(server.process.pid)], "MiB", 200)


def _beside(game: Game, path: str, fix: dict, other: Game) -> list[float]:
    """Returns the time of each change made in the other campaign while the fix runs."""
    with ThreadPoolExecutor(1) as pool:
        fixing, hits = pool.submit(game.api, path, fix), []
        while not fixing.done():
            hits += [other.act(other.wounding_hit(other.party[0])).ms, other.undo().ms]
            time.sleep(0.2)
        fixing.result()
        return hits


def deep_campaign(gm: Client, system: str) -> Game:
    """Its first entry is as far back as a fix reaches."""
    game = Game(gm, system)
    play(game, DEEPEST - 3)
    retired = sum(len(entry["action"].get("retire", ())) for entry in _applied(game))
    foes = {"name": "Rat", "kind": "foe", "count": max(1, RETIRED_FOES - retired)}
    game.do("add_character", **foes | ({"max_hp": 1} if system == "charts" else {}))
    game.do("retire", characters=game.foe_ids)
    return game


def _is_hit(action: dict) -> bool:
    return action["type"] in ("damage", "injury")


def _applied(game: Game) -> Iterator[dict]:
    """Newest first."""
    query = "limit=200"
    while query:
        page = game.api(f"/journal?{query}").json
        yield from (entry for entry in page["entries"] if entry["status"] == "applied")
        query = page["next"] and f"limit=200&cursor={page['next']}"


def _harder_hit(game: Game, entry: dict) -> float:
    action, number = entry["action"], "amount" if game.system == "charts" else "modifier"
    harder = action | {number: action.get(number, 0) + 2}
    answer = game.api(f"/journal/{entry['id']}/correct", {"action": harder})
    game.undo()
    return answer.ms

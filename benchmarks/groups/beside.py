"""One table plays while another campaign on the same server does something long."""

import sqlite3
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from benchmarks import proc
from benchmarks.client import Client, Site, new_site
from benchmarks.game import Game, as_typed
from benchmarks.groups.fix import deep_campaign
from benchmarks.history import long_campaign
from benchmarks.installation import CLUSTER, Installation
from benchmarks.report import Run
from benchmarks.story import wound_everyone, wounded_party

TARGET_MS, TARGET_MIB = 250, 300
PAUSE_SECONDS = 0.2


def measure(run: Run) -> None:
    """A hit, /healthz and a phone beside a download, an upload, a deletion, a deep fix and a long downtime."""
    system = run.systems[0]
    with new_site() as site:
        run.say("Making 100,000 entries")
        transfers(run, site, long_campaign(site, system))
    with new_site() as site:
        run.say("Playing 5,000 entries")
        fixes(run, site, deep_campaign(site.gm, system))
    with new_site() as site:
        run.say("Wounding 500 characters")
        army = Game(site.gm, system, size=500)
        wound_everyone(army, wounds_each=1)
        # Ten years would be refused as too much work.
        years = {"type": "downtime", "unit": "day", "count": 650, "confirm": True}
        Table(run, site).beside("650 days of downtime for 500", lambda: army.act(years))


def transfers(run: Run, site: Site, game: Game) -> None:
    table, files = Table(run, site), []
    table.beside("a download of 100,000 entries", lambda: files.append(site.gm.get(f"{game.home}download/")))
    if "Woundbook-Too-Large" in files[0].headers:
        run.failure("Long work: its upload", f"{len(files[0].body) // 10**6} MB is past the limit")
    else:
        table.beside("its upload", lambda: site.gm.submit("/upload/", {"file": files[0].body}, [302]))

    def delete() -> None:
        site.gm.post(f"{game.home}delete/", {"name": game.state["name"]}, expect=[302])
        while _is_stored(site.installation, game.id):
            time.sleep(0.2)

    table.beside("its deletion, to the last row", delete)


def fixes(run: Run, site: Site, game: Game) -> None:
    # With a new name, every entry about that character is played and stored again.
    table, party = Table(run, site), game.api("/journal?limit=1&cursor=2").json["entries"][0]
    party["action"]["sheets"][0]["name"] = "Marah"
    path, fix = f"/journal/{party['id']}/correct", {"action": party["action"]}
    table.beside("a fix 5,000 entries back", lambda: game.api(path, fix))
    party["action"]["sheets"][0]["name"] = "Marra"
    table.beside("the preview of one", lambda: game.api(path, fix | {"preview": True}))


class Table:
    """The other campaign, with a connection each for its GM, a phone and a monitor."""

    def __init__(self, run: Run, site: Site) -> None:
        self.run, self.site = run, site
        self.game = wounded_party(site.gm.at(site.server.port), "charts")
        self.link = self.game.link(self.game.party[0])

    def beside(self, name: str, work: Callable[[], object]) -> None:
        phone, monitor = Client(self.site.server.port), Client(self.site.server.port)
        probes = {
            "a hit": self._hit,
            "a phone": lambda: phone.get(self.link).ms,
            "/healthz": lambda: monitor.get("/healthz").ms,
        }
        began = time.monotonic()
        with ThreadPoolExecutor(1 + len(probes)) as pool:
            working = pool.submit(work)
            taken = list(pool.map(lambda probe: _repeat(probe, working.done), probes.values()))
            working.result()
        self.run.row(f"Long work: {name}", [time.monotonic() - began], "s")
        for probe, samples in zip(probes, taken, strict=True):
            self.run.row(f"Beside it, {probe}", samples, "ms", TARGET_MS, max)
        peak = proc.peak_mib(self.site.server.process.pid)
        self.run.row("The server's peak memory so far", [peak], "MiB", TARGET_MIB)

    def _hit(self) -> float:
        game = self.game
        hit = game.wounding_hit(game.random.choice(game.party))
        answer = game.gm.change(f"{game.home}do/damage/?character={hit['character']}", as_typed(hit))
        game.undo()
        return answer.ms


def _repeat(probe: Callable[[], float], is_over: Callable[[], bool]) -> list[float]:
    samples = [probe()]
    while not is_over():
        time.sleep(PAUSE_SECONDS)
        samples.append(probe())
    return samples


def _is_stored(installation: Installation, campaign_id: str) -> bool:
    """No page can tell, because a deleted campaign is hidden at once."""
    if CLUSTER:
        import psycopg

        database = psycopg.connect(installation.env["DATABASE_URL"])
    else:
        database = sqlite3.connect(installation.folder / "data" / "woundbook.sqlite3")
    with closing(database):
        return (campaign_id,) in database.execute("SELECT id FROM campaigns_campaign").fetchall()

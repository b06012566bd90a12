"""What an installation costs before it does anything large."""

import time
from functools import partial

from benchmarks import machine, proc
from benchmarks.client import NAME, PASSWORD, Client, Site, new_site
from benchmarks.game import Game
from benchmarks.installation import CLUSTER, Installation, installation
from benchmarks.report import SMALL, Run
from benchmarks.requests import Requests
from benchmarks.samples import brief, interleave
from benchmarks.story import wounded_party

PAGES = {
    "Campaigns": "/",
    "Library": "/library/",
    "Rules": "/rules/",
    "Account": "/account/",
    "People": "/people/",
}


def measure(run: Run) -> None:
    """Memory after play, start to first page, `token`, and the pages outside a campaign."""
    with new_site() as site:
        games = [wounded_party(site.gm, system, entries=100) for system in run.systems]
        _memory(run, site, games, "in the run that made the database")
        site = site.started_again()
        for game in games:
            game.gm = site.gm
        _memory(run, site, games, "in a later run")
        for name, path in PAGES.items():
            _note(run, name, 20, lambda path=path: site.gm.get(path).ms)
        _note(
            run,
            "Opening a sample",
            4,
            lambda: site.gm.post("/sample/", {"system": "charts"}, expect=[302]).ms,
        )
        _note(run, "Logging in", 3, partial(_log_in, site.server.port))
        site.server.stop()
        starts = [_start(site.installation, site.gm, games[0].home) for _ in range(run.times(5))]
        run.row("Start to first page (the board), once installed", starts, "ms", 2000)
        _note(run, "`woundbook token`", 3, lambda: site.installation.run("token", NAME).ms)
    with installation() as empty:
        run.row(
            "The very first start, which makes the database",
            [_start(empty, Client(0), "/log-in/")],
            "ms",
            2000,
        )


def _note(run: Run, name: str, count: int, measure) -> None:
    run.cell(name, SMALL, brief(*interleave(run.times(count), measure, warm_ups=1)))


def _memory(run: Run, site: Site, games: list[Game], when: str) -> None:
    for request in [request for game in games for request in Requests(game).by_name().values()] * 2:
        request()
    resident = proc.resident_mib(site.server.process.pid)
    name = f"Resident memory after play and every page, {when}"
    if not CLUSTER:
        run.row(f"{name}, with the embedded database", [resident], "MiB", 100)
        return
    run.row(f"{name}: the server", [resident], "MiB")
    try:
        run.row(
            f"{name}: with Postgres", [resident + machine.postgres_mib(site.installation.database)], "MiB"
        )
    except OSError:
        run.say("Postgres's memory is left out: its processes are another machine's or another user's.")


def _log_in(port: int) -> float:
    visitor = Client(port)
    visitor.get("/log-in/")
    return visitor.post("/log-in/", {"username": NAME, "password": PASSWORD}, expect=[302]).ms


def _start(installed: Installation, gm: Client, path: str) -> float:
    began = time.perf_counter()
    server = installed.serve()
    gm.at(server.port).get(path)
    ms = (time.perf_counter() - began) * 1000
    server.stop()
    return ms

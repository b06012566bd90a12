"""Many tables at once, on one process. Actions go out on a fixed schedule, however slowly they are answered."""

import asyncio
import math
import resource
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from benchmarks import proc
from benchmarks.client import Client, new_site
from benchmarks.game import Game, as_typed
from benchmarks.installation import Server
from benchmarks.report import Run
from benchmarks.samples import p95

CAMPAIGNS, PHONES_EACH, ACTIONS_A_SECOND = 200, 5, 20
SECONDS, MOST_SECONDS = 20, 60
# An update that takes longer than this is an error.
PATIENCE = 10


class Screen:
    """An open stream, and when each message arrived on it."""

    def __init__(self, path: str, cookie: str = "") -> None:
        self.request = f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {cookie}\r\n\r\n".encode()
        self.arrivals: list[float] = []
        self.news = asyncio.Event()

    async def watch(self, port: int) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=1 << 22)
        with closing(writer), suppress(OSError, asyncio.IncompleteReadError):
            writer.write(self.request)
            while True:
                if b"\ndata: " in await reader.readuntil(b"\n\n"):
                    self.arrivals.append(time.perf_counter())
                    self.news.set()

    async def shows(self, message: int) -> float:
        """Returns when that message, counting from 0, arrived."""
        while len(self.arrivals) <= message:
            self.news.clear()
            await self.news.wait()
        return self.arrivals[message]


class Table:
    """A campaign with a wounded party, its GM's board and its players' phones."""

    def __init__(self, gm: Client, system: str, seed: int) -> None:
        self.game = game = Game(gm, system, PHONES_EACH, seed)
        game.do(**game.wounding_hit(*game.party[:3]))
        self.phones = {c["id"]: Screen(gm.stream_of(game.link(c))) for c in game.state["characters"]}
        self.board = Screen(gm.stream_of(game.home), gm.cookie)
        self.unhit = game.party
        game.gm = gm.at(gm.port)

    async def act(self, due: float) -> list[float]:
        """How long each phone that has something new to show waited for it: forever, after an error."""
        await asyncio.sleep(due - time.perf_counter())
        game, phones = self.game, list(self.phones.values())
        if self.unhit and game.random.random() < 0.7:
            hit = game.wounding_hit(self.unhit.pop())
            action, phones = {"type": hit["type"], **as_typed(hit)}, [self.phones[hit["character"]]]
        else:
            action = {"type": "advance", "unit": "round", "count": 1}
        awaited = {phone: len(phone.arrivals) for phone in phones}
        try:
            async with asyncio.timeout(PATIENCE):
                await asyncio.to_thread(game.tap, **action)
                return [(await phone.shows(message) - due) * 1000 for phone, message in awaited.items()]
        except Exception:
            return [math.inf] * len(phones)


def measure(run: Run) -> None:
    """200 campaigns, each with a board and five phones open, and 20 actions a second."""
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))
    with new_site() as site:
        run.say(f"Making {CAMPAIGNS} campaigns")
        tables = [Table(site.gm, run.systems[n % len(run.systems)], n) for n in range(CAMPAIGNS)]
        asyncio.run(_evening(run, site.server, tables))


def _report(run: Run, waits: list[list[float]], dropped: int) -> None:
    name = "200 campaigns, 200 boards, 1,000 phones, 20 actions a second"
    run.row(f"{name}: action to phone", [ms for action in waits for ms in action], "ms", 150, p95)
    errors = dropped + sum(math.inf in action for action in waits)
    run.row(f"The same: errors in {len(waits)} actions, and streams lost", [errors], "", 0)


async def _evening(run: Run, server: Server, tables: list[Table]) -> None:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(CAMPAIGNS))
    screens = [screen for table in tables for screen in (table.board, *table.phones.values())]
    run.say(f"Opening {len(screens):,} streams")
    streams = [asyncio.create_task(screen.watch(server.port)) for screen in screens]
    async with asyncio.timeout(MOST_SECONDS):
        for screen in screens:
            await screen.shows(0)
    pid, seconds = server.process.pid, min(run.times(SECONDS), MOST_SECONDS)
    began, spent = time.perf_counter(), proc.cpu_seconds(pid)
    run.say(f"Playing for {seconds} s")
    turns = range(seconds * ACTIONS_A_SECOND)
    waits = await asyncio.gather(*(tables[n % CAMPAIGNS].act(began + n / ACTIONS_A_SECOND) for n in turns))
    busy = 100 * (proc.cpu_seconds(pid) - spent) / (time.perf_counter() - began)
    _report(run, waits, dropped=sum(stream.done() for stream in streams))
    run.row("The same: the server's use of one core", [busy], "%")
    run.row("The same: the server's resident memory", [proc.resident_mib(pid)], "MiB")
    # This also frees any request that is still waiting.
    server.stop()

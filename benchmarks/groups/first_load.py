"""A first visit, with nothing in the cache."""

from itertools import cycle, islice

from playwright.sync_api import Browser

from benchmarks.browser import chromium, device, open_live
from benchmarks.client import Client, new_site
from benchmarks.relay import relay_to
from benchmarks.report import Run
from benchmarks.story import wounded_party

SLOW_4G = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
PAINTED = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"


def measure(run: Run) -> None:
    """A player's first content on slow 4G, and the bytes of a first load."""
    with new_site() as site, chromium() as browser:
        port, games = site.server.port, [wounded_party(site.gm, system) for system in run.systems]
        links = [game.link(game.party[place]) for place in range(3) for game in games]
        paints = [_first_paint(browser, port, link) for link in islice(cycle(links), run.times(6))]
        run.row("Player's first content, slow 4G and 4x CPU", paints, "ms", 500)
        name = "First load on the wire, with headers and the stream's first message"
        run.row(f"{name}: player", [_kilobytes(browser, port, link) for link in links], "kB", 30, max)
        run.row(f"{name}: GM", [_kilobytes(browser, port, g.home, site.gm) for g in games], "kB", 70, max)


def _first_paint(browser: Browser, port: int, path: str) -> float:
    with device(browser, f"http://127.0.0.1:{port}") as phone:
        tools = phone.context.new_cdp_session(phone)
        tools.send("Network.enable")
        tools.send("Network.emulateNetworkConditions", SLOW_4G)
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        phone.goto(path)
        return phone.wait_for_function(PAINTED).json_value()


def _kilobytes(browser: Browser, port: int, path: str, gm: Client | None = None) -> float:
    with relay_to(port) as relay, device(browser, relay.url, gm) as page:
        open_live(page, path)
        # Icons are fetched last.
        page.wait_for_timeout(200)
        return len(relay.downloaded) / 1000

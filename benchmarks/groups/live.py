"""From the GM's Enter to the change on each screen."""

import socket
import time
from contextlib import ExitStack

from playwright.sync_api import Browser, Page

from benchmarks.browser import chromium, device, open_live
from benchmarks.client import new_site
from benchmarks.game import Game, as_typed
from benchmarks.relay import relay_to
from benchmarks.report import Run
from benchmarks.story import wounded_party

EACH_WAY_MS = 75
ONE_FRAME_MS = 16
KEYS_A_SECOND = 8
# What to type for a hit that does not wound: its damage, or its modifier.
HARMLESS = {"charts": "1", "severity": "-20"}
# The harness keeps still for this long around the Enter, so that it takes no time from what it measures.
STILL_SECONDS = 0.15

# Every page notes its own times on the system clock, which is the only one that they share.
WATCH = """(selector) => {
  const text = () => document.querySelector(selector).textContent;
  const before = text();
  window.times = {};
  window.watcher?.disconnect();
  window.watcher = new MutationObserver(() => {
    const now = Date.now();
    if (document.querySelector("[aria-busy=true]")) times.pending ??= now;
    if (text() !== before) times.changed ??= now;
  });
  watcher.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  const pressed = (event) => (times.enter = Date.now() - (performance.now() - event.timeStamp));
  addEventListener("keydown", pressed, { capture: true, once: true });
}"""
WATCH_SIX = """() => {
  const reports = document.querySelector(".reports");
  let lastKey;
  addEventListener("keydown", (event) => (lastKey = event.timeStamp), true);
  new MutationObserver(() => {
    if (reports.children.length === 6) window.waited = performance.now() - lastKey;
  }).observe(reports, { childList: true });
}"""


def measure(run: Run) -> None:
    """The GM's Enter to their own row and to a phone, on loopback and on a slow link; six hits typed at once."""
    with new_site() as site, chromium() as browser, relay_to(site.server.port, EACH_WAY_MS) as relay:
        games = [wounded_party(site.gm, system) for system in run.systems]
        near = [
            t for game in games for t in _fight(run, browser, game, f"http://127.0.0.1:{site.server.port}")
        ]
        run.row("GM's Enter to the change on a phone, loopback", [t["phone"] for t in near], "ms", 25)
        far = [t for game in games for t in _fight(run, browser, game, relay.url)]
        rounds = [_six_hits(browser, game, relay.url) for game in games for _ in range(run.times(3))]
    run.row("The same, both on a 150 ms round trip", [t["phone"] for t in far], "ms", 175)
    run.row("GM's Enter to their own row: pending", [t["pending"] for t in near], "ms", ONE_FRAME_MS)
    run.row("GM's Enter to their own row: confirmed", [t["changed"] for t in near], "ms", 25)
    run.row("The same, on a 150 ms round trip", [t["changed"] for t in far], "ms", 175)
    name = f"Six hits at {KEYS_A_SECOND} keys a second, 150 ms round trip: from the last key to all stored"
    run.row(name, rounds, "ms", 175)


def _six_hits(browser: Browser, game: Game, url: str) -> float:
    """Types a harmless hit on each row without waiting, then takes them back."""
    keys = "".join(f"{row}{HARMLESS[game.system]}\n" for row in range(1, 7))
    with device(browser, url, game.gm) as board:
        open_live(board, game.home)
        board.evaluate(WATCH_SIX)
        board.keyboard.type(keys, delay=1000 / KEYS_A_SECOND)
        waited = board.wait_for_function("() => window.waited").json_value()
    for _ in range(6):
        game.undo()
    return waited


def _fight(run: Run, browser: Browser, game: Game, url: str) -> list[dict[str, float]]:
    """Hits each of the party in turn. All six players are connected, and the victim's phone is in Chromium."""
    game.gm, taken = game.gm.at(game.gm.port), []
    with ExitStack() as stack:
        board, phone = (stack.enter_context(device(browser, url, gm)) for gm in (game.gm, None))
        links = [game.link(character) for character in game.party]
        for link in links:
            stream = stack.enter_context(socket.create_connection(("127.0.0.1", game.gm.port)))
            stream.sendall(f"GET {game.gm.stream_of(link)} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        open_live(board, game.home)
        for victim, link in zip(game.party, links, strict=True):
            open_live(phone, link)
            taken += [_hit(game, victim, board, phone) for _ in range(run.times(2))]
    return taken


def _hit(game: Game, victim: dict, board: Page, phone: Page) -> dict[str, float]:
    board.click(f"#hit-{victim['id']}")
    fields = as_typed(game.wounding_hit(victim))
    if chart := fields.pop("chart", None):
        board.locator(f".slot [name=chart][value={chart}]").dispatch_event("click")
    for name in fields.keys() - {"character"}:
        board.fill(f".slot [name={name}]", fields[name])
    board.evaluate(WATCH, f"#row-{victim['id']} .standing")
    phone.evaluate(WATCH, "#live")
    time.sleep(STILL_SECONDS)
    board.keyboard.down("Enter")
    time.sleep(STILL_SECONDS + 2 * EACH_WAY_MS / 1000)
    board.keyboard.up("Enter")
    times = _times(board) | {"phone": _times(phone)["changed"]}

    phone.evaluate(WATCH, "#live")
    game.undo()
    _times(phone)
    board.wait_for_selector("#redo")
    return {name: at - times["enter"] for name, at in times.items()}


def _times(page: Page) -> dict[str, float]:
    return page.wait_for_function("() => times.changed && times").json_value()

"""Chromium, as a GM's laptop or a player's phone."""

from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.client import Client
from benchmarks.machine import CHROMIUM

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 640}
# Settles once the stream's first message is on the page.
CONNECTED = "window.connected = new Promise((done) => document.addEventListener('live:shown', () => done()))"


@contextmanager
def chromium() -> Iterator[Browser]:
    if not CHROMIUM:
        raise RuntimeError("There is no Chromium on PATH. Install one (on Debian: apt install chromium).")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        with playwright.chromium.launch(executable_path=CHROMIUM, args=flags) as browser:
            yield browser


@contextmanager
def device(browser: Browser, url: str, gm: Client | None = None, **options) -> Iterator[Page]:
    """A new profile with an empty cache: that GM's laptop, or else a phone."""
    with browser.new_context(**{"base_url": url, "viewport": LAPTOP if gm else PHONE} | options) as context:
        context.add_init_script(CONNECTED)
        if gm:
            context.add_cookies([{"name": k, "value": v, "url": url} for k, v in gm.cookies.items()])
        yield context.new_page()


def open_live(page: Page, path: str) -> None:
    page.goto(path)
    page.wait_for_function("connected.then(() => true)")

"""The real server on a thread, and the Chromium and Firefox on PATH."""

import os
import shutil
import socket
import threading
import time

import pytest
import uvicorn
from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from benchmarks.relay import relay_to
from server.serving import Server
from tests.browser.hands import Hands

LAPTOP = {"width": 1366, "height": 768}
TABLET = {"width": 820, "height": 1180}
PHONE = {"width": 360, "height": 640}

expect.set_options(timeout=10_000)


# Runs a test on a laptop's Chromium, as usual, and also in Firefox and with touch on a tablet.
on_every_device = pytest.mark.parametrize("device", ["chromium", "firefox", "tablet"])
in_both_browsers = pytest.mark.parametrize("device", ["chromium", "firefox"])


def find_browser(package, *other_names):
    path = next(filter(None, map(shutil.which, [package, *other_names])), None)
    return path or pytest.skip(f"This needs a browser on PATH. On Debian: apt install {package}")


@pytest.fixture(scope="package")
def playwright():
    # Playwright runs an event loop on this thread, and Django would take its queries for async ones.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        yield playwright
    del os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"]


@pytest.fixture(scope="package")
def chromium(playwright):
    # The shell is Chromium without its windows and toolbars, which cost more than most tests' pages do.
    path = find_browser("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    flags = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    with playwright.chromium.launch(executable_path=path, args=flags) as browser:
        yield browser


@pytest.fixture(scope="package")
def firefox(playwright):
    """An ordinary Firefox, driven over WebDriver BiDi."""
    path = find_browser("firefox-esr", "firefox")
    with playwright.firefox.launch(channel="moz-firefox", executable_path=path) as browser:
        yield browser


@pytest.fixture
def device():
    return "chromium"


@pytest.fixture
def browser(request, playwright, device):
    return request.getfixturevalue("firefox" if device == "firefox" else "chromium")


class Site:
    def __init__(self):
        self.port = 0

    def start(self):
        from config.asgi import application

        listener = socket.create_server(("127.0.0.1", self.port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.server = Server(uvicorn.Config(application, ws="none", log_config=None, access_log=False))
        self.thread = threading.Thread(target=self.server.run, args=[[listener]])
        self.thread.start()
        while not self.server.started and self.thread.is_alive():
            time.sleep(0.01)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()


@pytest.fixture
def site(browser, transactional_db):
    site = Site()
    site.start()
    yield site
    site.stop()


@pytest.fixture(scope="package", autouse=True)
def listeners_have_gone():
    """Postgres cannot drop the test database while a server's listener is still connected."""
    yield
    for thread in threading.enumerate():
        if thread.name == "listener":
            thread.join()


@pytest.fixture
def visit(browser, device, site):
    """Opens a path in a browser of its own, logged in as `user` if given. A script error fails the test."""
    contexts, faults = [], []

    def visit(path, user=None, viewport=None, url=None, **options):
        viewport = viewport or (TABLET if device == "tablet" else LAPTOP)
        options.setdefault("has_touch", device == "tablet")
        context = browser.new_context(viewport=viewport, base_url=url or site.url, **options)
        context.set_default_timeout(10_000)
        contexts.append(context)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def board(visit, device):
    """Opens a game's board as its owner."""
    return lambda game, **options: Hands(
        visit(game.campaign.get_absolute_url(), game.campaign.owner, **options), touch=device == "tablet"
    )


@pytest.fixture
def slow_link(site):
    """A relay to the site with a round trip of 300 ms. Pass its `url` to `visit` or `board`."""
    with relay_to(site.port, each_way_ms=150) as relay:
        yield relay

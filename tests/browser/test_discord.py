"""Setting Discord up, and a macro on another site."""

import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

from discord_posts.delivery import take_turn
from tests.browser.checks import assert_sound
from tests.discord_posts.stand_in import SECRET, StandIn

[MACRO] = re.findall(r"```js\n(.*?)```", (Path(__file__).parents[2] / "docs" / "api.md").read_text(), re.S)


@pytest.fixture
def tabletop(tmp_path):
    """The address of another site."""
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def test_the_gm_sets_a_webhook_and_sees_why_it_fails(visit, charts, gm, settings):
    page = visit(f"/c/{charts.campaign.id}/settings/", gm)
    with StandIn() as discord:
        page.get_by_label("The webhook’s address").fill(discord.url)
        page.keyboard.press("Enter")
        expect(page.get_by_text("Woundbook posts only to")).to_be_visible()
        settings.WEBHOOK_HOSTS = {("127.0.0.1", discord.server_port)}
        page.get_by_label("The webhook’s address").fill(discord.url)
        page.keyboard.press("Enter")
        page.get_by_role("button", name="Send a test").click()
        expect(page.get_by_text("1 message is waiting")).to_be_visible()
        discord.script = [(404, {"code": 10015}, {})]
        take_turn(charts.campaign.pk)
    page.get_by_role("link", name="All settings").click()
    expect(page.get_by_role("alert")).to_contain_text("does not know this webhook")
    assert SECRET not in page.content()
    assert_sound(page)
    page.get_by_role("button", name="Remove the webhook").click()
    expect(page.get_by_role("button", name="Start posting")).to_be_visible()


def test_the_manuals_macro_works_from_another_site_and_a_cookie_does_not(visit, site, charts, gm, tabletop):
    charts.add("Gus")
    page = visit("/account/", gm)
    page.get_by_label("What it is for").fill("Macro")
    page.get_by_label("It works in").select_option(label="The Salt Road")
    page.get_by_role("button", name="Make a token").click()
    token = page.get_by_label("Your new token").input_value()
    page.goto(tabletop)
    hit = f"(values) => ({MACRO})(...values).catch((error) => error.message)"
    assert "3 damage" in page.evaluate(hit, [site.url, token, charts.campaign.id, "Gus", 3])
    assert charts.track("Gus") == 7
    assert "Send a valid token" in page.evaluate(hit, [site.url, "wrong", charts.campaign.id, "Gus", 3])
    with_cookies = "([url, headers]) => fetch(url, {credentials: 'include', headers}).catch(() => 'blocked')"
    for headers in {}, {"Authorization": f"Bearer {token}"}:
        assert page.evaluate(with_cookies, [f"{site.url}/api/campaigns", headers]) == "blocked"

"""What a live page says and shows when its stream ends."""

import pytest
from playwright.sync_api import expect

from characters import players
from tests.browser.conftest import PHONE, in_both_browsers
from tests.browser.mishaps import set_hidden

NOTE_TROUBLE = """() => {
  const contact = document.getElementById("contact");
  const note = () => contact.textContent.includes("No contact") && sessionStorage.setItem("trouble", "said");
  new MutationObserver(note).observe(contact, { childList: true });
}"""


@pytest.mark.parametrize("device", ["firefox"])
def test_following_a_link_is_not_called_lost_contact(board, charts, slow_link):
    gm = board(charts, url=slow_link.url)
    charts.add("Mara")
    expect(gm.row("Mara")).to_be_visible()
    gm.page.evaluate(NOTE_TROUBLE)
    gm.click("Journal")
    expect(gm.page.get_by_role("heading", name="Journal", level=1)).to_be_visible()
    assert gm.page.evaluate("sessionStorage.getItem('trouble')") is None


@in_both_browsers
def test_a_withdrawn_link_clears_its_open_page(visit, charts):
    charts.add("Mara")
    phone = visit(charts.link("Mara"), viewport=PHONE)
    expect(phone.get_by_role("heading", name="Mara")).to_be_visible()
    players.withdraw(charts.campaign.players.get())
    expect(phone.get_by_role("alert")).to_contain_text("no longer works")
    assert "Mara" not in phone.content()


def test_an_update_that_counts_on_a_part_which_the_page_has_lost_is_fetched_again(board, charts):
    for name in ("Mara", "Gus"):
        charts.add(name)
    gm = board(charts)
    gm.press("n").hears("Time moves on")
    gm.row("Mara").evaluate(
        "row => { row.dataset.part = 'other'; row.querySelector('.vitals').textContent = '?' }"
    )
    charts.do("damage", character="Gus", amount=1)
    expect(gm.row("Gus")).to_contain_text("9/10")
    expect(gm.row("Mara")).to_contain_text("10/10")


def test_a_page_that_was_open_during_an_upgrade_asks_to_be_reloaded(visit, site, charts, settings):
    charts.add("Gus", max_hp=20)
    page = visit(charts.link("Gus"))
    page.wait_for_load_state()
    settings.STATIC_URL = "/static/newer/"
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(page.locator("#contact")).to_contain_text("Reload this page")


def test_a_hidden_tab_opens_no_stream_when_the_network_comes_back(board, charts):
    page, streams = board(charts).page, []
    set_hidden(page, True)
    page.on("request", lambda request: "stream" in request.url and streams.append(request.url))
    page.evaluate("dispatchEvent(new Event('online'))")
    set_hidden(page, False)
    expect(page.locator("#contact")).to_be_empty()
    assert len(streams) == 1


def test_losing_contact_moves_no_button(board, charts):
    for number in range(12):
        charts.add(f"Hero {number}")
    page = board(charts, viewport=PHONE).page
    buttons = page.locator("#next-round"), page.get_by_role("link", name="Hit Hero 0")
    were = [each.bounding_box() for each in buttons]
    page.context.set_offline(True)
    expect(page.locator("#contact")).to_contain_text("No contact")
    assert [each.bounding_box() for each in buttons] == were

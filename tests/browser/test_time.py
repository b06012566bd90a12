"""The dialog for time, in no more taps than its budgets, and a phone that moves on to a replacement."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE


@pytest.fixture
def road(site, severity):
    severity.add("Aldric")
    severity.add("Wren", heal=7)
    severity.do("injury", {"injury": 12, "duration": 7}, character="Aldric", location="left_leg")
    return severity


def test_a_week_six_weeks_a_march_and_minutes(board, road):
    gm = board(road)
    assert gm.click("Pass time").click("Let it pass").hears("Aldric is still hurt") <= 2
    gm.click("Pass time").sees("Kind of days").type("3").tick("Hard travel").sees("Aldric slows the party")
    assert gm.press("Enter").hears("3 days, to day 11 (hard travel)") <= 4
    assert road.track("Wren", "fatigue") == 3
    assert gm.click("Pass time").type("6").press("Enter").hears("6 weeks, to day 53") <= 4
    gm.press("a").type("2").press("Enter").hears("20 rounds")


def test_the_warning_of_a_lapse_follows_the_length_and_the_carer(board, road):
    gm = board(road).press("w")
    lapse = gm.page.get_by_text("lapses for good after 7 nights")
    expect(lapse).to_be_visible()
    gm.page.get_by_label("Unit").select_option("day")
    expect(lapse).to_be_hidden()
    gm.type("9", "How long")
    lapse.click()
    gm.click("Wren +7", "dialog")
    expect(lapse).to_be_hidden()
    gm.click("Let it pass").hears("Aldric’s care: Wren (+7).")


def test_the_benched_fold_away_and_rejoin_from_needs_you(board, road):
    gm = board(road)
    gm.click("More for Aldric").unfold("More").click("Put on the bench").hears("Aldric stays behind")
    expect(gm.page.locator("#party .row")).to_have_count(1)
    road.do("advance", unit="week", count=7)
    gm.click("Rejoin the party", "#needs").hears("Aldric rejoins the party")
    expect(gm.page.locator("#party .row")).to_have_count(2)


def test_an_open_phone_moves_on_to_the_replacement_and_back(visit, board, road):
    phone = visit(road.link("Wren"), viewport=PHONE)
    road.do("set_condition", character="Wren", condition="dead", confirm=True)
    gm = board(road).click("New character").sees("whoever plays Wren").type("Kit").press("Enter")
    gm.hears("Kit joins the party")
    expect(phone.get_by_role("heading", name="Kit")).to_be_visible()
    gm.click("Undo: replacing Wren").hears("Undone")
    expect(phone.get_by_role("heading", name="Wren")).to_be_visible()


def test_a_warning_of_death_is_not_under_the_dialogs_buttons(board, road):
    road.do("add_wound", character="Wren", name="Rot", rules=["after 5 days: die"])
    gm = board(road, viewport={"width": 1366, "height": 480}).click("Pass time").click("Let it pass")
    warning = gm.page.locator("dialog").get_by_text("Wren dies")
    expect(warning).to_be_in_viewport(ratio=1)
    assert warning.evaluate(
        "p => (box => document.elementFromPoint(box.x + 20, box.y + 20) === p)(p.getBoundingClientRect())"
    )

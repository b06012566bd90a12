"""The board's main button, what stays in view, and the forms that open in a row."""

import pytest
from playwright.sync_api import expect

from play.samples import make_sample
from rules.rulesets.reader import read_ruleset
from tests.browser.conftest import LAPTOP, PHONE, TABLET
from tests.factories import CampaignFactory
from tests.games import StoredGame

GRIT = """
woundbook = "ruleset"
format = 1
name = "Grit"
hit_tracks = ["grit", "dexterity"]
tracks.grit = { max = 9, start = "max" }
tracks.dexterity = { max = 9, start = "max" }
"""
TOO_SMALL = """() => [...document.querySelectorAll("main :is(a, button, summary), dialog :is(a, button, summary)")]
    .filter((each) => each.checkVisibility())
    .filter((each) => { const box = each.getBoundingClientRect(); return Math.min(box.width, box.height) < 43.5; })
    .map((each) => each.textContent.trim())"""


@pytest.fixture
def game(site, charts):
    charts.add("Mara", max_hp=90)
    return charts


@pytest.mark.parametrize("size", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_main_button_follows_the_moment_and_does_not_move(board, game, size):
    gm = board(game, viewport=size)
    main, next_round = gm.page.locator(".toolbar .primary"), gm.page.locator("#next-round")
    expect(main).to_have_text("Next day")
    place = next_round.bounding_box()
    gm.click("Next round").hears("1 round")
    expect(main).to_have_text("Next round")
    expect(gm.page.locator("#when")).to_contain_text("Round 2")
    assert next_round.bounding_box() == place
    gm.click("End fight").click("End the fight").hears("The fight ends")
    expect(main).to_have_text("Next day")


def test_needs_you_and_the_main_button_stay_in_view_and_targets_fit_a_finger(board, site, gm):
    game = StoredGame(make_sample(gm, "fifth"))
    game.add("Rat", kind="foe", count=20, max_hp=1)
    hands = board(game, has_touch=True, reduced_motion="reduce")
    page = hands.page
    for size in LAPTOP, TABLET, PHONE:
        page.set_viewport_size(size)
        hands.row("Rat 15").scroll_into_view_if_needed()
        expect(page.locator(".toolbar .primary")).to_be_in_viewport(ratio=1)
        expect(page.locator(".to-needs" if size is PHONE else ".need").first).to_be_in_viewport(ratio=1)
        assert page.evaluate(TOO_SMALL) == []
    hands.click("More for Pell").sees("Wound fever").unfold("Edit")
    assert page.evaluate(TOO_SMALL) == []


def test_a_d_is_a_die_before_a_digit_and_otherwise_picks_a_track(board, site, gm):
    game = StoredGame(CampaignFactory(owner=gm, system=read_ruleset(GRIT)))
    game.add("Ada")
    hands = board(game)
    amount, dexterity = hands.page.locator(".slot [name=amount]"), hands.page.locator(".slot [value^=dex]")
    hands.touch_type("12d")
    expect(dexterity).to_be_checked()
    expect(amount).to_have_value("2")
    hands.touch_type("4+1")
    expect(dexterity).not_to_be_checked()
    expect(amount).to_have_value("2d4+1")


def test_the_rows_forms_and_the_keys_follow_a_change_of_ruleset(board, site, severity):
    severity.add("Ada")
    gm = board(severity)
    severity.do("change_ruleset", text=GRIT)
    expect(gm.page.locator("#heal-form")).to_be_attached()
    gm.press("?").sees("Heal this row").press("Escape")
    gm.touch_type("11+2\n").hears("Ada takes 3")


def test_a_click_beside_a_panel_closes_it(board, game):
    gm = board(game).click("More for Mara").sees("Set a condition")
    gm.page.mouse.click(20, 400)
    expect(gm.page.locator("dialog[open]")).to_have_count(0)


@pytest.mark.parametrize("viewport", [PHONE, LAPTOP])
def test_the_report_covers_no_form_in_a_row(board, charts, viewport):
    for number in range(10):
        charts.add(f"Hero {number}", max_hp=50)
    gm = board(charts, viewport=viewport).touch_type("13\n23\n33\n")
    gm.hears("Hero 2 takes 3")
    for key in "59":
        gm.press(key)
        form, report = (gm.page.locator(each).bounding_box() for each in (".slot form", "#report"))
        assert form["y"] + form["height"] <= report["y"]
        gm.press("Escape")

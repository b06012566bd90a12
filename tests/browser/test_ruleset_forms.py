"""The forms of a ruleset of each kind, within their taps, and checks answered by tap and by key."""

import pytest
from playwright.sync_api import expect

from journal.models import Revision
from tests.browser.conftest import in_both_browsers, on_every_device
from tests.play.games import DEADLINES, FEVERS, GRIM, HEROIC, start


@pytest.fixture
def party(site, gm):
    def party(text):
        game = start(gm, text)
        for name in ("Ada", "Bo"):
            game.add(name, numbers={track.name: 9 for track in game.campaign.ruleset.sheet_tracks})
        return game

    return party


@pytest.fixture
def fevers(party):
    game = party(FEVERS)
    for name in ("Ada", "Bo"):
        game.do("set_condition", character=name, condition="fever")
    return game


def stress(game):
    return [game.track(name, "stress") for name in ("Ada", "Bo")]


def open_menu(gm, name):
    gm.row(name).locator("[data-key=m]").click()
    gm.taps += 1
    return gm


def test_hit_points_with_tags(board, party):
    game = party(HEROIC)
    gm = board(game)
    assert gm.click("Hit Ada").type("3").press("Enter").hears("Ada takes 3") <= 3
    assert gm.click("Hit Bo").type("2").press("c").press("Enter").hears("Constitution save") <= 4
    assert gm.click("Add foes").type("Orc x3 15hp").press("Enter").hears("Orc 3 join") <= 3
    assert game.track("Orc 2") == 15


def test_tracks_that_overflow_and_conditions_that_stack(board, party):
    game = party(GRIM)
    gm = board(game)
    assert gm.click("Hit Ada").type("10").tick("Blows").press("Enter").hears("Ada is wounded") <= 4
    gm.click("Hit Bo").type("10").tick("Blows").type("1 1", "Chart dice")
    assert gm.press("Enter").hears("Dead arm") <= 6
    open_menu(gm, "Bo").click("Set a condition").sees("type it all").type("2 weary for 3 rounds")
    assert gm.press("Enter").hears("weary") <= 4
    assert game.status("Bo").stacks == {"weary": 2}
    assert gm.click("Add foes").type("Rat x3 2 grit 4 flesh").press("Enter").hears("Rat 3 join") <= 3


def test_injuries_alone_and_a_cure(board, party):
    gm = board(party(DEADLINES))
    gm.click("Hit Ada").type("6 1", "Chart dice")
    assert gm.press("Enter").hears("Cut artery") <= 4
    gm.click("First aid").sees("Medicine")
    assert gm.click("Passed").hears("treated") <= 3


@on_every_device
def test_checks_are_answered_in_a_tap_each(board, fevers):
    gm = board(fevers)
    gm.click("Hit Ada").press("Enter").sees("Ada’s Dodge").taps = 0
    assert gm.click("Failed").hears("Dodge") == 1
    gm.click("Next day").sees("Bo’s Grit").taps = 0
    assert gm.click("Passed").click("Failed", ".check:last-of-type").hears("to day 2") == 2
    assert stress(fevers) == [10, 1]


def test_keys_answer_checks_ahead_of_a_slow_link(board, fevers, slow_link):
    gm = board(fevers, url=slow_link.url)
    gm.click("Pass time").click("Let it pass").sees("Bo’s Grit")
    gm.touch_type("fpf").press("Shift+P").press("Shift+F").hears("to day 8")
    assert stress(fevers) == [7, 0]


def test_enter_sends_typed_dice_and_does_not_press_passed(board, party):
    game = party(FEVERS.replace("1d6 >= 1", "1d6 >= 4"))
    game.do("set_condition", character="Ada", condition="chill")
    gm = board(game)
    gm.press("a").sees("Ask me").page.get_by_label("Unit").select_option("day")
    gm.tick("Ask me for the dice").press("Enter").sees("Ada’s Warmth")
    gm.type("2").press("Enter").hears("to day 2")
    assert stress(game) == [100, 0]


def test_checks_are_answered_with_no_script(visit, fevers):
    page = visit(fevers.campaign.get_absolute_url(), fevers.campaign.owner, java_script_enabled=False)
    for name in ("Next day", "Failed", "Passed"):
        page.get_by_role("button", name=name).first.click()
    expect(page.locator("main")).to_contain_text("to day 2")
    assert stress(fevers) == [1, 0]


@in_both_browsers
def test_letters_in_a_hit_pick_a_tag_or_stay_as_text(board, party):
    game = party(HEROIC)
    game.do("edit_character", character="Ada", numbers={"hp": 90})
    game.do("heal", character="Ada", amount=90)
    gm = board(game)
    gm.page.keyboard.type("15x2\n13 crit\n12d1c\n")
    gm.hears("Ada takes 2")
    hits = Revision.objects.filter(action__type="damage").order_by("pk")
    assert [(each.action["amount"], each.action.get("tags")) for each in hits] == [
        (10, None),
        (3, ["critical"]),
        (2, ["critical"]),
    ]
    for typed in ("4 cold", "4 acid", "4 piercing", "4c2"):
        gm.page.keyboard.type(f"1{typed}")
        expect(gm.page.locator(".slot [name=amount]")).to_have_value(typed)
        expect(gm.page.locator(".slot [name=tags]")).not_to_be_checked()
        gm.press("Escape")
    gm.page.keyboard.type("114c")
    gm.press("Backspace").press("Enter").hears("Ada takes 14")
    assert "tags" not in hits.last().action

"""Each task at the table, in no more taps than a pencil's rival may take."""

import pytest
from playwright.sync_api import expect

from journal.models import Revision
from tests.browser.conftest import on_every_device


@pytest.fixture
def fight(site, charts):
    for name, sheet in {"Mara": {"max_hp": 24}, "Gus": {"max_hp": 8}, "Lena": {"heal": 7}}.items():
        charts.add(name, **sheet)
    charts.add("Thug", kind="foe")
    return charts


@pytest.fixture
def road(site, severity):
    for name in ("Aldric", "Bryn"):
        severity.add(name)
    return severity


def last_faces():
    return [roll.get("faces") or roll["total"] for roll in Revision.objects.latest("pk").rolls]


@on_every_device
def test_hits_in_charts(board, fight):
    gm = board(fight)
    assert (
        gm.click("Hit Mara").type("5").press("Enter").hears("Mara takes 5 damage, and is at 19 hit points.")
        <= 3
    )
    assert gm.click("Hit Gus").type("17").tick("Piercing").press("Enter").hears("Gus is wounded") <= 4
    gm.click("Hit Lena").type("12").tick("Slashing").type("4 8", "Chart dice").press("Enter")
    assert gm.hears("Lena is wounded: Leg Wound") <= 6
    assert last_faces() == [[4, 8]]


def test_a_hit_suggests_the_foes_on_the_board_as_its_cause(board, fight):
    gm = board(fight)
    fight.add("Ogre", kind="foe")
    expect(gm.row("Ogre")).to_be_visible()
    gm.click("Hit Mara").type("5")
    assert [each.get_attribute("value") for each in gm.page.locator(".slot datalist option").all()] == [
        "Thug",
        "Ogre",
    ]
    assert gm.type("Ogre", "Dealt by").press("Enter").hears("Mara takes 5 damage from Ogre") <= 4


def test_sums_dice_healing_and_a_timed_condition(board, fight):
    gm = board(fight)
    assert gm.click("Hit Mara").type("8+5").press("Enter").hears("Mara takes 13") <= 3
    assert gm.click("Heal Mara").type("2").press("Enter").hears("is at 13") <= 3
    assert gm.click("Heal Mara").type("2d4+2").press("Enter").hears("2d4+2 (") <= 3
    gm.click("More for Gus").click("Set a condition").type("staggered for 3 rounds").press("Enter")
    assert gm.hears("Gus is staggered") <= 4


def test_hits_in_severity(board, road):
    gm = board(road)
    assert gm.click("Hit Aldric").type("-20").press("Enter").hears("Flesh wound") <= 3
    assert gm.click("Hit Aldric").type("20").press("Enter").hears("Mortal wound") <= 4
    gm.click("Hit Bryn").type("12", "Check die").type("2", "Location die").type("7", "Duration").press(
        "Enter"
    )
    assert gm.hears("It heals in 7 weeks, on day 50.") <= 6
    expect(gm.row("Bryn")).to_contain_text("Medium wound to the right leg")


@on_every_device
def test_one_tap_tasks(board, road):
    road.add("Wolf", kind="foe")
    gm = board(road)
    assert gm.click("Next round").hears("1 round") == 1
    assert gm.click("Next day").hears("to day 2") == 1
    assert gm.click("Undo: the advance of 1 day").hears("Undone") == 1
    assert gm.click("Out: Wolf").hears("Wolf leaves play") == 1
    assert gm.click("Tire Bryn").hears("Bryn gains 1 level of fatigue") == 1
    assert (road.state.now, road["Wolf"].retired, road["Bryn"].tracks["fatigue"]) == (6, True, 1)


def test_ending_a_fight_and_resting_a_week(board, road):
    road.do("injury", {"injury": 8, "duration": 5}, character="Bryn")
    road.add("Wolf", kind="foe", count=3)
    gm = board(road)
    assert gm.click("End fight").click("End the fight").hears("Aldric and Bryn each gain 1 level") <= 2
    expect(gm.page.locator("#foes .row")).to_have_count(0)
    assert gm.click("Pass time").click("Let it pass").hears("Bryn recovers on day 6") <= 2
    assert road.state.day == 8


def test_pressure_treatment_and_foes(board, fight):
    fight.do("damage", {"chart": [4, 4]}, character="Mara", amount=24, chart="slashing")
    gm = board(fight)
    assert gm.click("Apply pressure").sees("Lena: 65%").click("Apply pressure", "dialog").hears("Lena") <= 3
    assert gm.click("Treat Mara’s Leg Wound: Gus 30%").hears("Gus starts to treat") <= 3
    assert gm.click("Add foes").type("Bandit x3 9hp").press("Enter").hears("Bandit 3 join") <= 3
    assert fight["Bandit 2"].tracks["hp"] == 9


def test_a_push_and_fatigue_for_the_party(board, road):
    road.do("injury", {"injury": 8}, character="Bryn")
    gm = board(road)
    assert gm.click("Push through").hears("Push (holds on 4 or more)") <= 3
    assert (
        gm.unfold("More", ".extras").click("Fatigue…").click("Tire them").hears("Bryn each gain 1 level") <= 3
    )


def test_six_weeks_of_downtime(board, road):
    assert board(road).click("Pass time").type("6").press("Enter").hears("6 weeks, to day 43") <= 4


def test_fixing_an_old_entry(board, fight):
    fight.do("damage", character="Mara", amount=15)
    for _ in range(3):
        fight.do("advance", unit="round", count=1)
    gm = board(fight)
    gm.click("Fix hit on Mara").type("5").press("Enter").sees("Mara: 19 hit points, not 9.")
    assert fight["Mara"].tracks["hp"] == 9
    assert gm.press("Enter").hears("Fixed.") <= 4
    assert fight["Mara"].tracks["hp"] == 19

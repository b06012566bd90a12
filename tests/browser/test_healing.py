from itertools import combinations, cycle
from pathlib import Path

import pytest
from playwright.sync_api import expect

from calendars.calendar import AnchoredCalendar, Date
from calendars.importers.typed_months import read_months
from calendars.models import CampaignCalendar
from campaigns.creating import start_campaign
from rules.rulesets.reader import read_ruleset
from tests.browser.checks import assert_sound
from tests.browser.conftest import LAPTOP, PHONE
from tests.games import StoredGame

NAMES = [
    "Mara",
    "Sir Aldous Featherstonehaugh-Cholmondeley the Younger",
    *(f"Hireling {n}" for n in range(10)),
]


@pytest.fixture
def veterans(site, severity):
    """Twelve characters, with forty wounds over three years."""
    for name in NAMES:
        severity.add(name)
    for n, name, check in zip(range(40), cycle(NAMES), cycle([8, 12, 17, 14, 9])):
        severity.do("injury", {"injury": check, "duration": 3 + n % 7}, character=name)
        severity.do("set_care", character=name, carer=None if n % 4 == 1 else "Dr Sato", skill=3)
        severity.do("advance", unit="day", count=36 if n < 31 else 2)
    return severity


def overlap(a, b):
    return all(
        a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in [("x", "width"), ("y", "height")]
    )


@pytest.mark.parametrize("months", [None, "The Month of Drowned Women 200\nWarm Marpenoth 165"])
def test_three_years_of_a_large_party_stay_legible(visit, gm, veterans, months):
    if months:
        reckoning = AnchoredCalendar(calendar=read_months(months).calendar, day_one=Date(1491, 0, 1))
        CampaignCalendar.objects.create(campaign=veterans.campaign, reckoning=reckoning.model_dump_json())
    page = visit(f"/c/{veterans.campaign.id}/healing/", gm)
    page.get_by_role("link", name="Whole history").click()
    expect(page.locator(".timeline li")).to_have_count(40)
    assert_sound(page)
    for viewport in LAPTOP, {"width": 980, "height": 700}, PHONE:
        page.set_viewport_size(viewport)
        labels = [label.bounding_box() for label in page.locator(".timeline text:visible").all()]
        assert len(labels) >= 3
        assert all(
            0 <= box["x"] <= viewport["width"] - box["width"] and box["height"] >= 12 for box in labels
        )
        assert not any(overlap(a, b) for a, b in combinations(labels, 2))


def test_the_gm_types_a_calendar_and_a_phone_follows(visit, gm, severity):
    severity.add("Mara")
    severity.do("injury", {"injury": 8, "duration": 5}, character="Mara", location="left_leg")
    phone = visit(severity.link("Mara"), viewport=PHONE)
    phone.get_by_text("Healing timeline").click()
    expect(phone.locator(".timeline")).to_contain_text("on day 6")

    page = visit(f"/c/{severity.campaign.id}/calendar/", gm)
    page.get_by_label("One month a line").fill("Frostfall 30\nYule 1 festival\nThaw 28/29")
    page.get_by_role("button", name="Preview the months").click()
    assert_sound(page)
    page.get_by_label("Today’s date").fill("28 Frostfall 376")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Today is 28 Frostfall 376")).to_be_visible()
    expect(phone.locator(".timeline")).to_contain_text("on 2 Thaw")
    expect(phone.get_by_role("figure")).to_contain_text("Light wound to the left leg")


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE])
def test_deadlines_are_marked_and_no_label_spills_from_its_bar(visit, gm, site, viewport):
    ruleset = read_ruleset((Path(__file__).parents[1] / "scenarios" / "injuries.toml").read_text())
    game = StoredGame(start_campaign(gm, "Fevers", ruleset))
    for name, rows in ("Ulf", ["Broken fingers", "Fever", "Dirty gash"]), ("Sigrid", ["Blood poisoning"]):
        game.add(name)
        for row in rows:
            like, rolls = {"table": "Criticals", "row": row}, [{"purpose": "duration", "total": 4}]
            game.do("add_wound", character=name, like=like, rolls=rolls * (row[0] == "B"))
    game.do("advance", {"check": [20]}, unit="day", count=1)
    page = visit(f"/c/{game.campaign.id}/healing/", gm, viewport=viewport)
    expect(page.locator(".timeline li .kills")).to_have_count(1)
    expect(page.locator(".timeline")).to_contain_text("Kills in 3 days without surgery")
    assert_sound(page)
    shown = 0
    for holder in page.locator("foreignObject div").all():
        bar, label = holder.bounding_box(), holder.locator("i").bounding_box()
        is_shown = label["y"] < bar["y"] + bar["height"]
        assert not is_shown or label["width"] <= bar["width"]
        shown += is_shown
    assert shown >= 2


def test_the_page_follows_play_and_plans_downtime_in_place(visit, gm, site, severity):
    severity.add("Mara")
    page = visit(f"/c/{severity.campaign.id}/healing/", gm)
    expect(page.locator(".verdict")).to_contain_text("Everyone is fit")
    severity.do("injury", {"injury": 8, "duration": 5}, character="Mara", location="left_leg")
    expect(page.locator(".timeline")).to_contain_text("5 days to go")
    page.get_by_role("link", name="Plan downtime").click()
    page.locator("#dialog form button.primary").first.click()
    expect(page.locator(".verdict")).to_contain_text("Everyone is fit")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".timeline")).to_contain_text("5 days to go")

"""An action's form as a page of its own: reached from a page that is not live, or with no script."""

from playwright.sync_api import expect

from tests.browser.checks import assert_sound
from tests.browser.hands import Hands
from tests.browser.mishaps import hold_requests, shorten_timeouts
from tests.play.test_row_picker import publish
from tests.tables.helpers import fire


def test_downtime_from_healing_has_its_whole_report_and_undo(visit, gm, severity):
    names = ["Aldric", "Bryn", "Cass", "Dagny", "Edda"]
    for name in names:
        severity.add(name)
        for weeks in (1, 2, 3):
            severity.do(
                "injury", {"injury": 12, "duration": weeks + 1}, character=name, hidden=name == "Edda"
            )
    healing = f"{severity.campaign.get_absolute_url()}healing/"
    page = visit(healing, gm)
    # As in a new tab, where the form is a page of its own.
    page.goto(page.get_by_role("link", name="Plan downtime").get_attribute("href"))
    hands = Hands(page).type("20", "How long").click("Let it pass")
    page.wait_for_url(f"**{healing}")
    report = page.get_by_role("status")
    expect(report).to_contain_text("not to read aloud")
    told = report.locator(".words").all_inner_texts()
    assert_sound(page)
    journal = visit(f"{severity.campaign.get_absolute_url()}journal/", gm)
    assert told == journal.locator(".entry").first.locator(".words").all_inner_texts()
    assert all(name in "".join(told) for name in names)

    hands.click("Undo", "[role=status]")
    expect(report).to_contain_text("Undone: the downtime")
    assert (page.url.endswith(healing), severity.state.now) == (True, 0)
    hands.click("Redo", "[role=status]")
    expect(report).to_contain_text("Redone: the downtime")


def test_a_dropped_connection_keeps_what_was_typed(visit, gm, charts):
    charts.add("Mara", hp=2)
    page = visit(f"{charts.campaign.get_absolute_url()}healing/", gm)
    page.goto(page.get_by_role("link", name="Plan downtime").get_attribute("href"))
    hands = Hands(page).type("0", "How long").click("Let it pass")
    expect(page.locator(".errorlist")).to_be_visible()
    page.wait_for_load_state()
    page.route("**/do/**", lambda route: route.abort())
    hands.type("3", "How long").click("Let it pass")
    expect(page.get_by_role("alert")).to_contain_text("No answer from Woundbook")
    page.unroute("**/do/**")
    hands.click("Let it pass")
    page.wait_for_url("**/healing/")
    expect(page.get_by_role("status")).to_contain_text("Time moves on 3 weeks")


def test_a_hit_a_round_and_its_undo_work_with_no_script(visit, gm, charts):
    charts.add("Mara", max_hp=24)
    page = visit(charts.campaign.get_absolute_url(), gm, java_script_enabled=False)
    hands, report = Hands(page), page.get_by_role("status")
    hands.click("Hit Mara").type("5", "Damage").press("Enter")
    expect(report).to_contain_text("Mara takes 5")
    hands.click("Next round")
    expect(report).to_contain_text("1 round")
    hands.click("Undo", "[role=status]")
    expect(report).to_contain_text("Undone")
    assert (charts["Mara"].tracks["hp"], charts.state.now) == (19, 0)


def test_picking_one_of_many_tables_lists_its_rows(visit, gm, charts):
    charts.add("Gus")
    publish(charts, [fire(f"Fire {n}", bleeding=n) for n in range(1, 26)])
    page = visit(charts.campaign.get_absolute_url(), gm)
    hands = Hands(page).click("More for Gus").unfold("Edit").click("Add a wound")
    page.get_by_label("List the rows of").select_option(label="Fire 25")
    page.get_by_label("Start from").select_option(label="Burn (Fire 25)")
    hands.click("Add a wound", "dialog").hears("bleeding 25")


def test_a_form_that_is_never_answered_says_so_and_keeps_its_text(visit, gm, charts):
    page = visit(f"{charts.campaign.get_absolute_url()}do/note/", gm)
    shorten_timeouts(page)
    hold_requests(page, "/do/note/")
    page.locator("textarea").fill("The bridge is out.")
    page.locator("form.action .primary").click()
    expect(page.get_by_role("alert")).to_contain_text("No answer from Woundbook")
    expect(page.locator("textarea")).to_have_value("The bridge is out.")

import pytest
from playwright.sync_api import expect

from tables import draft_store
from tables.models import WoundTable
from tables.table_sets import published_table
from tests.browser.checks import assert_sound
from tests.browser.conftest import PHONE
from tests.browser.hands import Hands
from tests.browser.mishaps import hold_requests, release_requests, shorten_timeouts
from tests.tables.helpers import BLOG, fire, published, table_scope_of


@pytest.fixture
def game(site, charts):
    charts.add("Gus")
    return charts


@pytest.fixture
def key(game):
    return published(table_scope_of(game), fire())


@pytest.fixture
def editor(visit, game, key):
    """Opens another copy of the editor at each call."""
    return lambda **options: visit(
        table_scope_of(game).url("edit_table", key), game.campaign.owner, **options
    )


def cell(page, column, row):
    return page.get_by_label(f"{column}, row {row}", exact=True)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def drafted_name(key):
    return draft_store.load_draft(WoundTable.objects.get(key=key)).rows[0]["name"]


def test_copying_a_built_in_and_changing_a_cell(board, game):
    gm = board(game).click("Tables").click("Copy Slashing")
    expect(cell(gm.page, "Name", 2)).to_have_value("Leg Wound")
    assert gm.taps <= 2

    gm = Hands(gm.page).tick("Until treated, row 2").type("Bleeding 4").click("Publish")
    expect(gm.page.get_by_role("status")).to_have_text(
        "Slashing is published, as version 1. Out of play: the built-in Slashing."
    )
    assert gm.taps <= 3
    wound = published_table(WoundTable.objects.get().key, 1).table.rows[1].wound
    assert list(map(str, wound.until_treated)) == ["bleeding 4"]


def test_a_four_row_fire_chart_wounds_someone(board, game):
    gm = board(game).click("Tables").click("New table")
    page = gm.page
    page.get_by_label("Name", exact=True).fill("Fire")
    page.get_by_label("Dice").fill("1d8")
    rows = [
        ("1-3", "Singed", "10", "", "-1 all actions"),
        ("4-5", "Blistered", "15", "-5 ft. movement", "-2 all actions"),
        ("6-7", "Seared", "20", "Bleeding 2, shock", "-3 all actions"),
        ("8+", "Charred", "25", "Bleeding 3", "-4 all actions"),
    ]
    for number, row in enumerate(rows, 1):
        for column, text in zip(("Range", "Name", "DC", "Until treated", "Until healed"), row, strict=True):
            cell(page, column, number).fill(text)
    expect(page.locator("#publishing")).to_contain_text("only The Salt Road, where it is a damage type")
    gm.click("Publish")
    expect(page.get_by_role("status")).to_contain_text("Fire is published")

    gm.click("Board").click("Hit Gus").type("12").tick("Fire").type("6", "Chart dice").press("Enter")
    gm.hears("Gus is wounded: Seared")
    gm.click("Next round").hears("Gus bleeds 2")
    assert (game["Gus"].tracks["hp"], game.status("Gus").modifiers) == (2, {"all_actions": -7})


def test_a_blogs_table_is_pasted_published_rolled_and_healed(board, game):
    gm = board(game).click("Tables").type(BLOG, "Paste a table").click("Read it").click("Import and publish")
    expect(gm.page.get_by_role("status")).to_have_text("Published 1 table.")
    assert gm.taps <= 4

    gm.click("Board").click("More for Gus").unfold("More").click("Roll on a table").sees("Lingering hurts")
    sheet = gm.page.locator("dialog[open]")
    sheet.get_by_label("Table", exact=True).select_option(label="Lingering hurts")
    sheet.locator("[name=roll_table]").fill("4")
    gm.type("2", "Duration").press("Enter").hears("Gus is wounded: Cracked ribs")
    expect(gm.row("Gus")).to_contain_text("heals in 2 weeks, on day 15")
    gm.click("Pass time").type("2").press("Enter").hears("Gus recovers on day 15 from the Cracked ribs.")
    assert game["Gus"].wounds == []


def test_odds_faults_and_the_card_follow_the_typing(editor):
    page = editor()
    page.evaluate("window.neverReloaded = true")
    cell(page, "Range", 1).fill("1-2")
    expect(cell(page, "Range", 2)).to_have_accessible_description("Gap: no row covers 3.")
    page.keyboard.press("Enter")
    expect(cell(page, "Range", 2)).to_be_focused()
    page.keyboard.type("3+")
    expect(page.locator(".chance")).to_have_text(["33.3%", "66.7%"])
    page.get_by_label("Open wounds", exact=True).select_option("Add 1 each")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".chance")).to_have_text(["16.7%", "83.3%"])

    Hands(page).click("More of row 1").click("Test this row")
    expect(page.locator(".pocket")).to_contain_text("Heals by a weekly roll against DC 12.")
    cell(page, "Heals", 1).fill("3 rounds")
    expect(page.locator(".pocket")).to_contain_text("Heals in 3 rounds.")
    assert page.evaluate("window.neverReloaded")


@pytest.mark.parametrize("column", ["Name", "Until healed"])
def test_saving_leaves_the_caret_where_it_is(editor, column):
    page = editor()
    cell(page, column, 1).fill("Bad burn")
    page.keyboard.press("Home")
    for letters in ("Ver", "y "):
        page.keyboard.type(letters)
        saved(page)
    expect(cell(page, column, 1)).to_have_value("Very Bad burn")


def test_leaving_at_once_loses_no_edit(editor, key):
    page = editor()
    # With the clock stopped, the pause before a save never ends.
    page.clock.install(time=0)
    page.clock.pause_at(60)
    cell(page, "Name", 1).fill("Scald")
    Hands(page).click("Tables")
    expect(page.get_by_role("heading", name="In play")).to_be_visible()
    for _ in range(100):
        if drafted_name(key) == "Scald":
            break
        page.wait_for_timeout(50)
    assert drafted_name(key) == "Scald"


@pytest.mark.parametrize("parting_save", ["arrives late", "is lost"])
def test_a_reload_just_after_typing_shows_the_text_and_no_clash(editor, key, parting_save):
    page = editor()
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.evaluate(
        "() => { navigator.sendBeacon = (url, data) => sessionStorage.setItem('held', new URLSearchParams(data)) }"
    )
    cell(page, "Name", 1).fill("Scald")
    page.reload()
    expect(cell(page, "Name", 1)).to_have_value("Scald")
    page.clock.resume()
    cell(page, "Name", 1).fill("Scalded")
    saved(page)
    if parting_save == "arrives late":
        send = "fetch('', {method: 'POST', body: new URLSearchParams(sessionStorage.held)}).then((r) => r.status)"
        assert page.evaluate(send) == 200
    page.reload()
    saved(page)
    expect(cell(page, "Name", 1)).to_have_value("Scalded")
    expect(page.locator(".rival")).to_have_count(0)
    assert drafted_name(key) == "Scalded"


def test_the_first_typing_after_such_a_reload_is_saved(editor, key):
    page = editor()
    page.clock.install(time=0)
    page.clock.pause_at(60)
    cell(page, "Name", 1).fill("Scald")
    page.reload()
    page.clock.resume()
    saved(page)
    cell(page, "Name", 1).fill("Scalded")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert drafted_name(key) == "Scalded"


def test_a_double_click_does_one_thing(editor, key):
    page = editor()

    def double_click(name):
        """As with a quick server: the second click comes after the answer to the first."""
        button = page.get_by_role("button", name=name)
        with page.expect_response("**/edit/**"):
            button.click()
        expect(page.locator("[aria-busy]")).to_have_count(0)
        page.get_by_role("button", name=name.replace("More", "Less")).hover()
        page.mouse.down(click_count=2)
        page.mouse.up(click_count=2)

    double_click("Add a row")
    double_click("More of row 1")
    cell(page, "Text", 1).fill("It stings.")
    saved(page)
    expect(page.locator(".draft-row")).to_have_count(3)
    page.get_by_role("button", name="Publish").dblclick()
    expect(page.get_by_role("status")).to_have_text("Fire is published, as version 2.")


def test_typing_before_the_script_arrives_is_saved(editor, key):
    page, held = editor(), []
    page.route("**/editor.js", lambda route: held.append(route))
    with page.expect_request("**/editor.js"):
        page.reload(wait_until="commit")
    cell(page, "Name", 1).fill("Scald")
    held[0].continue_()
    saved(page)
    assert drafted_name(key) == "Scald"


def test_a_save_that_fails_says_so_and_is_tried_again(editor, key):
    page = editor()
    page.context.set_offline(True)
    cell(page, "Name", 1).fill("Scald")
    expect(page.locator("#saved")).to_contain_text("Not saved")
    page.context.set_offline(False)
    saved(page)
    assert drafted_name(key) == "Scald"


def test_two_people_in_one_cell_lose_nothing(editor, key):
    ann, bo = editor(), editor(viewport=PHONE)
    cell(ann, "Name", 1).fill("Scald")
    cell(ann, "Name", 2).fill("Flash")
    saved(ann)
    cell(bo, "Name", 1).fill("Char")
    expect(bo.get_by_role("button", name="Keep “Scald”")).to_be_visible()
    expect(cell(bo, "Name", 2)).to_have_value("Flash")
    bo.keyboard.type("red")
    saved(bo)
    assert drafted_name(key) == "Scald"
    assert_sound(bo)
    Hands(bo).click("Keep “Charred”")
    expect(bo.get_by_role("button", name="Keep")).to_have_count(0)
    assert drafted_name(key) == "Charred"


def test_the_editor_works_without_scripts(editor, key):
    page = editor(java_script_enabled=False)
    cell(page, "Name", 1).fill("Scald")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    assert (drafted_name(key), WoundTable.objects.get().version) == ("Scald", 1)


def test_every_page_is_sound(board, game):
    gm = board(game)
    steps = [
        lambda: gm.click("Tables"),
        lambda: gm.type(BLOG, "Paste a table").click("Read it"),
        lambda: gm.click("Tables").click("Injury check"),
        lambda: gm.click("Copy").click("More of row 4").click("Test this row"),
    ]
    for step, words in zip(
        steps, ("In play", "What was read", "Export", "On the player’s phone"), strict=True
    ):
        step()
        expect(gm.page.get_by_role("heading", name=words)).to_be_visible()
        assert_sound(gm.page)


def test_a_save_that_is_never_answered_is_sent_again(editor, key):
    page = editor()
    shorten_timeouts(page)
    hold_requests(page, "/edit/")
    cell(page, "Name", 1).fill("Scorch")
    expect(page.locator("#saved")).to_contain_text("Not saved")
    release_requests(page)
    saved(page)
    assert drafted_name(key) == "Scorch"


def test_a_button_whose_request_failed_is_not_called_saved(editor):
    page = editor()
    page.route("**/edit/**", lambda route: route.abort(), times=1)
    page.get_by_role("button", name="Add a row").click()
    expect(page.locator("#saved")).to_contain_text("“Add a row” did not go through")

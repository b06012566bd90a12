import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign, Invitation
from journal.models import Entry
from play.samples import make_sample
from tests.browser.checks import assert_sound
from tests.browser.conftest import PHONE, in_both_browsers, on_every_device
from tests.browser.hands import Hands
from tests.browser.mishaps import lose_next_response
from tests.browser.test_accounts import sign_up
from tests.games import StoredGame


@pytest.fixture
def fight(site, charts):
    for name, sheet in {"Mara": {"max_hp": 24}, "Gus": {"max_hp": 8}, "Lena": {"heal": 7}}.items():
        charts.add(name, **sheet)
    return charts


@on_every_device
def test_from_the_set_up_link_to_a_healed_wound(site, visit, device):
    page = visit(Invitation.issue(Invitation.Kind.SETUP))
    hosts = set()
    page.on("request", lambda request: hosts.add(request.url.split("/")[2]))
    sign_up(page, "host")
    gm = (
        Hands(page, touch=device == "tablet")
        .click("Start Severity")
        .type("The Salt Road", "Name")
        .press("Enter")
        .click("Type or paste the party")
    )
    page.evaluate("window.neverReloaded = true")

    gm.type("Aldric\nBryn").click("Preview").click("Add them").hears("Bryn join the party")
    gm.click("Add foes").type("Wolf x2").press("Enter").hears("Wolf 2 join the foes")
    gm.click("More for Bryn").unfold("Edit").click("Edit the sheet").type("Brynja").press("Enter").hears(
        "name Brynja"
    )
    gm.click("Hit Aldric").type("12", "Check die").type("2", "Location die").type("1 2", "Duration").press(
        "Enter"
    )
    gm.hears("Aldric is wounded: Medium wound to the right leg (-1 movement rate;")
    gm.click("Broken ankle").hears("was Medium wound")
    expect(gm.row("Aldric")).to_contain_text("Broken ankle heals in 3 weeks, on day 22")
    gm.click("End fight").click("End the fight").hears("Wolf 2 leave play")
    expect(gm.row("Brynja")).to_contain_text("fatigue 1")

    players = page.context.new_page()
    players.goto(f"{page.url}players/")
    Hands(players).type("Pat", "Player’s name").tick("Aldric").click("Make their link")
    phone = visit(players.get_by_label("The link").input_value(), viewport=PHONE)
    expect(phone.get_by_role("heading", name="Broken ankle")).to_be_visible()
    players.close()
    page.bring_to_front()

    gm.click("Pass time").type("3").press("Enter").hears("Aldric is left with a lasting effect")
    gm.click("Undo: the downtime of 3 weeks").hears("Undone")
    gm.click("Pass time").type("3").page.locator(".plan summary").first.click()
    gm.type("Wren", "Carer").type("20", "Carer’s skill").press("Enter")
    gm.hears("Aldric recovers on day 22 from the Broken ankle (with no lasting effect).")
    expect(phone.get_by_text("unhurt")).to_be_visible()

    before = page.locator("#live").inner_text()
    assert page.evaluate("window.neverReloaded")
    site.stop()
    site.start()
    page.reload()
    assert page.locator("#live").inner_text() == before
    assert hosts == {site.url.split("/")[2]}


@in_both_browsers
def test_a_whole_fight_by_keyboard(board, fight):
    gm = board(fight)
    gm.press("?").sees("Next round").press("Escape")
    gm.press("f").type("Thug 9hp").press("Enter").hears("Thug joins")
    gm.press("1").page.keyboard.type("24s")
    gm.press("Tab").press("Tab").type("4 4").press("Enter")
    gm.hears("Mara is wounded: Leg Wound")
    gm.press("p").sees("Lena").press("Tab").type("20").press("Enter")
    gm.hears("Lena holds pressure")
    gm.press("b").sees("Lena").press("Enter").hears("Lena starts to treat")
    gm.press("n").hears("1 round")
    gm.press("u").hears("Undone")
    gm.press("r").hears("Redone")
    gm.press("4").press("Escape").press("k").press("j").press("o").hears("Thug leaves play")
    gm.press("s").hears("9 rounds")
    gm.press("e").sees("Who was in it").press("Enter").hears("The fight ends")


@on_every_device
def test_a_hit_asks_for_a_chart_only_when_it_wounds_and_keeps_what_was_typed(board, fight):
    gm = board(fight).click("Hit Gus").type("9").press("Enter").sees("9 damage wounds Gus. Which type is it?")
    gm.press("b").type("4 11", "Chart dice").press("Enter").sees("“4 11” does not fit")
    expect(gm.page.get_by_label("Damage", exact=True)).to_have_value("9")
    assert Entry.objects.count() == 3
    gm.type("4 10").press("Enter").hears("Broken Arm")


def test_one_hit_on_several(board, fight):
    gm = board(fight).click("Hit Mara").type("3")
    gm.page.get_by_text("Several targets").click()
    gm.tick("Lena").click("Enter").hears("Lena takes 3")
    assert [character.tracks["hp"] for character in fight.state.party] == [21, 8, 7]


def test_own_dice_come_as_one_list_and_the_rest_can_be_rolled(board, fight):
    for name in ("Mara", "Gus"):
        fight.do("add_wound", character=name, name="Gash", dc=12, healing={"by": "weekly"})
        fight.do("treat_wound", wound=f"{name}#1")
    Campaign.objects.update(ask_for_dice=True)
    gm = board(fight).click("Pass time").type("6").press("Enter").sees("Gus’s recovery from Gash")
    gm.type("3").type("=12", "Gus’s recovery").press("Enter")
    expect(gm.page.locator(".asked input")).to_have_count(3)
    gm.click("Roll the rest for me").hears("Gus recovers on day 8")
    assert [
        r.get("faces") or r["total"] for r in Entry.objects.latest("number").revisions.get().rolls[:2]
    ] == [[3], 12]


def test_a_one_tap_action_stops_for_its_dice_when_asked_to(board, site, severity):
    severity.add("Ada")
    severity.do("injury", {"injury": 8}, character="Ada")
    Campaign.objects.update(ask_for_dice=True)
    board(severity).click("Push through").sees("Your dice").type("5", "Ada’s push").press("Enter").hears(
        "pushes through"
    )


@on_every_device
def test_no_death_comes_without_warning(board, fight):
    fight.do("damage", {"chart": [7, 7]}, character="Gus", amount=32, chart="slashing")
    gm = board(fight)
    expect(gm.page.get_by_role("button", name="Next round: kills Gus")).to_be_visible()
    gm.click("Next day").sees("Gus dies in the very next round.").press("Enter")
    assert not fight["Gus"].dead
    gm.click("Go ahead anyway").hears("Gus dies.")


def test_next_round_confirms_a_death_only_once_it_could_be_read(board, charts):
    charts.add("Tor", hp=0)
    charts.do(
        "add_wound", character="Tor", name="Gash", dc=9, until_treated=[{"kind": "bleeding", "amount": 5}]
    )
    gm = board(charts)
    # The second press comes in the same moment as the warning, however slow the machine is.
    gm.page.evaluate("""() => document.addEventListener("live:shown", function pressAgain() {
        const button = document.getElementById("next-round");
        if (!button.textContent.includes("kills")) return;
        document.removeEventListener("live:shown", pressAgain);
        queueMicrotask(() => button.click());
    })""")
    gm.press("n").sees("Tor dies in the very next round.").press("Escape")
    assert not charts["Tor"].dead
    gm.page.wait_for_timeout(1000)
    gm.press("n").hears("Tor dies.")


def test_a_failure_is_not_covered_by_earlier_reports(board, fight):
    gm = board(fight)
    gm.press("n").hears("Time moves on")
    gm.page.route("**/do/**", lambda route: route.abort())
    gm.press("n").waits(None, "No answer from Woundbook")
    expect(gm.page.locator("#report")).to_be_hidden()
    gm.page.unroute("**/do/**")
    gm.click("Try again")
    expect(gm.page.locator("#report")).to_be_visible()


def test_a_double_click_acts_once(board, fight):
    gm = board(fight)
    gm.page.get_by_role("button", name="Next round").dblclick()
    gm.hears("1 round")
    gm.click("Hit Mara").type("1").press("Enter").hears("Mara takes 1")
    assert fight.state.now == 6


def test_a_lost_answer_is_reported_and_its_retry_counts_once(board, fight):
    gm = board(fight)

    lose_next_response(gm.page, "**/do/**")
    gm.click("Hit Mara").type("5").press("Enter").waits("Mara", "No answer from Woundbook").waits(
        "Mara", "Hit · 5"
    )
    gm.click("Try again").hears("already been recorded")

    lose_next_response(gm.page, "**/undo/**")
    gm.click("Undo: hit on Mara").waits(None, "No answer from Woundbook")
    expect(gm.page.locator("#undo")).to_contain_text("adding Lena")
    gm.click("Try again").hears("Undone: hit on Mara")
    assert (fight["Mara"].tracks["hp"], len(fight.state.roster)) == (24, 3)


def test_a_click_shows_at_once_that_it_is_pending(board, fight):
    gm, held = board(fight), []
    gm.page.route("**/do/**", lambda route: held.append(route))
    gm.click("Next round")
    gm.waits(None, "Next round sending")
    held[0].continue_()
    gm.hears("1 round")
    expect(gm.page.locator("#pending")).to_be_empty()


@in_both_browsers
def test_another_gms_change_disturbs_nothing_typed_or_opened(board, fight):
    fight.do("damage", {"chart": [4, 4]}, character="Gus", amount=8, chart="slashing")
    gm = board(fight)
    gm.row("Gus").get_by_text("-10 ft. movement").click()
    gm.click("Hit Lena").type("1")
    fight.do("damage", character="Lena", amount=2)
    expect(gm.row("Lena")).to_contain_text("8/10")
    expect(gm.row("Gus").get_by_text("-5 from Leg Wound").first).to_be_visible()
    gm.page.keyboard.type("2\n")
    gm.sees("12 damage wounds Lena")


def test_an_undo_or_a_fix_from_a_page_that_is_out_of_date_is_refused(visit, fight):
    fight.do("damage", character="Mara", amount=5)
    page = visit("/rules/", fight.campaign.owner)
    page.route("**/stream/**", lambda route: route.abort())
    page.goto(fight.campaign.get_absolute_url())
    fight.do("damage", character="Gus", amount=1)
    gm = Hands(page).click("Undo: hit on Mara").sees("has changed since").click("Close", "dialog")
    gm.click("Fix hit on Mara").type("6").press("Enter").sees("18 hit points")
    fight.do("damage", character="Gus", amount=1)
    gm.click("Accept").sees("has changed since you opened this")
    assert (fight["Mara"].tracks["hp"], fight["Gus"].tracks["hp"]) == (19, 6)


@pytest.mark.parametrize("system", ["severity", "charts"])
def test_eight_badly_hurt_characters_fit_a_laptop_and_no_row_moves(board, site, request, system):
    game = request.getfixturevalue(system)
    names = [f"Wilhelmina Featherstonehaugh {n}" for n in range(8)]
    for name in names:
        game.add(name, kind="foe" if name in names[6:] else "party")
    gm = board(game)
    bottoms = "[...document.querySelectorAll('.row')].map(row => row.getBoundingClientRect().bottom)"
    before = gm.page.evaluate(bottoms)
    gm.press("1").sees("Enter")
    rows = {"severity": ["Heavy wound", "Light wound"], "charts": ["Torso Puncture", "Flesh Wound"]}[system]
    for name in names:
        game.do("set_care", character=name, carer="Doctor Evangeline Quill", bed_rest=True)
        for row, place in zip(rows * 2, ["left_leg", "right_arm", "head", "torso"], strict=True):
            like = {"table": "injury" if system == "severity" else "piercing", "row": row}
            game.do("add_wound", character=name, like=like, location=place)
    expect(gm.row(names[-1]).locator(".wounds li")).to_have_count(4)
    assert gm.page.evaluate(bottoms) == before
    assert before[-1] <= 768


@pytest.mark.parametrize("system", ["severity", "charts"])
def test_every_page_and_sheet_is_sound(visit, gm, system):
    game = StoredGame(make_sample(gm, system))
    name = game.state.party[0].name
    game.do("edit_character", character=name, name="W" * 100)
    game.do("add_lasting", character="W" * 100, name="Scar" * 25)
    home, link = game.campaign.get_absolute_url(), game.link("W" * 100, game.state.party[1].name)
    page = visit(home, gm)
    hands = Hands(page)
    for opener in ("Hit W", "Pass time", "Add foes", "More for W", "Fix", "Keys"):
        hands.click(opener)
        expect(page.locator("dialog[open], .slot form")).to_be_visible()
        assert_sound(page)
        hands.press("Escape")
    assert_sound(hands.press("e").sees("End the fight").page)
    player = game.campaign.players.get().id
    pages = [
        "journal/",
        f"characters/{game['W' * 100].id}/",
        "sheet/",
        "players/",
        f"players/{player}/",
        "settings/",
        "rules/",
    ]
    for path in [*(home + each for each in (*pages, "do/change_settings/")), link, "/", "/account/"]:
        page.goto(path)
        assert_sound(page)


def test_the_pages_that_show_no_campaign_are_sound(visit, gm):
    page = visit("/healthz", gm)
    for path in "/rules/", "/rules/?system=fifth", "/?system=custom", "/none":
        page.goto(path)
        assert_sound(page)


def test_the_key_of_a_dead_row_does_not_pass_the_hit_to_another(board, fight):
    fight.do("set_condition", character="Lena", condition="dead")
    gm = board(fight).press("3").sees("Lena is dead.").press("2").press("5").press("Enter")
    expect(gm.page.locator(".slot form")).to_have_count(0)
    assert fight["Gus"].tracks["hp"] == 8


def test_a_care_form_on_a_page_of_its_own_compares_as_one_types_and_goes_back(visit, fight):
    fight.do("damage", {"chart": [4, 4]}, character="Mara", amount=24, chart="slashing")
    home = fight.campaign.get_absolute_url()
    page = visit(f"{home}do/set_care/?character={fight['Mara'].id}&back=healing", fight.campaign.owner)
    gm = Hands(page).type("Lena", "Carer").tick("Bed rest")
    expect(page.get_by_text("with Lena and bed rest, 65%")).to_be_visible()
    gm.click("Save")
    expect(page).to_have_url(f"{home}healing/")


def test_an_effects_box_shows_which_lines_are_automatic(board, fight):
    gm = (
        board(fight)
        .click("More for Mara")
        .unfold("Edit")
        .click("Add a wound")
        .type("-2 all actions\nbleedng 1", "Until healed")
    )
    gm.sees("Automatic: -2 all actions Only reminds: bleedng 1")
    gm.type("Burn", "Name").click("Add a wound", "dialog").hears("Mara is wounded: Burn")


def test_undo_stays_under_the_mouse(board, fight):
    gm = board(fight)
    box = gm.page.locator("#undo").bounding_box()
    for name in ("Lena", "Gus", "Mara"):
        gm.page.mouse.click(box["x"] + box["width"] - 5, box["y"] + 5)
        gm.hears(f"Undone: adding {name}")

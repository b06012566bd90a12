import gzip

import pytest
from playwright.sync_api import expect

from benchmarks.relay import relay_to
from campaigns.models import Campaign
from characters import players
from tests.browser.conftest import PHONE, in_both_browsers, on_every_device
from tests.browser.mishaps import set_hidden

MARKUP = "<img src=x onerror=alert(1)>\"'&"


@pytest.fixture
def relay(site):
    with relay_to(site.port) as relay:
        yield relay


@pytest.fixture
def party(site, charts):
    for name in ("Mara", "Gus"):
        charts.add(name, max_hp=20)
    return charts


@on_every_device
def test_a_hit_reaches_its_players_phone_and_says_what_would_help_with_no_scroll(visit, board, party):
    mara, gus = (visit(party.link(name), viewport=PHONE) for name in ("Mara", "Gus"))
    board(party).click("Hit Gus").type("21").tick("Piercing").type("7 7", "Chart dice").press("Enter").hears(
        "Gus"
    )
    for words in ("Day 1", "shock", "10/20", "-7 all actions", "bleeding 2. Pressure: Heal DC 20"):
        expect(gus.get_by_text(words).first).to_be_in_viewport(ratio=1)
    gus.locator("summary", has_text="-7 all actions").click()
    party.do("advance", unit="round", count=1)
    expect(gus.get_by_text("8/20")).to_be_visible()
    expect(gus.get_by_text("-4 from Shock")).to_be_visible()
    expect(gus.locator(".changes .new")).to_have_count(2)
    expect(mara.get_by_text("1 round in")).to_be_visible()
    assert "Gus" not in mara.content()


@in_both_browsers
def test_four_tabs_keep_their_names_and_mark_a_hit_on_another_character(visit, party):
    names = ["Mara", "Gus", "Brother Aldric", "Wilhelmina"]
    for name in names[2:]:
        party.add(name, max_hp=20)
    phone = visit(party.link(*names), viewport=PHONE)
    party.do("damage", character="Gus", amount=3)
    expect(phone.locator(".tabs .new")).to_have_text("Gus 17/20")
    party.do("set_condition", character="Wilhelmina", condition="unconscious")
    party.do("damage", {"chart": [7, 7]}, character="Brother Aldric", amount=20, chart="piercing")
    expect(phone.locator(".tabs .chip")).to_have_text(["dying", "unconscious"])
    for name in names:
        expect(phone.locator(".tabs").get_by_text(name)).to_be_in_viewport(ratio=1)
    phone.get_by_role("link", name="Gus").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Gus")
    expect(phone.locator(".tabs .new .name")).to_have_text(["Brother Aldric", "Wilhelmina"])


def test_an_open_page_stays_on_a_character_who_dies_and_the_link_moves_on(visit, party):
    phone = visit(party.link("Mara", "Gus"), viewport=PHONE)
    party.do("set_condition", character="Mara", condition="dead")
    expect(phone.locator(".changes")).to_contain_text("Mara dies.")
    phone.reload()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Gus")
    phone.get_by_role("link", name="Mara").click()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Mara")


def test_a_tap_on_a_tab_while_offline_keeps_the_page(visit, party):
    phone = visit(party.link("Mara", "Gus"), viewport=PHONE, has_touch=True)
    phone.context.set_offline(True)
    with phone.expect_event("requestfailed", lambda request: "manifest" in request.url):
        phone.get_by_role("link", name="Gus").tap()
    expect(phone.get_by_role("alert")).to_contain_text("No contact")
    expect(phone.get_by_role("heading", level=1)).to_have_text("Mara")
    phone.context.set_offline(False)
    phone.get_by_role("link", name="Gus").tap()
    expect(phone.get_by_role("heading", level=1)).to_have_text("Gus")


def test_a_reveal_is_marked_as_new_once(visit, party):
    party.do("add_wound", character="Gus", name="Slow poison", hidden=True)
    party.do("add_wound", character="Gus", name="Black eye")
    phone = visit(party.link("Gus"), viewport=PHONE)
    party.do("hide_wound", wound="Gus#1", hidden=False)
    expect(phone.locator(".wound.new h3")).to_have_text("Slow poison")
    expect(phone.locator(".changes .new").first).to_contain_text("reveals Gus’s Slow poison")
    phone.reload()
    expect(phone.locator(".new")).to_have_count(0)


@in_both_browsers
def test_a_connection_that_goes_silent_is_called_stale_and_recovers(visit, relay, party):
    phone = visit(party.link("Gus"), viewport=PHONE, url=relay.url)
    party.do("damage", character="Gus", amount=1)
    expect(phone.get_by_text("19/20")).to_be_visible()
    relay.is_cut = True
    party.do("damage", character="Gus", amount=1)
    expect(phone.get_by_role("alert")).to_contain_text("No contact")
    relay.is_cut = False
    expect(phone.get_by_text("18/20")).to_be_visible()
    expect(phone.locator("#contact")).to_be_empty()


@in_both_browsers
def test_a_phone_recovers_from_a_restart(visit, site, party):
    phone = visit(party.link("Gus"), viewport=PHONE)
    site.stop()
    expect(phone.get_by_role("alert")).to_contain_text("No contact")
    party.do("damage", character="Gus", amount=1)
    site.start()
    expect(phone.get_by_text("19/20")).to_be_visible()
    expect(phone.locator("#contact")).to_be_empty()


def test_a_hidden_tab_gives_up_its_stream_and_catches_up_when_shown(visit, party):
    phone = visit(party.link("Gus"), viewport=PHONE)
    set_hidden(phone, True)
    party.do("damage", character="Gus", amount=1)
    expect(phone.get_by_role("alert")).to_contain_text("Catching up")
    set_hidden(phone, False)
    expect(phone.get_by_text("19/20")).to_be_visible()
    expect(phone.locator("#contact")).to_be_empty()


@pytest.mark.parametrize("stop", [players.withdraw, players.replace_link])
def test_stopping_a_link_ends_its_stream(visit, party, stop):
    phone = visit(party.link("Gus"), viewport=PHONE)
    party.do("damage", character="Gus", amount=1)
    expect(phone.get_by_text("19/20")).to_be_visible()
    stop(party.campaign.players.get())
    expect(phone.get_by_role("alert")).to_contain_text("no longer works")


def test_no_secret_is_in_any_byte_sent_to_a_player(visit, relay, party):
    Campaign.objects.update(players_see_party=True)
    party.add("Kit", gm_notes="SECRET note")
    party.add("SECRET assassin", kind="foe", heal=30)
    plain = {"Accept-Encoding": "identity"}
    phones = [
        visit(party.link(name), viewport=PHONE, url=relay.url, extra_http_headers=plain)
        for name in ("Gus", "Kit")
    ]
    effects = [
        {"kind": "condition", "name": "secret curse"},
        {"kind": "modifier", "name": "secret", "amount": -1},
    ]
    timer = {"by": "time", "dice": "2", "unit": "day"}
    for name in ("Gus", "Kit", "Mara"):
        party.do(
            "add_wound",
            character=name,
            name="SECRET poison",
            text="SECRET",
            until_healed=effects,
            healing=timer,
            hidden=True,
        )
    party.do(
        "damage", {"chart": [1, 1]}, character="Gus", others=["SECRET assassin"], amount=20, chart="slashing"
    )
    party.do("damage", {"chart": [3, 3]}, character="Kit", amount=10, chart="bludgeoning", hidden=True)
    party.do("pressure", wound="Gus#2", healer="SECRET assassin")
    expect(phones[0].get_by_text("Held by someone")).to_be_visible()
    party.do("treat_wound", wound="Gus#2")
    party.do("heal_wound", wound="Kit#1", leaves="severe")
    party.do("advance", unit="day", count=3)
    for phone in phones:
        expect(phone.get_by_text("Day 4").first).to_be_visible()
        phone.reload()
    sent = bytes(relay.downloaded).lower()
    assert b"shallow cut" in sent
    assert b"content-encoding: gzip" not in sent
    for secret in (
        b"secret",
        b"broken arm",
        b"halved",
        party.campaign.seed.encode(),
        party.campaign.id.encode(),
    ):
        assert secret not in sent


def test_markup_in_any_name_or_note_stays_text(visit, board, party):
    party.do("edit_character", character="Gus", name=MARKUP)
    Campaign.objects.update(name=MARKUP, players_see_party=True)
    pages = [visit(party.link(name), viewport=PHONE) for name in (MARKUP, "Mara")]
    gm = board(party)
    note = [{"kind": "note", "text": MARKUP}, {"kind": "condition", "name": MARKUP.lower()}]
    party.do("set_care", character=MARKUP, carer=MARKUP)
    party.do(
        "add_wound", character=MARKUP, name=MARKUP, text=MARKUP, location=MARKUP, dc=9, until_treated=note
    )
    gm.click(f"More for {MARKUP}").unfold(MARKUP, "dialog .wound").click("Edit the wound").sees(
        "Until treated"
    )
    home = party.campaign.get_absolute_url()
    pages += [
        visit(home + path, party.campaign.owner)
        for path in (f"characters/{party[MARKUP].id}/", "journal/", "healing/")
    ]
    for page in (*pages, gm.page):
        expect(page.get_by_text(MARKUP).locator("visible=true").first).to_be_visible()
        expect(page.locator("img")).to_have_count(0)


def test_the_page_reads_fully_without_scripts_and_switches_to_a_hireling(visit, party):
    party.do("damage", {"chart": [4, 4]}, character="Gus", amount=20, chart="slashing")
    phone = visit(party.link("Mara", "Gus"), viewport=PHONE, java_script_enabled=False)
    phone.get_by_role("link", name="Gus").click()
    expect(phone.get_by_role("heading", name="Leg Wound")).to_be_visible()


def test_a_players_first_load_is_small(visit, party):
    for face in (1, 4, 7):
        party.do("damage", {"chart": [face, face]}, character="Gus", amount=20, chart="slashing")
        party.do("heal", character="Gus", amount=20)
    phone, urls = visit("/healthz", viewport=PHONE), []
    phone.on("request", lambda request: urls.append(request.url))
    with phone.expect_response("**/stream/**"):
        phone.goto(party.link("Gus"))
    files = {*urls, phone.evaluate("document.querySelector('[rel=manifest]').href")}
    assert len(files) <= 5
    sizes = [len(gzip.compress(phone.request.get(url).body())) for url in files if "/stream/" not in url]
    # The stream's first message is the page's live part again, uncompressed.
    assert sum(sizes) + len(phone.locator("#live").inner_html().encode()) <= 40_000

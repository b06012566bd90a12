import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_sound
from tests.browser.conftest import PHONE
from tests.browser.mishaps import hold_requests, lose_next_response, release_requests
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.waiting.conftest import down, set_up
from waiting.models import WaitingAction


@pytest.fixture
def fifth(site, gm):
    game = StoredGame(CampaignFactory(owner=gm, system="fifth"))
    for name in ("Gus", "Mara"):
        game.add(name, max_hp=20)
    return game


@pytest.fixture
def phone(visit, fifth):
    def phone(name, player, role="take_part", **options):
        return visit(fifth.link(name, player=player, role=role), viewport=PHONE, **options)

    return phone


def test_a_request_reaches_the_board_and_is_approved_in_one_tap(fifth, phone, board):
    pat, gm = phone("Gus", "Pat"), board(fifth)
    pat.get_by_text("Take damage").click()
    pat.get_by_label("Damage", exact=True).fill("x")
    pat.keyboard.press("Enter")
    expect(pat.get_by_role("alert").filter(has_text="Enter a whole number")).to_be_visible()
    pat.get_by_label("Damage", exact=True).fill("4+3")
    # An update leaves what is being typed alone.
    fifth.do("damage", character="Gus", amount=1)
    expect(pat.get_by_text("Gus takes 1 damage")).to_be_visible()
    assert_sound(pat)
    pat.get_by_role("button", name="Send").click()
    expect(pat.get_by_text("Waiting for the GM: Gus takes a hit for 7")).to_be_in_viewport()
    expect(gm.page.locator("#needs")).to_contain_text("Pat asks: Gus takes a hit for 7")
    assert_sound(gm.page)
    assert gm.click("Approve").hears("Gus takes 7 damage") == 1
    expect(gm.page.locator("#report .read-aloud")).to_have_count(1)
    expect(pat.get_by_text("Done. Gus takes 7 damage")).to_be_visible()
    expect(gm.page.locator("#needs")).to_have_count(0)


def test_the_players_roll_their_death_saves(fifth, phone, board):
    down(fifth, "Gus", "Mara")
    set_up(fifth, ask_for_dice=True)
    pat, sam, gm = phone("Gus", "Pat"), phone("Mara", "Sam"), board(fifth)
    pat.get_by_text("Game night recaps").scroll_into_view_if_needed()
    gm.click("Next round").click("Ask the players").hears("waits for its rolls")
    expect(pat.get_by_text("Gus’s Death save")).to_be_in_viewport()
    assert_sound(pat)
    pat.get_by_label("Your dice").fill("15")
    pat.keyboard.press("Enter")
    expect(gm.page.locator("#needs")).to_contain_text("15, from Pat")
    expect(gm.page.locator("#needs")).to_contain_text("waiting for Sam")
    sam.get_by_role("button", name="Roll").click()
    expect(gm.page.locator("#report")).to_contain_text("Pat and Sam rolled.")
    expect(sam.locator("#outcome")).to_contain_text("You rolled")
    assert fifth.track("Gus", "successes") == 1


def test_a_double_tap_on_a_slow_link_counts_once(fifth, phone, slow_link):
    pat = phone("Gus", "Pat", "trusted", url=slow_link.url)
    pat.get_by_text("Take damage").click()
    expect(pat.get_by_label("Damage", exact=True).first).to_be_focused()
    pat.keyboard.type("5")
    pat.get_by_role("button", name="Send").dblclick()
    expect(pat.get_by_text("Done. Gus takes 5 damage")).to_be_visible()
    assert (fifth.track("Gus"), WaitingAction.objects.count()) == (15, 1)


def test_it_all_works_without_javascript(fifth, phone, visit):
    pat = phone("Gus", "Pat", java_script_enabled=False)
    pat.get_by_text("Take damage").click()
    pat.get_by_label("Damage", exact=True).fill("5")
    pat.get_by_role("button", name="Send").click()
    expect(pat.get_by_text("Waiting for the GM")).to_be_visible()
    gm = visit(fifth.campaign.get_absolute_url(), fifth.campaign.owner, java_script_enabled=False)
    gm.get_by_role("button", name="Approve").click()
    expect(gm.get_by_text("Gus takes 5 damage").first).to_be_visible()


def test_an_open_board_gains_the_button_for_asking_in_its_rows(fifth, phone, board):
    gm = board(fifth)
    pat = phone("Gus", "Pat")
    gm.page.wait_for_function("() => document.getElementById('hit-form').innerHTML.includes('ask_players')")
    gm.click("Hit Gus").type("20").click("Ask the players").hears("waits for its rolls")
    expect(pat.get_by_text("Your roll")).to_be_in_viewport()


def send(phone, offer, amount):
    phone.locator("summary", has_text=offer).first.click()
    phone.locator("details[open] [name=amount]").last.fill(amount)
    phone.keyboard.press("Enter")


def test_a_request_whose_response_was_lost_counts_once_when_it_is_sent_again(fifth, phone):
    pat = phone("Gus", "Pat", "trusted")
    lose_next_response(pat, "**/ask/**")
    send(pat, "Take damage", "5")
    expect(pat.get_by_text("it cannot count twice")).to_be_visible()
    expect(pat.get_by_text("15/20")).to_be_visible()
    pat.wait_for_timeout(600)
    pat.get_by_role("button", name="Send").click()
    expect(pat.locator(".offers details[open]")).to_have_count(0)
    assert fifth.track("Gus") == 15


def test_a_form_that_is_being_sent_keeps_its_number_and_another_can_follow_it(fifth, phone):
    pat = phone("Gus", "Pat", "trusted")
    hold_requests(pat, "/ask/")
    send(pat, "Take damage", "5")
    pat.keyboard.type("2\n")
    expect(pat.locator("details[open] [name=amount]")).to_have_value("5")
    send(pat, "Heal", "3")
    release_requests(pat)
    expect(pat.get_by_text("18/20")).to_be_visible()

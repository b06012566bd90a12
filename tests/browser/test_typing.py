"""Typing at full speed on a slow link: the journal must hold exactly what was typed."""

import time

import pytest
from playwright.sync_api import expect

from campaigns.models import Campaign
from journal.models import Revision
from tests.browser.checks import assert_sound
from tests.browser.conftest import in_both_browsers
from tests.browser.mishaps import hold_requests, lose_next_response, lose_response

NAMES = ["Mara", "Gus", "Lena", "Tor", "Kit", "Bryn"]


@pytest.fixture
def party(site, charts):
    """Gus has 8 hit points, so 17 damage wounds him. The others have 90."""
    charts.do("add_party", sheets=[{"name": name, "max_hp": 8 if name == "Gus" else 90} for name in NAMES])
    return charts


@pytest.fixture
def gm_far_away(board, party, slow_link):
    return board(party, url=slow_link.url)


def journal(game):
    """The entries since the party was added, as "Mara 7" for a hit and otherwise as the action's type."""
    names = {character.id: character.name for character in game.state.roster}
    revisions = Revision.objects.filter(entry__undone=False).order_by("entry__number")[1:]
    return [
        f"{names[action['character']]} {action['amount']}" if action["type"] == "damage" else action["type"]
        for action in (revision.action for revision in revisions)
    ]


@in_both_browsers
def test_two_whole_rounds_are_stored_and_reported_as_typed(gm_far_away, party):
    gm = gm_far_away.touch_type("17\n22\n35\n414\n59\n611\nn" + "63\n112\n64\nn")
    gm.hears("Bryn takes 4")
    assert journal(party) == [
        *["Mara 7", "Gus 2", "Lena 5", "Tor 14", "Kit 9", "Bryn 11", "advance"],
        *["Bryn 3", "Mara 12", "Bryn 4", "advance"],
    ]
    expect(gm.page.locator(".reports > *")).to_have_count(11)


def test_enter_shows_what_was_typed_in_its_row_and_leaving_then_warns(board, party):
    gm, held, warnings = board(party), [], []
    gm.page.route("**/do/**", lambda route: held.append(route))
    gm.touch_type("112p\n")
    assert "Hit · 12 · Piercing" in gm.row("Mara").locator(".pending").inner_text()
    assert gm.page.locator(".slot form").count() == 0

    gm.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    gm.page.get_by_role("link", name="Journal").click(no_wait_after=True)
    held[0].continue_()
    gm.hears("Mara takes 12")
    gm.click("Journal")
    expect(gm.page.get_by_role("heading", name="Journal", level=1)).to_be_visible()
    assert warnings == ["beforeunload"]


@in_both_browsers
def test_a_question_waits_in_its_row_and_only_hits_on_others_overtake_it(gm_far_away, party):
    gm = gm_far_away.touch_type("595\n15\n36\n51\nn47\n").sees("95 damage wounds Kit. Which type is it?")
    gm.waits("Kit", "Hit · 1 waits its turn").waits(None, "Next round waits").waits("Tor", "Hit · 7 waits")
    gm.hears("Lena takes 6")
    assert journal(party) == ["Mara 5", "Lena 6"]
    gm.press("Escape").waits("Kit", "Hit · 95 needs an answer")
    gm.press("q").touch_type("b\t1 1\n").hears("Tor takes 7")
    assert journal(party) == ["Mara 5", "Lena 6", "Kit 95", "Kit 1", "advance", "Tor 7"]


def test_a_question_does_not_take_the_keys_from_an_open_form(gm_far_away, party):
    gm = gm_far_away.click("Hit Gus").type("17").press("Enter").press("1").touch_type("1")
    gm.waits("Gus", "needs an answer")
    assert_sound(gm.page)
    gm.touch_type("2\n").sees("Which type is it?")
    # The GM has not looked up, and goes on with the next hit.
    gm.touch_type("34\n").hears("Lena takes 4")
    gm.click("Discard").hears("Discarded: Hit · 17")
    assert journal(party) == ["Mara 12", "Lena 4"]


def test_escape_after_enter_loses_no_report_and_the_same_hit_counts_again(gm_far_away, party):
    gm = gm_far_away.touch_type("15\n").press("Escape")
    gm.hears("is at 85 hit points")
    gm.touch_type("15\n").hears("is at 80 hit points")
    assert journal(party) == ["Mara 5", "Mara 5"]


def test_six_clicks_on_next_round_pass_six_rounds(gm_far_away, party):
    gm = gm_far_away
    gm.page.locator("#next-round").hover()
    for count in range(1, 7):
        # A mouse counts clicks that are this close together as one multiple click.
        gm.page.mouse.down(click_count=count)
        gm.page.mouse.up(click_count=count)
        gm.page.wait_for_timeout(350)
    gm.hears("1 round")
    assert journal(party) == ["advance"] * 6


def test_a_queued_round_does_not_pass_over_another_tabs_change(gm_far_away, party):
    gm = gm_far_away.touch_type("217\nn").sees("Which type is it?")
    party.do("damage", character="Mara", amount=1)
    gm.touch_type("b\t1 1\n").sees("has changed since")
    assert journal(party) == ["Mara 1", "Gus 17"]
    gm.click("Advance", "dialog").hears("1 round")


def test_a_queued_round_asks_before_a_death_that_its_button_did_not_name(board, party):
    gm, held = board(party), []
    gm.page.route("**/do/damage/**", lambda route: held.append(route))
    gm.touch_type("232s\t\t7 7\nn")
    held[0].continue_()
    gm.sees("Gus dies")
    assert not party["Gus"].dead
    gm.press("Escape").hears("Discarded: Next round")
    assert journal(party) == ["Gus 32"]


@pytest.mark.parametrize(("others_hit", "question"), [(False, "Gus dies"), (True, "has changed since")])
def test_a_held_key_accepts_nothing_that_appeared_after_it_was_typed(board, party, others_hit, question):
    gm, held = board(party), []
    gm.page.route("**/do/damage/**", lambda route: held.append(route))
    gm.touch_type("232s\t\t7 7\n" + "fWolf 5hp\n" + "n")
    if others_hit:
        party.do("damage", character="Mara", amount=1)
    held[0].continue_()
    gm.sees(question)
    assert journal(party)[-2:] == ["Gus 32", "add_character"]


def test_undo_and_redo_mean_the_action_typed_before_them(gm_far_away, party):
    gm = gm_far_away.touch_type("11\n12\n13\nuur")
    gm.hears("Redone")
    assert journal(party) == ["Mara 1", "Mara 2"]
    gm.touch_type("217\n34\nu").sees("Which type is it?").hears("Lena takes 4")
    gm.touch_type("b\t1 1\n").hears("Undo was not carried out")
    assert journal(party) == ["Mara 1", "Mara 2", "Lena 4", "Gus 17"]


@pytest.mark.parametrize("amount", ["7 fire", "0", "8+", "2d", ""])
def test_the_next_hit_neither_replaces_nor_completes_a_refused_amount(board, party, amount):
    gm = board(party).touch_type(f"1{amount}\n")
    refused = gm.page.locator(".slot [name=amount][aria-invalid]")
    expect(refused).to_be_focused()
    gm.touch_type("45\n")
    expect(refused).to_have_value(f"{amount or '?'}, 45")
    assert journal(party) == []


def test_a_gm_who_taps_the_rows_types_straight_into_an_amount_that_was_left_empty(board, party):
    gm = board(party).click("Hit Mara").press("Enter")
    expect(gm.page.locator(".slot [name=amount][aria-invalid]")).to_be_focused()
    gm.touch_type("12\n").hears("Mara takes 12")


@in_both_browsers
@pytest.mark.parametrize("keys", [["Backspace"], ["Escape", "q"]])
def test_a_refused_amount_can_be_typed_again(board, party, keys):
    gm = board(party).touch_type("10\n")
    expect(gm.page.locator(".slot [name=amount][aria-invalid]")).to_be_focused()
    for key in keys:
        gm.press(key)
    gm.touch_type("12\n").hears("Mara takes 12")
    assert journal(party) == ["Mara 12"]


def test_one_redo_too_many_holds_nothing_up(gm_far_away, party):
    gm_far_away.page.keyboard.type("11\nurr22\nu33\n")
    gm_far_away.hears("Lena takes 3")
    assert journal(party) == ["Mara 1", "Lena 3"]


@in_both_browsers
def test_a_number_that_the_browser_cannot_read_is_not_sent_as_empty(site, board, severity):
    severity.add("Mara")
    gm = board(severity).touch_type("12-\n")
    expect(gm.page.locator(".slot [name=modifier]")).to_be_focused()
    gm.press("Backspace").press("Enter").hears("Mara")
    assert [each.action["modifier"] for each in Revision.objects.filter(action__type="injury")] == [2]


@in_both_browsers
def test_keys_wait_for_the_form_or_the_row_that_they_are_for(gm_far_away, party):
    gm = gm_far_away.touch_type("fBandit x3 9hp\n84\n" + "cWrenn").press("Backspace").touch_type("\t30\n72\n")
    gm.touch_type("a3\thou\n").hears("3 hours")
    assert journal(party) == ["add_character", "Bandit 2 4", "add_character", "Wren 2", "advance"]
    assert (party["Bandit 3"].tracks["hp"], party["Wren"].tracks["hp"], party.state.now) == (9, 28, 3 * 3600)


def test_keys_for_a_form_that_fails_to_come_are_not_commands(board, party):
    gm, held = board(party), []
    # With `times=1`, Playwright stops intercepting at once, which can let the held request go.
    gm.page.route("**/do/add_character/**", lambda route: route.continue_() if held else held.append(route))
    gm.touch_type("fBand")
    expect(gm.page.locator("#held")).to_contain_text("Band")
    held[0].abort()
    gm.sees("Not entered: Band").touch_type("it x3 9hp\n").click("Try again").sees("Add foes")
    assert journal(party) == []


def test_keys_for_a_form_that_does_not_exist_are_not_commands(gm_far_away, party):
    gm_far_away.touch_type("12\np\t15").sees("The key p has nothing to open").press("Enter").hears(
        "Mara takes 2"
    )
    assert journal(party) == ["Mara 2"]


def test_actions_that_got_no_answer_are_sent_again_in_order_and_count_once(board, party):
    gm = board(party)
    gm.page.route("**/do/**", lose_response)
    gm.touch_type("15\n36\nnn").waits("Mara", "No answer").waits("Lena", "No answer")
    gm.press("q").waits("Lena", "No answer")
    gm.page.unroute("**/do/**")
    lose_next_response(gm.page, "**/do/advance/**")
    gm.press("q").waits(None, "No answer").press("q").hears("1 round")
    assert journal(party) == ["Mara 5", "Lena 6", "advance", "advance"]


def test_a_refused_die_keeps_the_focus(board, party):
    Campaign.objects.update(ask_for_dice=True)
    gm = board(party).touch_type("217p\n").sees("Your dice").touch_type("7 11\n").sees("does not fit")
    gm.touch_type("7 10\n").hears("Gus is wounded")
    assert journal(party) == ["Gus 17"]
    assert Revision.objects.latest("pk").rolls[0]["faces"] == [7, 10]


def test_editing_a_form_takes_back_its_warning(board, party):
    party.do("damage", {"chart": [7, 9]}, character="Gus", amount=17, chart="piercing")
    gm = board(party).touch_type("a5\n").sees("Gus dies")
    gm.page.get_by_role("spinbutton").fill("6")
    expect(gm.page.locator("dialog")).not_to_contain_text("dies in")
    expect(gm.page.get_by_role("button", name="Go ahead anyway")).to_have_count(0)
    gm.click("Let it pass", "dialog").sees("Gus dies")


def double_tap(page, button, seconds_apart):
    box, tools = page.get_by_role("button", name=button).bounding_box(), page.context.new_cdp_session(page)
    finger, start = [{"x": box["x"] + 9, "y": box["y"] + 9}], time.time()
    for at in (start, start + seconds_apart):
        tools.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger, "timestamp": at})
        tools.send(
            "Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": [], "timestamp": at + 0.08}
        )


@pytest.mark.parametrize("device", ["tablet"])
def test_the_second_tap_of_a_double_tap_lands_on_nothing(board, party):
    gm = board(party).click("Hit Mara").type("5")
    # The form covers the next row, and this puts that row's link to its character under the whole button.
    gm.row("Gus").locator(".name").evaluate(
        "name => Object.assign(name.style, {position: 'fixed', inset: 0})"
    )
    double_tap(gm.page, "Enter", seconds_apart=0.16)
    gm.hears("Mara takes 5")
    assert gm.page.url.endswith(party.campaign.get_absolute_url())
    assert journal(party) == ["Mara 5"]


@pytest.mark.parametrize("device", ["tablet"])
def test_a_slow_double_tap_passes_one_day(board, party):
    gm = board(party)
    double_tap(gm.page, "Next day", seconds_apart=0.35)
    gm.hears("day 2")
    assert journal(party) == ["advance"]


@in_both_browsers
def test_a_click_on_a_forms_background_leaves_the_cursor_in_its_box(board, party):
    gm = board(party).touch_type("11")
    form = gm.page.locator(".slot form")
    form.click(position={"x": 5, "y": 5})
    gm.touch_type("2\n").hears("Mara takes 12")
    assert journal(party) == ["Mara 12"]


def test_keys_go_to_a_row_that_was_clicked_while_another_form_was_on_its_way(board, party):
    gm = board(party)
    hold_requests(gm.page, "/do/add_character/")
    gm.click("Add foes").touch_type("Orc").click("Hit Mara").touch_type("7\n").hears("Mara takes 7")
    expect(gm.page.locator("#report")).to_contain_text("Not entered: Orc")
    assert journal(party) == ["Mara 7"]


def test_a_failed_action_is_shown_although_its_row_is_folded_away(board, party):
    gm = board(party).click("More for Kit").unfold("More")
    lose_next_response(gm.page, "**/do/bench/**")
    gm.click("Put on the bench")
    expect(gm.page.get_by_text("On the bench: Kit")).to_be_visible()
    expect(gm.page.get_by_role("button", name="Try again")).to_be_visible()


@pytest.mark.parametrize("is_discarded", [False, True])
def test_closing_a_note_asks_before_its_text_is_lost(board, party, is_discarded):
    gm, asked = board(party).click("Write a note").type("The bridge is out."), []
    gm.page.once("dialog", lambda box: (asked.append(box.message), (box.dismiss, box.accept)[is_discarded]()))
    gm.press("Escape")
    expect(gm.page.locator("dialog[open]")).to_have_count(0 if is_discarded else 1)
    assert asked == ["Discard what you have typed?"]

"""Asking the players for dice."""

import pytest

from campaigns.models import Campaign
from journal import reading, store
from rules.memo import last_results
from rules.time import after
from tests.play.forms import Form
from tests.waiting.conftest import down, saves, set_up
from tests.waiting.people import Board, Phone
from waiting import answers
from waiting.models import WaitingAction
from waiting.store import present_progress

FEVER = {"name": "Fever", "rules": ["every round: check Grit (1d6 >= 4); pass: heal"]}


def test_each_phone_shows_its_own_roll_and_the_last_one_lands_the_action(fifth, pat, sam, board, both_asked):
    assert (pat.rolls, sam.rolls) == (["Gus’s Death save"], ["Mara’s Death save"])
    assert "Gus’s Death save: waiting for Pat" in board.text
    assert pat.roll("15") == ""
    assert (pat.rolls, fifth.state.now) == ([], 0)
    assert "Gus’s Death save: 15, from Pat Mara’s Death save: waiting for Sam" in board.text
    assert sam.roll("5") == ""
    assert (fifth.state.now, saves(fifth, "Gus"), saves(fifth, "Mara"), board.waiting) == (
        6,
        (1, 0),
        (0, 1),
        [],
    )
    assert "Pat and Sam rolled." in board.journal
    assert "You rolled 15. Gus" in pat.text
    assert "Mara" not in pat.text


def test_the_roll_button_shows_the_roll_that_counts(fifth, pat, sam, api, both_asked):
    pat.roll()
    sam.roll()
    entry = api.get(f"campaigns/{fifth.campaign.id}/journal").json()["entries"][0]
    assert f"You rolled {entry['rolls'][0]['faces'][0]}." in pat.text
    assert (entry["asked_by"], entry["rolled_by"]) == (None, ["Pat", "Sam"])


def test_nobody_can_roll_twice_or_for_another(fifth, pat, sam, board, both_asked):
    own, (url, values), by_gm = pat.form("Your roll"), sam.form("Your roll"), board.address("Roll")
    assert "no longer waiting" in pat.send((url.replace(sam.url, pat.url), values), dice="1")
    assert pat.send(own, dice="2") == ""
    assert "no longer waiting" in pat.send(own, dice="20")
    assert "no longer waiting" in board.post(by_gm).html
    sam.roll("12")
    assert saves(fifth, "Gus") == (0, 1)


@pytest.mark.parametrize("typed", ["21", "3 4", "4; 5", "high", " "])
def test_dice_that_do_not_fit_are_refused_and_the_roll_stays(pat, both_asked, typed):
    url, values = pat.form("Your roll")
    assert pat.roll(typed)
    assert f'value="{typed}"' in pat.client.post(url, values | {"dice": typed}).text
    assert pat.rolls == ["Gus’s Death save"]


def test_the_gm_can_answer_for_anyone(fifth, pat, board, both_asked):
    form = board.open("Type the dice")
    assert "does not fit" in form.send(dice="33").html
    assert form.send(dice="=11").is_done
    assert pat.rolls == []
    assert "Mara" in board.tap("Roll").html
    assert (saves(fifth, "Gus"), fifth.state.now) == ((1, 0), 6)
    assert "gm rolled." in board.journal


def test_the_gm_can_roll_the_rest_or_cancel(fifth, pat, sam, board, both_asked):
    pat.roll("15")
    board.tap("Roll the rest")
    assert (fifth.state.now, saves(fifth, "Gus"), sam.rolls) == (6, (1, 0), [])
    board.next_round().send("ask_players")
    board.tap("Cancel")
    assert (fifth.state.now, pat.rolls, board.waiting) == (6, [], [])


def test_it_survives_a_restart(fifth, pat, sam, both_asked):
    pat.roll("15")
    last_results.clear()
    store.cached_states.clear()
    assert pat.rolls == []
    sam.roll("15")
    assert saves(fifth, "Gus") == saves(fifth, "Mara") == (1, 0)


def test_a_roll_that_is_no_longer_needed_leaves_its_phone(fifth, pat, sam, board, both_asked):
    pat.roll("15")
    fifth.do("heal", character="Mara", amount=3)
    assert (sam.rolls, "It needs no more rolls." in board.text) == ([], True)
    board.tap("Go ahead")
    assert (fifth.state.now, saves(fifth, "Gus"), fifth.track("Mara")) == (6, (1, 0), 3)


def test_a_death_that_the_gm_has_not_confirmed_waits_for_them(fifth, pat, sam, board, both_asked):
    fifth.do("set_numbers", character="Gus", tracks={"failures": 2})
    pat.roll("3")
    sam.roll("15")
    assert (fifth["Gus"].dead, "Gus" in board.text) == (False, True)
    board.tap("Go ahead")
    assert fifth["Gus"].dead


def test_an_action_that_can_no_longer_be_done_says_why(fifth, pat, board):
    board.do(f"damage/?character={fifth.id_of('Gus')}&amount=3&tags=critical", ask_players="on")
    assert pat.rolls
    fifth.do("damage", character="Gus", amount=100)
    assert (pat.rolls, "Gus is dead." in board.text) == ([], True)


def test_two_last_rolls_at_once_both_count(fifth, pat, sam, both_asked, monkeypatch):
    waiting = WaitingAction.objects.get()
    gus, mara = present_progress(fifth.campaign, waiting).questions
    add_answer = answers.add_answer

    def after_the_other(*args):
        monkeypatch.setattr(answers, "add_answer", add_answer)
        answers.answer(Campaign.objects.get(), waiting.id, mara.key, None, "Sam")
        add_answer(*args)

    monkeypatch.setattr(answers, "add_answer", after_the_other)
    entry = answers.answer(fifth.campaign, waiting.id, gus.key, None, "Pat")
    assert (entry.revision.entry.rolled_by, fifth.state.now) == (["Pat", "Sam"], 6)


def test_a_resend_asks_the_players_once(fifth, pat, board):
    down(fifth, "Gus")
    board.next_round(ask_players="on", key="same")
    assert "already been entered" in board.next_round(ask_players="on", key="same").html
    pat.roll("15")
    assert "already been entered" in board.next_round(ask_players="on", key="same").html
    assert (fifth.state.now, board.waiting) == (6, [])


def test_with_players_rolling_only_an_action_with_a_roll_of_theirs_waits(fifth, pat, board):
    set_up(fifth, players_roll=True)
    down(fifth, "Mara")
    board.next_round()
    assert (fifth.state.now, board.waiting) == (6, [])
    # Her save may have been a 20, which ends her dying.
    fifth.do("heal", character="Mara", amount=20)
    down(fifth, "Gus", "Mara")
    board.next_round()
    assert (fifth.state.now, "Mara" in board.text) == (6, False)
    pat.roll("15")
    assert (fifth.state.now, len(reading.page(fifth.campaign, 1).entries[0].revision.rolls)) == (12, 2)


def test_a_gm_who_uses_real_dice_is_asked_for_the_rolls_that_no_player_makes(fifth, pat, board):
    set_up(fifth, players_roll=True, ask_for_dice=True)
    Phone(fifth, "Mara", player="Sam", role="watch")
    down(fifth, "Gus", "Mara")
    board.next_round()
    pat.roll("15")
    assert (fifth.state.now, "Mara’s Death save: your roll" in board.text) == (0, True)


def test_one_roll_leads_to_the_next_and_dice_that_the_gm_typed_are_kept(severity):
    severity.add("Gus")
    phone, board = Phone(severity, "Gus"), Board(severity)
    form = Form.at(board.client, f"{board.home}do/injury/?character={severity.id_of('Gus')}")
    assert form.send("ask_players", roll_duration="9").is_done
    assert phone.roll("12") == phone.roll("1") == ""
    [wound] = severity["Gus"].wounds
    assert wound.due_at == after(0, 9, wound.kind.healing.unit, severity.state.settings.days_per_month)
    assert reading.page(severity.campaign, 1).entries[0].revision.rolls[-1]["total"] == 9
    assert "Pat rolled." in board.journal


def test_an_approved_request_goes_back_to_its_player_for_the_dice(fifth, pat, board):
    set_up(fifth, players_roll=True)
    pat.ask("Take damage", amount=3, tags="critical")
    board.tap("Approve")
    assert ("Change" in board.text, fifth.track("Gus")) == (False, 20)
    while pat.rolls:
        pat.roll()
    assert (fifth.track("Gus"), "Pat asked. Pat rolled." in board.journal) == (17, True)


def test_a_hidden_wounds_roll_stays_with_the_gm_even_if_it_is_hidden_later(fifth, pat, board):
    set_up(fifth, players_roll=True, ask_for_dice=True)
    fifth.do("add_wound", character="Gus", hidden=True, **FEVER | {"name": "Curse"})
    fifth.do("add_wound", character="Gus", **FEVER)
    board.next_round()
    assert pat.rolls == ["Gus’s Grit for Fever (1d6 >= 4)"]
    assert "Grit for Curse (1d6 >= 4): your roll" in board.text
    form = pat.form("Your roll")
    fifth.do("hide_wound", wound="Gus#2", hidden=True)
    assert (pat.rolls, "no longer waiting" in pat.send(form, dice="6")) == ([], True)


def test_a_hidden_hit_asks_no_phone(fifth, pat, board):
    set_up(fifth, ask_for_dice=True)
    form = board.do(f"damage/?character={fifth.id_of('Gus')}&amount=3&tags=critical&hidden=on").send(
        "ask_players"
    )
    assert ("No phone can be asked" in form.html, pat.rolls, board.waiting) == (True, [], [])


@pytest.mark.parametrize(("sees_party", "asked"), [(True, 1), (False, 0)])
def test_a_healer_rolls_only_for_a_patient_whom_they_see(charts, sees_party, asked):
    for name in ("Gus", "Mara"):
        charts.add(name, max_hp=20)
    charts.do(
        "add_wound", character="Mara", name="Cut", dc=15, until_treated=[{"kind": "bleeding", "amount": 1}]
    )
    set_up(charts, players_roll=True, players_see_party=sees_party)
    healer, patient = Phone(charts, "Gus"), Phone(charts, "Mara", player="Sam")
    Board(charts).do(f"pressure/?wound={charts['Mara'].wounds[0].id}&healer={charts.id_of('Gus')}")
    assert (len(healer.rolls), patient.rolls) == (asked, [])


def test_the_gm_can_answer_a_check_for_the_rest_of_a_long_advance(fifth, pat, board):
    fifth.do("add_wound", character="Gus", name="Fever", rules=["every day: check Grit; pass 4 times: heal"])
    board.do("advance/?count=9&unit=day", ask_players="on")
    assert "no dice here" in pat.roll()
    pat.roll(answer="passed")
    assert pat.rolls == ["Gus’s Grit for Fever, number 2. So far: passed."]
    board.tap("All pass")
    assert (fifth["Gus"].wounds, fifth.state.day) == ([], 10)


def test_the_button_is_offered_only_where_a_player_takes_part(fifth, board):
    url = f"{board.home}do/damage/?character={fifth.id_of('Gus')}"
    Phone(fifth, "Gus", role="watch")
    assert "ask_players" not in Form.at(board.client, url).buttons
    Phone(fifth, "Gus")
    assert "ask_players" in Form.at(board.client, url).buttons


def test_a_phone_is_not_told_of_a_foe_whom_the_gm_added_to_its_request(fifth, pat, board):
    set_up(fifth, players_roll=True)
    fifth.add("Spy", kind="foe", max_hp=50)
    pat.ask("Take damage", amount=3, tags="critical")
    board.open("Change").send(others=fifth.id_of("Spy"))
    fifth.do("retire", characters=["Spy"])
    assert (len(board.waiting), pat.rolls) == (1, [])
    assert "Cannot be done" not in pat.text

"""What a player can ask for, and what becomes of it."""

from datetime import timedelta

import pytest
from django.utils import timezone

from characters.models import Player
from characters.players import edit_player, withdraw
from journal import undo
from play.samples import make_sample
from rules.rulesets.builtin import KEYS
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.waiting.conftest import down, set_up
from tests.waiting.people import Board, Phone
from waiting import requests, store
from waiting.models import WaitingAction

CUT = {"name": "Cut", "dc": 15, "until_treated": [{"kind": "bleeding", "amount": 1}]}


@pytest.fixture
def trusted(fifth):
    return Phone(fifth, "Gus", role="trusted")


def test_a_link_only_watches_until_the_gm_says_otherwise(fifth, pat):
    form, player = pat.form("Take damage"), Player.objects.get()
    edit_player(player, "Pat", [fifth.id_of("Gus")], Player().role)
    assert "<form" not in pat.html
    assert "can only watch" in pat.send(form, amount=5)
    assert not WaitingAction.objects.exists()


def test_a_request_waits_until_the_gm_approves_it_with_one_tap(fifth, pat, board):
    assert pat.ask("Take damage", amount="2+3") == ""
    assert fifth.track("Gus") == 20
    assert "Waiting for the GM: Gus takes a hit for 5" in pat.text
    assert "Pat asks: Gus takes a hit for 5" in board.text
    assert board.tap("Approve").is_done
    assert (fifth.track("Gus"), board.waiting) == (15, [])
    assert "Done. Gus takes 5 damage" in pat.text
    assert "Pat asked." in board.journal


def test_the_gm_can_change_a_request(fifth, pat, board):
    pat.ask("Take damage", amount=5, tags="critical")
    form = board.open("Change")
    assert (form.values["amount"], form.values["tags"]) == (["5"], ["critical"])
    assert form.send(amount=8, tags=False).is_done
    assert (fifth.track("Gus"), fifth["Gus"].wounds, board.waiting) == (12, [], [])
    assert "The GM changed it. Gus takes 8 damage" in pat.text


def test_a_changed_request_that_waits_for_a_roll_does_not_show_its_old_amount(fifth, pat, board):
    set_up(fifth, players_roll=True)
    pat.ask("Take damage", amount=20)
    assert board.open("Change").send(amount=21).is_done
    assert "Pat asks: Hit: Gus, 21" in board.text
    assert "Waiting for your roll: your request, as the GM changed it" in pat.text
    assert "hit for 20" not in board.text + pat.text


def test_a_request_can_be_declined_or_taken_back(fifth, pat, board):
    pat.ask("Take damage", amount=5)
    approve = board.address("Approve")
    assert "Not carried out: Gus takes a hit for 5" in board.tap("Decline").html
    assert "The GM declined: Gus takes a hit for 5" in pat.text
    pat.ask("Heal", amount=1)
    take_back = pat.form("Waiting for the GM")
    sam = Phone(fifth, "Gus", player="Sam")
    assert "no longer waiting" in sam.send((take_back[0].replace(pat.url, sam.url), {}))
    assert pat.send(take_back) == ""
    assert (board.waiting, "is healed" in pat.text) == ([], False)
    assert "no longer waiting" in board.post(approve).html
    assert fifth.track("Gus") == 20


def test_an_approval_counts_once_however_often_it_is_sent(fifth, pat, board):
    pat.ask("Take damage", amount=5)
    approve = board.address("Approve")
    assert board.post(approve, key="same").is_done
    assert "already been recorded" in board.post(approve, key="same").html
    assert "no longer waiting" in board.post(approve).html
    assert fifth.track("Gus") == 15


@pytest.mark.parametrize("role", ["take_part", "trusted"])
def test_a_form_that_is_sent_twice_counts_once_but_can_be_used_again(fifth, role):
    phone = Phone(fifth, "Gus", role=role)
    form = phone.form("Take damage")
    assert phone.send(form, amount="1d6") == ""
    assert "already been sent" in phone.send(form, amount="1d6")
    assert phone.ask("Take damage", amount=2) == phone.ask("Take damage", amount=2) == ""
    assert WaitingAction.objects.count() == 3


@pytest.mark.parametrize("typed", ["", "lots", "-3", "9" * 30, "1d0"])
def test_a_wrong_amount_is_refused_and_without_javascript_shown_again(pat, typed):
    url, values = pat.form("Take damage")
    assert pat.ask("Take damage", amount=typed).startswith("Damage: ")
    page = pat.client.post(url, values | {"amount": typed})
    assert (page.status_code, f'value="{typed}"' in page.text or not typed) == (422, True)
    assert not WaitingAction.objects.exists()
    assert pat.client.post(url, values | {"amount": 1}).url.startswith(pat.url)


def test_a_link_can_give_no_value_that_its_form_does_not_ask_for(fifth, trusted):
    mara = fifth.id_of("Mara")
    more = {
        "character": mara,
        "others": mara,
        "hidden": "on",
        "type": "heal",
        "roll_chart": "20",
        "cause": "Me",
    }
    assert trusted.ask("Take damage", amount=5, **more) == ""
    assert (fifth.track("Gus"), fifth.track("Mara")) == (15, 20)
    assert WaitingAction.objects.get().action.keys() == {"type", "character", "amount"}


def test_a_link_cannot_use_another_players_forms(fifth, trusted):
    sam = Phone(fifth, "Mara", player="Sam", role="trusted")
    url, values = sam.form("Take damage")
    for address in (
        url.replace(sam.url, trusted.url),
        url.replace(sam.url + fifth.id_of("Mara"), trusted.url + fifth.id_of("Gus")),
    ):
        assert trusted.send((address, values), amount=5) == "You can no longer ask for that."
    assert (fifth.track("Gus"), fifth.track("Mara")) == (20, 20)


def test_a_trusted_players_request_applies_at_once_and_the_gm_can_undo_it(fifth, trusted, board):
    trusted.ask("Take damage", amount=7)
    trusted.ask("Heal", amount=2)
    assert (fifth.track("Gus"), board.waiting) == (15, [])
    assert board.journal.count("Pat asked.") == 2
    undo.undo(fifth.campaign)
    assert (fifth.track("Gus"), "Done." in trusted.text) == (13, False)


def test_a_trusted_players_death_waits_for_the_gm(fifth, trusted, board):
    assert trusted.ask("Take damage", amount=100) == ""
    assert not fifth["Gus"].dead
    assert "This would kill Gus." in board.text
    assert board.tap("Go ahead").is_done
    assert fifth["Gus"].dead
    assert trusted.offers == []


def test_a_warning_is_accepted_only_as_it_was_read(fifth, trusted, board):
    trusted.ask("Take damage", amount=40)
    go_ahead = board.address("Go ahead")
    edit_player(Player.objects.get(), "Pat", [fifth.id_of("Gus")], "take_part")
    assert "no longer trust" in board.text
    assert "has changed since you saw it" in board.post(go_ahead).html
    assert fifth.track("Gus") == 20


def test_a_trusted_player_cannot_let_time_pass(gm):
    game = StoredGame(CampaignFactory(owner=gm, system="injuries"))
    game.add("Gus")
    game.do("add_wound", character="Gus", name="Shard", rules=["on surgery: heal"])
    phone, board = Phone(game, "Gus", role="trusted"), Board(game)
    assert phone.ask("Try surgery (2 hours)") == ""
    assert (game.state.now, "This lets 2 hours pass for everyone." in board.text) == (0, True)
    board.tap("Go ahead")
    assert (game.state.now, game["Gus"].wounds) == (7200, [])


def test_a_request_is_checked_again_when_it_is_approved(fifth, pat, board):
    pat.ask("Heal", amount=5)
    fifth.do("damage", character="Gus", amount=100)
    assert "Gus is dead" in board.tap("Approve").html
    assert len(board.waiting) == 1


def test_a_hit_that_needs_a_chart_asks_the_gm_whose_own_tables_no_phone_lists(charts, api):
    charts.add("Gus", max_hp=20)
    table = {"text": "1-3 Bite\n4-6 Fangs", "filename": "Vampire", "role": "chart"}
    assert api.post(f"campaigns/{charts.campaign.id}/tables", table).status_code == 200
    phone, board = Phone(charts, "Gus"), Board(charts)
    assert ("Slashing" in phone.text, "Vampire" in phone.text) == (True, False)
    phone.ask("Take damage", amount=21)
    form = board.tap("Approve")
    assert "Which type is it?" in form.html
    assert form.send(chart="slashing").is_done
    assert (len(charts["Gus"].wounds), board.waiting) == (1, [])


def test_first_aid_is_all_that_a_link_can_do_for_a_party_member_whom_it_sees(charts):
    for name, kind in ("Gus", "party"), ("Mara", "party"), ("Orc", "foe"):
        charts.add(name, kind=kind, max_hp=20, heal=30)
        charts.do("add_wound", character=name, **CUT)
    charts.do("add_wound", character="Mara", hidden=True, **CUT | {"name": "Curse"})
    phone = Phone(charts, "Gus", role="trusted")
    own = phone.offers
    assert {"Apply pressure to your Cut", "Treat your Cut"} < set(own)
    set_up(charts, players_see_party=True)
    assert set(phone.offers) - set(own) == {"Apply pressure to Mara’s Cut", "Treat Mara’s Cut"}
    treat = phone.form("Treat Mara’s Cut")
    assert phone.ask("Apply pressure to Mara’s Cut") == ""
    assert charts["Mara"].wounds[0].pressure.healer == charts.id_of("Gus")
    assert phone.ask("Let go") == ""
    assert charts["Mara"].wounds[0].pressure is None
    set_up(charts, players_see_party=False)
    assert phone.send(treat) == "You can no longer ask for that."


def test_the_player_who_gives_first_aid_makes_its_check(fifth, trusted, board):
    set_up(fifth, players_see_party=True)
    sam = Phone(fifth, "Mara", player="Sam")
    down(fifth, "Mara")
    assert not [each for each in sam.offers if "first aid" in each]
    assert [each for each in trusted.offers if "Mara" in each] == ["Give first aid to Mara"]
    trusted.ask("Give first aid to Mara")
    assert (trusted.rolls, sam.rolls) == (["Mara’s DC 10 Medicine while dying"], [])
    assert trusted.roll(answer="passed") == ""
    assert "You passed. First aid for Mara. Mara passes" in trusted.text
    assert "stable" in fifth.status("Mara").conditions
    assert "Pat asked. Pat rolled." in board.journal


def test_a_player_pushes_exerts_and_proposes_care(severity):
    severity.add("Gus")
    severity.add("Mara", heal=4)
    severity.do("add_wound", character="Gus", like={"table": "injury", "row": "Light wound"})
    severity.do("set_care", character="Gus", carer="Old Nan", skill=2, medicine=True)
    phone, board = Phone(severity, "Gus"), Board(severity)
    phone.ask("Exert for an advantage")
    phone.ask("Push through")
    phone.ask("Propose care", carer="Mara", bed_rest="on", medicine=False)
    assert "Care for Gus (carer Mara, bed rest)" in board.text
    for _ in range(2):
        assert board.tap("Approve").is_done
    assert board.open("Change").send(expert="on").is_done
    assert dict(severity["Gus"].care) == {
        "carer": "Mara",
        "skill": 4,
        "bed_rest": True,
        "expert": True,
        "medicine": False,
    }
    phone.ask("Propose care", carer="", bed_rest=False, expert=False)
    assert board.tap("Approve").is_done
    assert not any(dict(severity["Gus"].care).values())
    assert (severity.track("Gus", "fatigue"), board.journal.count("Pat asked.")) == (1, 4)


@pytest.mark.sweep
@pytest.mark.parametrize("system", KEYS)
def test_all_that_a_phone_offers_in_a_sample_can_be_approved(gm, system):
    campaign = make_sample(gm, system)
    set_up(game := StoredGame(campaign), players_see_party=True)
    board, asked = Board(game), 0
    for character in game.state.party[:2]:
        phone = Phone(game, character.name)
        for label in phone.offers[:6]:
            if label in phone.offers:
                assert phone.ask(label, amount=1) == "", label
                form = board.tap("Approve")
                assert (
                    form.is_done or form.checks or "go_ahead" in form.buttons or "Which type" in form.html
                ), label
                asked += 1
                WaitingAction.objects.all().delete()
                campaign.renew_waiting_key()
    assert asked >= 2


def test_a_link_has_a_limit_on_waiting_requests_and_on_its_rate(pat, board, monkeypatch):
    monkeypatch.setattr(requests, "MAX_WAITING", 2)
    monkeypatch.setattr(requests, "MAX_A_MINUTE", 3)
    assert [bool(pat.ask("Heal", amount=n)) for n in (1, 2, 3)] == [False, False, True]
    url, values = pat.form("Heal")
    assert pat.client.post(url, values | {"amount": 3}).status_code == 429
    board.tap("Decline")
    assert pat.ask("Heal", amount=3) == ""
    board.tap("Decline")
    assert "3 things a minute" in pat.ask("Heal", amount=4)
    WaitingAction.objects.update(created=timezone.now() - timedelta(seconds=61))
    assert pat.ask("Heal", amount=4) == ""


def test_a_campaign_has_a_limit_too_and_forgets_what_is_finished(fifth, pat, board, monkeypatch):
    monkeypatch.setattr(store, "MAX_OPEN", 1)
    pat.ask("Heal", amount=1)
    assert "already waiting" in Phone(fifth, "Mara", player="Sam").ask("Heal", amount=1)
    board.tap("Decline")
    WaitingAction.objects.update(updated=timezone.now() - timedelta(hours=2))
    pat.ask("Heal", amount=2)
    board.tap("Approve")
    assert [each.status for each in WaitingAction.objects.all()] == ["landed"]


def test_a_withdrawn_link_takes_its_requests_with_it(pat, board):
    pat.ask("Heal", amount=1)
    assert board.waiting
    withdraw(Player.objects.get())
    assert not board.waiting


def test_an_archived_campaign_takes_no_request(fifth, pat):
    form = pat.form("Heal")
    set_up(fifth, archived=True)
    assert (pat.offers, pat.send(form, amount=1)) == ([], "You can no longer ask for that.")


def test_names_stay_text(fifth, board):
    fifth.add("<b>{0}", max_hp=9)
    phone = Phone(fifth, "<b>{0}", player="<i>Pat")
    phone.ask("Heal", amount=1)
    assert "<i>Pat asks: <b>{0} is healed for 1" in board.text
    assert "<b>{0}" not in phone.html + board.waiting[0]


def test_how_it_went_is_shown_until_the_clock_has_moved(fifth, trusted):
    trusted.ask("Take damage", amount=2)
    WaitingAction.objects.update(updated=timezone.now() - timedelta(minutes=1))
    fifth.campaign.renew_waiting_key()
    assert "Done." in trusted.text
    fifth.do("advance", count=1, unit="round")
    assert "Done." not in trusted.text


def test_how_it_went_gives_way_to_later_news_but_not_to_a_hidden_wound(fifth, trusted):
    trusted.ask("Take damage", amount=2)
    fifth.do("add_wound", character="Gus", name="Curse", hidden=True)
    assert "Done." in trusted.text
    fifth.do("damage", character="Gus", amount=1)
    assert "Done." not in trusted.text


def test_a_request_stops_naming_a_wound_that_is_then_hidden(charts):
    charts.add("Gus", max_hp=20)
    charts.do("add_wound", character="Gus", **CUT | {"name": "Bite"})
    set_up(charts, players_roll=True)
    asker, roller = Phone(charts, "Gus"), Phone(charts, "Gus", player="Sam", role="trusted")
    asker.ask("Treat your Bite")
    roller.ask("Apply pressure")
    roller.roll("1")
    assert all(
        "Bite" in each.html.partition('id="requests"')[2].partition('id="offers"')[0]
        for each in (asker, roller)
    )
    charts.do("hide_wound", wound="Gus#1", hidden=True)
    assert "Bite" not in asker.html + roller.html
    assert "You rolled" not in roller.text


def test_a_request_that_can_no_longer_be_done_says_why_and_can_be_taken_back(charts):
    charts.add("Gus", max_hp=20)
    charts.do("add_wound", character="Gus", **CUT)
    set_up(charts, players_roll=True)
    phone = Phone(charts, "Gus", role="trusted")
    phone.ask("Apply pressure")
    assert "no longer waiting" in phone.send(phone.form("Waiting for your roll"))
    charts.do("pressure", wound="Gus#1", healer="Gus", dice={"pressure": 30})
    assert "Someone is already holding Cut." in phone.text
    assert (phone.ask("Cannot be done now"), Board(charts).waiting) == ("", [])


def test_no_cure_is_offered_to_the_unhurt(fifth, pat):
    assert pat.offers == ["Take damage", "Heal"]
    fifth.do("set_numbers", character="Gus", tracks={"exhaustion": 1})
    assert "Try greater restoration" in pat.offers


def test_proposing_bed_rest_keeps_the_skill_that_the_gm_gave_the_carer(severity):
    severity.add("Gus")
    severity.add("Mara", heal=2)
    severity.do("add_wound", character="Gus", name="Cut", dc=15)
    severity.do("set_care", character="Gus", carer="Mara", skill=7)
    assert Phone(severity, "Gus", role="trusted").ask("Propose care", bed_rest="on") == ""
    care = severity["Gus"].care
    assert (care.carer, care.bed_rest, care.skill) == ("Mara", True, 7)


def test_a_request_that_waits_behind_anothers_roll_says_that_it_is_accepted(fifth, trusted, sam, board):
    down(fifth, "Mara")
    set_up(fifth, players_roll=True)
    board.next_round()
    trusted.ask("Take damage", amount=5)
    assert "Accepted, and waiting: Gus takes a hit for 5" in trusted.text
    assert fifth.track("Gus") == 20

"""What the pages say about danger is true, and a confirmation covers only what it showed."""

import random
import re
from contextlib import suppress
from html import unescape

import pytest
from django.utils.html import strip_tags

from campaigns.models import Campaign
from rules.actions.time import TimeAction
from rules.errors import Refused
from tests.play.forms import HTMX, Form
from tests.rules.test_danger import bleed, hold
from tests.strategies import any_action


class Board:
    """The board as one tab last drew it."""

    def __init__(self, client, game):
        self.client, self.html = client, client.get(game.campaign.get_absolute_url()).text

    def button(self, id):
        """Returns the address and the words of a one-tap button, if it is there."""
        found = re.search(rf'id="{id}"[^>]* formaction="([^"]*)"[^>]*>(.*?)</button>', self.html)
        return found and (unescape(found[1]), strip_tags(found[2]))

    def tap(self, id):
        return Form(self.client, self.client.post(self.button(id)[0], {"tap": "on"}, headers=HTMX))

    def section(self, id):
        return self.html.partition(f'<section id="{id}"')[2].partition(">")[2].partition("</section>")[0]


def warning_of(form):
    return "" if form.is_done else form.response.context["form"].warning


@pytest.fixture
def game(charts):
    charts.add("Gus", max_hp=8)
    charts.add("Tor", max_hp=30)
    charts.add("Lena", heal=9)
    return charts


@pytest.mark.parametrize(
    ("rules", "is_said"),
    [
        (["after 3 rounds, if untreated: die"], True),
        (["after 3 rounds, if untreated: die", "on surgery: treat"], False),
        (["after 3 rounds: die"], False),
    ],
)
def test_late_first_aid_is_named_only_if_it_alone_could_stop_a_deadline(as_gm, game, rules, is_said):
    game.do("add_wound", character="Gus", name="Gut shot", dc=16, rules=rules)
    needs = Board(as_gm, game).section("needs")
    assert ("Gus dies of the Gut shot" in needs, "would end too late" in needs) == (True, is_said)


def test_the_board_says_when_treatment_ends_too_late(as_gm, game):
    game.do("damage", {"chart": [7, 9]}, character="Gus", amount=17, chart="piercing")
    game.do("advance", unit="round", count=4, confirm=True)
    hold(game, "Gus#1", "Lena")
    assert "too late" not in Board(as_gm, game).html
    game.do("advance", unit="round", count=1)
    board = Board(as_gm, game)
    assert "Lena too late" in board.section("triage")
    assert "Gus dies in 9 rounds, and treatment would end too late." in board.section("needs")
    game.do("treat", wound="Gus#1", healer="Lena")
    needs = Board(as_gm, game).section("needs")
    assert all(words in needs for words in ("need danger", "will not finish in time", "Heal hit points"))
    game.do("heal", character="Gus", amount=5)
    needs = Board(as_gm, game).section("needs")
    assert all(words in needs for words in ("need warn", "unless the treatment works", "Heal hit points"))


def test_the_treatment_form_marks_a_healer_who_would_collapse(game, form):
    bleed(game, "Tor", 1)
    bleed(game, "Lena", 3)
    html = form(game, "treat", wound="Tor#1").html
    assert html.index("Gus: 55%") < html.index("Lena: too late")


def test_dying_by_the_gms_word_reaches_the_board_and_healing(as_gm, game):
    game.do("set_condition", character="Gus", condition="dying")
    needs = Board(as_gm, game).section("needs")
    assert "Gus is dying." in needs
    assert "Gus is dying" in as_gm.get(f"{game.campaign.get_absolute_url()}healing/").text
    survives = unescape(re.search(r'formaction="([^"]*)">Survives', needs)[1])
    as_gm.post(survives, {"tap": "on"}, headers=HTMX)
    assert not game.status("Gus").conditions


def test_a_confirmation_does_not_hold_for_other_values(game, form):
    bleed(game, "Gus", 2)
    bleed(game, "Tor", 1)
    warned = form(game, "advance").send(count="1", unit="minute")
    assert warning_of(warned) == "Gus dies in 9 rounds."
    assert warning_of(warned.send("go_ahead", count="2")) == "Gus dies in 9 rounds."
    again = warned.send("go_ahead", count="5")
    assert warning_of(again) == "Gus dies in 9 rounds. Tor dies in 4 minutes."
    assert again.send("go_ahead").is_done
    assert [character.name for character in game.state.party] == ["Lena"]


def test_a_confirmation_lasts_while_dice_are_asked_for(game, form):
    Campaign.objects.update(ask_for_dice=True)
    bleed(game, "Gus", 1)
    game.do("treat", wound="Gus#1", healer="Lena")
    asked = form(game, "advance").send(count="5", unit="minute").send("go_ahead")
    assert asked.send(need_0="20").is_done


@pytest.mark.parametrize("type", ["advance", "downtime"])
def test_one_round_through_a_dialog_asks_before_it_kills(game, form, type):
    bleed(game, "Gus", 18)
    assert "Gus dies in the very next round" in warning_of(form(game, type).send(count="1", unit="round"))
    assert not game["Gus"].dead


def test_next_round_kills_only_those_whom_it_names(as_gm, game):
    bleed(game, "Gus", 9)
    one, other = Board(as_gm, game), Board(as_gm, game)
    assert one.tap("next-round").is_done
    stale = other.tap("next-round")
    assert "most recently by the advance of 1 round" in stale.html
    assert "Gus dies" in warning_of(stale.send())
    board = Board(as_gm, game)
    assert board.button("next-round")[1] == "Next round: kills Gus"
    assert board.tap("next-round").is_done
    assert game["Gus"].dead


def test_next_round_says_when_a_last_roll_could_still_save(as_gm, game):
    game.do("set_numbers", character="Gus", hp=0)
    bleed(game, "Gus", 1)
    game.do("treat", wound="Gus#1", healer="Lena")
    game.do("advance", unit="round", count=9)
    assert Board(as_gm, game).button("next-round")[1] == "Next round: may kill Gus"


def test_a_fight_ended_in_two_tabs_tires_once(severity, form):
    severity.add("Ada")
    one, other = form(severity, "end_fight"), form(severity, "end_fight")
    assert one.send().is_done
    assert "most recently by the end of the fight" in other.send().html
    assert severity["Ada"].tracks["fatigue"] == 1


def test_a_care_warning_keeps_the_odds_and_goes_once_a_carer_is_typed(severity, form):
    severity.add("Ada")
    severity.do("injury", {"injury": 8, "duration": 3}, character="Ada", location="head")
    severity.do("injury", {"injury": 17, "duration": 2}, character="Ada", location="torso")
    warned = form(severity, "downtime").send(until="fit")
    assert warning_of(warned) == "Ada will not be fit without a carer."
    cared = {f"{severity['Ada'].id}-carer": "Wren"}
    severity.do("add_wound", character="Ada", severity="mortal")
    warned = form(severity, "downtime").send(until="fit", **cared)
    assert "carer" not in warning_of(warned)
    assert warned.response.context["form"].rows[0].odds


def test_the_api_takes_a_version_and_a_list(api, game):
    bleed(game, "Gus", 18)
    path, version = f"campaigns/{game.campaign.id}/actions", game.campaign.version
    round = {"type": "advance", "unit": "round", "count": 1}
    assert api.post(path, round | {"version": version - 1}).json()["code"] == "stale"
    assert api.post(path, round | {"confirm": [game["Tor"].id]}).json()["code"] == "confirm_needed"
    played = api.post(path, round | {"confirm": [game["Gus"].id], "version": version}).json()
    assert "Gus dies." in played["entry"]["text"]


def pass_time_as_a_hurried_gm(rng, game, form, boards):
    """Uses a button or a dialog, perhaps of a stale tab. Returns the warning that the last press accepted."""

    def some_values():
        return {"count": str(rng.randint(1, 3)), "unit": rng.choice(["round", "round", "minute", "day"])}

    board, way = (
        rng.choice(boards),
        rng.choice(["next-round"] * 3 + ["next-day", "skip", "advance", "downtime"]),
    )
    if way in ("advance", "downtime"):
        shown, answer = "", form(game, way).send(**some_values())
    elif board.button(way):
        shown, answer = board.button(way)[1], board.tap(way)
    else:
        return ""
    for _ in range(3):
        if answer.is_done:
            break
        # An edit that changes nothing leaves the warning true.
        typed = some_values() if way in ("advance", "downtime") and rng.random() < 0.4 else {}
        is_edited = any(answer.values[name] != [value] for name, value in typed.items())
        shown = "" if is_edited else warning_of(answer)
        answer = answer.send("go_ahead" if "go_ahead" in answer.buttons else None, **typed)
    return shown


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_no_party_member_dies_by_time_without_having_been_named(as_gm, charts, form, seed):
    Campaign.objects.update(seed=str(seed))
    rng, boards, deaths = random.Random(seed), [], 0
    while deaths < 8:
        for _ in range(3):
            action = any_action(rng, charts.current)
            with suppress(Refused):
                if not isinstance(action, TimeAction):
                    charts.play(action)
        if party := charts.current.party:
            bleed(charts, rng.choice(party).name, rng.randint(1, 20))
        for _ in range(3):
            boards, party = [*boards[-1:], Board(as_gm, charts)], charts.current.party
            shown = pass_time_as_a_hurried_gm(rng, charts, form, boards)
            after = charts.current.characters
            dead = [character.name for character in party if after[character.id].dead]
            assert [name for name in dead if name not in shown] == []
            deaths += len(dead)

"""Every action, through its own form."""

from dataclasses import replace

import pytest

from campaigns.models import Campaign
from journal.models import Entry
from rules.actions import ACTIONS
from rules.rulesets import builtin
from rules.state import Care
from rules.time import day_of
from tests.play.cases import CASES, CUT, MARA
from tests.play.forms import Form, tap


@pytest.fixture
def game(furnished_game):
    return furnished_game


def test_every_action_has_a_case():
    assert {*CASES, "injury", "change_ruleset"} == ACTIONS.keys()


def test_the_ruleset_is_changed_in_its_editor(as_gm, game):
    home = game.campaign.get_absolute_url()
    assert as_gm.get(f"{home}do/change_ruleset/").url == f"{home}ruleset/"


@pytest.mark.sweep
@pytest.mark.parametrize("type", CASES)
def test_an_action_is_played_from_its_form_and_its_fix_form_plays_it_the_same(as_gm, game, form, type):
    about, typed, told = CASES[type]
    sent = form(game, type, **about).send(**game.with_ids(typed))
    if type == "add_party":
        assert not sent.is_done
        sent = sent.send()
    assert sent.is_done, sent.errors
    assert told in sent.html

    state, entry = game.state, Entry.objects.latest("number")
    preview = Form.at(as_gm, f"/c/{game.campaign.id}/journal/{entry.key}/fix/").send()
    assert "Nothing is different now" in preview.html, preview.errors
    assert preview.send("accept").is_done
    assert game.state == state


@pytest.mark.parametrize(
    ("type", "about", "typed", "field", "why"),
    [
        ("add_character", {}, {"name": " ", "numbers_hp": "7"}, "name", "required"),
        ("add_character", {}, {"name": "x" * 101, "numbers_hp": "7"}, "name", "at most 100"),
        ("add_character", {}, {"name": "Kit"}, "numbers_hp", "needs hit points"),
        ("add_character", {}, {"name": "Kit", "numbers_hp": "10000"}, "numbers_hp", "9999"),
        ("add_party", {}, {"pasted": "Kit\t7\nRo\tlots"}, "pasted", "Line 2"),
        ("edit_character", MARA, {"name": ""}, "name", "required"),
        ("damage", MARA, {"amount": "lots"}, "amount", "whole number"),
        (
            "damage",
            MARA,
            {"amount": "999", "chart": "slashing", "roll_chart": "six"},
            "roll_chart",
            "each die",
        ),
        ("advance", {}, {"count": "999", "unit": "month"}, "count", "3,660 days"),
        ("downtime", {}, {"day": "someday"}, "day", "such as"),
        ("add_wound", MARA, {"name": "Burn", "healing": "soon"}, "healing", "such as 2d6 days"),
        ("add_wound", MARA, {"name": "Burn", "healing": "weekly"}, "dc", "needs a DC"),
        ("add_lasting", MARA, {"name": "Scar", "effects": "bleeding 1"}, "effects", "cannot be"),
        ("change_settings", {}, {"settings_days_per_month": "101"}, "settings_days_per_month", "100"),
        ("change_settings", {}, {"settings_wound_threshold": "number"}, "number", "Give the damage"),
    ],
)
def test_bad_input_is_answered_beside_its_field_and_kept(game, form, type, about, typed, field, why):
    version = game.campaign.version
    sent = form(game, type, **about).send(**typed)
    assert why in sent.errors[field][0]
    assert {name: sent.values[name][0].strip() for name in typed} == {n: v.strip() for n, v in typed.items()}
    game.campaign.refresh_from_db()
    assert game.campaign.version == version


@pytest.mark.sweep
@pytest.mark.parametrize("type", [*CASES, "injury"])
@pytest.mark.parametrize("junk", ["\0", "9" * 30, "[]"])
def test_no_field_of_any_form_can_be_made_to_crash(game, form, type, junk):
    if not ACTIONS[type].is_of_use(game.current):
        game.do("change_ruleset", text=builtin.ruleset("severity").text)
    blank = form(game, type)
    names = {*blank.response.context["form"].fields}
    assert blank.send(**dict.fromkeys(names, junk)).response.status_code == 200
    assert blank.client.get(blank.url, dict.fromkeys(names, junk)).status_code == 200


def test_the_melee_dice_give_the_location(severity, form):
    severity.add("Ada")
    hit = form(severity, "injury", character="Ada")
    refused = hit.send(
        roll_injury="8", melee_own="9", melee_opponent="1", melee_use="opponent", melee_margin="1"
    )
    assert "by 2 or more" in refused.errors["melee_own"][0]
    assert "Light wound to the head" in refused.send(melee_margin="2").html


def test_two_gms_editing_at_once_keep_each_others_changes(game, form):
    one, other = (form(game, "edit_wound", **CUT) for _ in range(2))
    one.send(name="Nick", due_day="20")
    other.send(dc="12")
    wound = game["Mara"].wounds[1]
    assert (wound.name, day_of(wound.due_at), wound.kind.dc) == ("Nick", 20, 12)

    downtime = form(game, "downtime")
    game.do("set_care", character="Mara", carer="Sato", skill=6)
    typed = {f"{game['Mara'].id}-bed_rest": "on", f"{game['Lena'].id}-rest": "none"}
    assert downtime.send(unit="round", **typed).send().is_done
    assert (game["Mara"].care.carer, game["Mara"].care.bed_rest) == ("Sato", True)
    assert form(game, "downtime").values[f"{game['Lena'].id}-rest"] == ["none"]


def test_a_mistake_in_a_patients_row_is_marked_there_and_the_rest_is_kept(game, form):
    mara = game["Mara"].id
    typed = {
        f"{mara}-carer": "Sato",
        f"{mara}-skill": "500",
        f"{mara}-bed_rest": "on",
        f"{mara}-rest": "none",
    }
    refused = form(game, "downtime").send(unit="round", **typed)
    assert list(refused.errors) == [f"{mara}-skill"]
    assert refused.send(**{f"{mara}-skill": "5"}).is_done
    assert (game["Mara"].care, game["Mara"].downtime_rest) == (
        Care(carer="Sato", skill=5, bed_rest=True),
        "none",
    )


def test_a_threshold_can_be_a_number(game, form):
    form(game, "change_settings").send(number="12")
    assert game.state.settings.wound_threshold == 12
    form(game, "change_settings").send(settings_wound_threshold="con", settings_fatigue=False)
    assert (game.state.settings.wound_threshold, game.state.settings.fatigue) == ("con", False)


def test_a_form_sent_twice_acts_once(game, form):
    hit = form(game, "damage", **MARA)
    before = game["Mara"].tracks["hp"]
    assert hit.send(amount="3").is_done
    assert "already been recorded" in hit.send(amount="3").html
    assert game["Mara"].tracks["hp"] == before - 3


def test_a_form_works_with_no_script(as_gm, game):
    url = f"/c/{game.campaign.id}/do/heal/?character={game['Mara'].id}"
    page = Form(as_gm, as_gm.get(url))
    assert (
        "Mara is healed for 3" in as_gm.post(url, page.values | {"amount": 3}, follow=True).content.decode()
    )


@pytest.mark.parametrize("button", ["go_ahead", "roll_the_rest"])
def test_a_one_tap_action_that_stops_to_ask_goes_on_with_its_defaults(as_gm, charts, button):
    charts.add("Gus", hp=5)
    if button == "go_ahead":
        charts.do("add_wound", character="Gus", severity="mortal")
    else:
        charts.do("add_wound", character="Gus", name="Bruise", dc=5)
        Campaign.objects.update(ask_for_dice=True)
    asked = tap(as_gm, charts, "advance/?unit=day&count=1")
    assert asked.response.context["form"].shows_only_question
    assert asked.send(button).is_done
    assert charts["Gus"].tracks["hp"] == 6


def test_a_refused_one_tap_edit_shows_the_rest_as_it_stands(as_gm, game):
    before = game["Mara"].wounds[1]
    refused = tap(as_gm, game, f"edit_wound/?wound={before.id}&name={'x' * 101}")
    assert refused.send(name="Nick").is_done
    assert game["Mara"].wounds[1] == replace(before, name="Nick", renamed=True)


def test_downtime_ends_the_care_of_whoever_is_then_fit(charts, form):
    charts.add("Gus", hp=5)
    charts.do("set_care", character="Gus", carer="Sato", bed_rest=True)
    assert "On bed rest, whatever you pick here: Gus." in form(charts, "advance").html
    assert "Gus needs no more care" in form(charts, "downtime").send().html
    assert not charts["Gus"].care.bed_rest


def test_foes_can_be_counted_in_front(charts, as_gm):
    Form.at(as_gm, f"/c/{charts.campaign.id}/do/add_character/?kind=foe").send(name="3 goblins 5hp")
    assert [(c.name, c.tracks["hp"]) for c in charts.state.roster] == [(f"goblins {n}", 5) for n in (1, 2, 3)]


def test_an_effects_box_says_what_was_understood(as_gm):
    html = as_gm.post("/effects/", {"until_treated": "bleeding 1\nbleedng 2"}).content.decode()
    assert html.index("bleeding 1") < html.index("Only reminds") < html.index("bleedng 2")


def test_the_report_of_a_hidden_wound_is_marked(game, form):
    secret = form(game, "add_wound", **MARA).send(name="Poison", hidden="on")
    plain = form(game, "heal", **MARA).send(amount="1")
    assert ["not to read aloud" in sent.html.partition("data-report")[2] for sent in (secret, plain)] == [
        True,
        False,
    ]


def test_two_gms_setting_care_keep_each_others_changes(game, form):
    one, other = (form(game, "set_care", **MARA) for _ in range(2))
    one.send(carer="Sato")
    other.send(bed_rest="on")
    assert (game["Mara"].care.carer, game["Mara"].care.bed_rest) == ("Sato", True)

"""Fixing an old entry, through its form."""

import pytest

from journal import fixes
from journal.models import Revision
from rules.actions import read_action
from rules.time import day_of
from tests.factories import CampaignFactory
from tests.games import StoredGame
from tests.play.forms import Form


@pytest.fixture
def fix(as_gm, charts):
    for name in ("Jax", "Lena"):
        charts.add(name)
    return lambda revision: Form.at(as_gm, f"/c/{charts.campaign.id}/journal/{revision.entry.key}/fix/")


def test_a_fix_can_change_the_target_or_a_die_and_the_journal_keeps_what_was_there(as_gm, charts, fix):
    form = fix(charts.do("damage", {"chart": [6, 9]}, character="Jax", amount=12, chart="slashing"))
    assert (form.values["amount"], form.values["roll_chart"]) == (["12"], ["6 9"])
    preview = form.send(character=charts["Lena"].id, roll_chart="1 9")
    assert "Lena: 4 hit points, not 10; has Shallow Cut; dies in 14 rounds." in preview.html
    assert "Lena takes 12 slashing" in preview.html
    edited = preview.send("accept", amount="14")
    assert not edited.is_done
    assert edited.send("accept").is_done
    journal = as_gm.get(f"/c/{charts.campaign.id}/journal/?about={charts['Jax'].id}").content.decode()
    assert "Fixed by gm" in journal
    assert "Jax takes 12 slashing" in journal


@pytest.mark.parametrize("was_previewed", [False, True])
def test_a_fix_keeps_another_tabs_fix_in_the_fields_that_it_did_not_touch(charts, fix, was_previewed):
    hit = charts.do("damage", {"chart": [6, 9]}, character="Jax", amount=12, chart="slashing")
    first, second = fix(hit), fix(hit)
    second = second.send(cause="Orc") if was_previewed else second
    assert first.send(amount="13", roll_chart="1 9", chart="piercing", hidden="on").send("accept").is_done
    stale = second.send("accept" if was_previewed else None, cause="Orc")
    assert "preview it again" in stale.html
    assert stale.send().send("accept").is_done
    revision = Revision.objects.get(entry=hit.entry, current=True)
    wanted = {"amount": 13, "chart": "piercing", "hidden": True, "cause": "Orc"}
    assert ({name: revision.action[name] for name in wanted}, revision.rolls[0]["faces"]) == (wanted, [1, 9])


def test_a_fix_says_where_it_would_replace_another_tabs(charts, fix):
    hit = charts.do("damage", character="Jax", amount=2)
    first, second = fix(hit), fix(hit)
    assert first.send(amount="3").send("accept").is_done
    stale = second.send(amount="4")
    assert (stale.values["amount"], stale.html.count("Another tab has just fixed this too")) == (["4"], 1)


def test_a_fix_keeps_a_table_that_its_form_does_not_offer(charts, fix):
    hit = charts.do("roll_table", {"injury": 8}, character="Jax", table="injury")
    assert "Nothing is different now" in fix(hit).send().html


def test_a_fix_asks_for_the_chart_of_a_later_hit(charts, fix):
    mistake = charts.do("damage", character="Jax", amount=1)
    later = charts.do("damage", character="Jax", amount=6).entry.key
    asked = fix(mistake).send(amount="5")
    assert "6 damage wounds Jax" in asked.errors[f"chart_for_{later}"][0]
    assert asked.send(**{f"chart_for_{later}": ""}).errors
    assert asked.send().send("accept").is_done
    assert len(charts["Jax"].wounds) == 1


def test_an_entry_can_be_struck_out_and_fixed_back(charts, fix):
    hit = charts.do("damage", character="Jax", amount=4)
    assert fix(hit).send("strike", amount="").send("accept").is_done
    assert (charts["Jax"].tracks["hp"], Revision.objects.get(entry=hit.entry, current=True).status) == (
        10,
        "struck",
    )
    assert fix(hit).send().send("accept").is_done
    assert charts["Jax"].tracks["hp"] == 6


def test_fixing_a_pasted_party_keeps_who_is_who(client, charts, fix):
    pasted = charts.do("add_party", sheets=[{"name": name, "max_hp": 9} for name in ("Typo", "Mara", "Gus")])
    charts.do("damage", character="Mara", amount=2)
    link = charts.link("Mara")
    for lines in ("Gus, 9\nMara, 9", "Marah, 9\nGus, 9"):
        assert fix(pasted).send(pasted=lines).send("accept").is_done
    assert [(c.name, c.tracks["hp"]) for c in charts.state.roster[2:]] == [("Marah", 7), ("Gus", 9)]
    assert b"Marah" in client.get(link).content


@pytest.mark.parametrize(
    ("healing", "typed", "day"), [("1d6+10 days", "5", 16), ("2d6 days", "5", 6), ("1d6+10 days", "=5", 6)]
)
def test_one_number_for_a_healing_time_is_a_face_only_if_there_is_one_die(
    charts, fix, form, healing, typed, day
):
    form(charts, "add_wound", character="Jax").send(name="Burn", healing=healing, roll_duration=typed)
    assert day_of(charts["Jax"].wounds[0].due_at) == day
    assert "Nothing is different now" in fix(Revision.objects.latest("pk")).send().html


def test_a_fix_gives_nobody_another_targets_dice(charts, fix):
    charts.add("Kit", max_hp=12)
    hit = charts.do("damage", {"chart": [9, 8]}, character="Kit", others=["Jax"], amount=10, chart="slashing")
    form = fix(hit)
    jax = charts["Jax"].id
    assert (form.values["roll_chart"], form.values[f"roll_chart_{jax}"]) == ([""], ["9 8"])
    form.send(amount="12", roll_chart="1 1").send("accept")
    assert [charts[name].wounds[0].name for name in ("Kit", "Jax")] == ["Shallow Cut", "Bleeding Wound"]


def test_a_changed_die_holds_when_a_hit_on_several_gets_another_target(charts, fix):
    charts.add("Kit")
    jax, lena, kit = (charts[name].id for name in ("Jax", "Lena", "Kit"))
    rolls = [{"character": name, "purpose": "chart", "faces": [6, 9]} for name in ("Jax", "Lena")]
    hit = charts.do("damage", character="Jax", others=["Lena"], amount=10, chart="slashing", rolls=rolls)
    fix(hit).send(character=kit, others=[lena], **{f"roll_chart_{jax}": "1 1"}).send("accept")
    assert [charts[name].wounds[0].name for name in ("Kit", "Lena")] == ["Shallow Cut", "Bleeding Wound"]


@pytest.mark.parametrize(("aid", "words"), [("pressure", "held"), ("treat", "being treated")])
def test_the_preview_names_another_healer(charts, fix, aid, words):
    charts.add("Kit")
    charts.do("damage", {"chart": [6, 9]}, character="Jax", amount=12, chart="slashing")
    given = charts.do(aid, {"pressure": 40}, wound="Jax#1", healer="Lena")
    assert f"Bleeding Wound is {words} by Kit, not Lena" in fix(given).send(healer=charts["Kit"].id).html


def test_a_death_comes_first_in_the_preview_and_is_shown_as_danger(charts, fix):
    html = fix(charts.do("damage", character="Jax", amount=1)).send(amount="30", no_wound="on").html
    death = html.index('<p class="notice danger" role="alert"><strong>Jax is now dead.')
    assert death < html.index("Jax: -20 hit points, not 9")


def test_the_preview_counts_new_rolls_and_calls_an_uncertain_death_uncertain(gm):
    game = StoredGame(CampaignFactory(owner=gm, system="fifth"))
    game.add("Gus", max_hp=20)
    hit = game.do("damage", character="Gus", amount=5, no_wound=True)
    harder = read_action(hit.action | {"amount": 20})
    assert "could die in 2 rounds" in fixes.preview(game.campaign, hit.entry, harder).changes[0]
    game.do("advance", unit="round", count=1)
    changes = fixes.preview(game.campaign, hit.entry, harder).changes
    assert changes[-1] == "Later entries need 1 more roll, which Woundbook makes."

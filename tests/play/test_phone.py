import re
from html import unescape

import pytest
from django.test import RequestFactory

from campaigns.models import Campaign
from journal import fixes, undo
from play.views.phone import stream
from tests.factories import CampaignFactory
from tests.games import StoredGame


def test_hidden_and_undone_entries_do_not_push_others_out_of_lately(client, charts):
    charts.add("Gus")
    charts.do("damage", character="Gus", amount=3)
    for _ in range(9):
        charts.do("add_lasting", character="Gus", name="Curse", hidden=True)
        charts.do("damage", character="Gus", amount=1)
        undo.undo(charts.campaign)
    assert "Gus takes 3 damage" in client.get(charts.link("Gus")).text


def test_lately_follows_a_fix_that_leaves_the_character_the_same(client, charts):
    charts.add("Gus")
    charts.do("heal", character="Gus", amount=3)
    link, entry = charts.link("Gus"), charts.campaign.entries.latest("number")
    assert "Gus is already at" in client.get(link).text
    fixes.apply_fix(charts.campaign, charts.campaign.owner, entry, None)
    assert "Gus is already at" not in client.get(link).text
    undo.undo(charts.campaign)
    assert "Gus is already at" in client.get(link).text


def test_the_party_summary_shows_who_is_bleeding_to_death_unless_the_wound_is_hidden(client, charts):
    Campaign.objects.update(players_see_party=True)
    for name in ("Mara", "Gus"):
        charts.add(name, max_hp=8)
    link = charts.link("Mara")
    charts.do("damage", {"chart": [7, 9]}, character="Gus", amount=17, chart="piercing")
    assert "dies in 5 rounds" in client.get(link).text
    charts.do("hide_wound", wound="Gus#1")
    assert "dies in" not in client.get(link).text


@pytest.mark.parametrize("query", ["", "?static=/static/older/"])
def test_a_page_of_another_release_is_sent_no_updates(charts, client, query):
    charts.add("Gus")
    assert client.get(f"{charts.link('Gus')}stream/{query}").status_code == 409


def test_streams_for_made_up_characters_are_one_viewer(charts, settings):
    charts.add("Gus")
    secret, viewers = charts.link("Gus").split("/")[2], set()
    for key in ("", "0123456789ab", "other", "\0"):
        scope = {}
        query = {"character": key, "static": settings.STATIC_URL}
        stream(RequestFactory().get("/", query, **{"asgi.scope": scope}), secret)
        viewers.add(scope["viewer"])
    assert len(viewers) == 1


def unfolded(client, game, name):
    """The text of a player's page that is in view before anything is tapped."""
    html = client.get(game.link(name)).text
    html = re.sub(r"</summary>.*?</details>", "", html, flags=re.DOTALL)
    return " ".join(unescape(re.sub("<[^>]*>", "", html.replace("</", " </"))).split())


@pytest.fixture
def ulf(gm):
    game = StoredGame(CampaignFactory(owner=gm, system="injuries"))
    game.add("Ulf")
    return game


LONG = "Falls prone after any dash, unless they succeed on a Dexterity saving throw against DC 10."


@pytest.mark.parametrize(
    "wound",
    [
        {"text": LONG},
        {"text": LONG, "until_healed": [{"kind": "note", "text": LONG}]},
        {"text": f"The knee clicks. {LONG}", "until_healed": [{"kind": "note", "text": LONG}]},
    ],
)
def test_a_hindrance_in_words_is_said_once_and_above_the_wounds(client, ulf, wound):
    ulf.do("add_wound", character="Ulf", name="Limp", **wound)
    page = unfolded(client, ulf, "Ulf")
    assert page.count(LONG) == 1
    assert page.index("In effect now") < page.index(LONG) < page.index("Wounds")
    assert ("The knee clicks." in page) == ("clicks" in wound["text"])


def test_a_deadline_comes_first_and_is_said_once(client, ulf):
    rules = ["after 4 hours, if untreated: die", "on surgery: treat"]
    ulf.do("add_wound", character="Ulf", name="Gash", rules=rules)
    page = unfolded(client, ulf, "Ulf")
    assert "Dies in 4 hours Gash. Fatal unless treated. What helps: surgery." in page
    assert page.count("in 4 hours") == 1
    ulf.do("advance", unit="hour", count=1)
    assert "Dies in 3 hours" in unfolded(client, ulf, "Ulf")
    ulf.do("set_condition", character="Ulf", condition="dead", confirm=True)
    assert "Died on day 1 Wounds Gash" in unfolded(client, ulf, "Ulf")


def test_a_wound_that_will_worsen_is_counted_down(client, ulf):
    ulf.do("add_wound", character="Ulf", name="Bite", rules=["after 3 hours: check Grit; fail: die"])
    assert "Bite. Grit check in 3 hours: a fail kills." in unfolded(client, ulf, "Ulf")
    ulf.do("advance", unit="hour", count=1)
    assert "Bite. Grit check in 2 hours: a fail kills." in unfolded(client, ulf, "Ulf")


def test_the_figure_appears_only_with_something_on_it(client, ulf):
    link = ulf.link("Ulf")
    assert ("Unhurt" in client.get(link).text, "<figure" in client.get(link).text) == (True, False)
    ulf.do("add_wound", character="Ulf", name="Ague")
    assert ("Unhurt" in client.get(link).text, "<figure" in client.get(link).text) == (False, False)
    ulf.do("add_wound", character="Ulf", name="Cut", location="left_arm")
    assert "<figure" in client.get(link).text


def test_a_death_by_way_of_a_track_names_its_cause_and_what_helps(client, charts):
    charts.add("Gus")
    charts.do(
        "add_wound", character="Gus", name="Leech", rules=["every round: lower hp by 5", "on salt: heal"]
    )
    assert "Leech. Lowers hp by 5 next round, and then every round. What helps: salt." in unfolded(
        client, charts, "Gus"
    )


def test_the_gms_shared_notes_and_the_recaps_are_on_the_page(client, ulf):
    ulf.do("note", text="The ferry leaves at dawn.", shared=True)
    ulf.do("note", text="The ferryman is a spy.")
    page = unfolded(client, ulf, "Ulf")
    assert ("leaves at dawn" in page, "spy" in page, "Game night recaps" in page) == (True, False, True)


def test_a_track_explains_its_levels(client, charts):
    charts.add("Gus")
    assert "At 0: disabled." in client.get(charts.link("Gus")).text
    assert "disabled" not in unfolded(client, charts, "Gus")

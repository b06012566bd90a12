import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign
from journal import store
from play import screens
from play.campaign_view import CampaignView
from play.cards import cards_for_gm
from play.needs_you import notices
from play.triage import Triage
from rules import memo
from tests.play.forms import HTMX
from transfer.download import download


def text(client, path, **query):
    response = client.get(path, query)
    assert response.status_code == 200
    return response.content.decode()


def queries(request):
    store.cached_states.clear()
    screens.render.cache_clear()
    memo.last_results.clear()
    with CaptureQueriesContext(connection) as made:
        assert request().status_code == 200
    return len(made)


def test_twice_the_party_and_the_story_take_the_same_queries(as_gm, api, charts):
    home, counts = charts.campaign.get_absolute_url(), []
    for batch in "AB":
        for name in (f"{batch}{n}" for n in range(4)):
            charts.add(name)
            charts.do("damage", {"chart": [1, 1]}, character=name, amount=10, chart="slashing")
            charts.do("add_lasting", character=name, name="Scar")
        link, first = charts.link("A0"), charts["A0"].id
        pages = [
            home + path
            for path in ("", "journal/", f"characters/{first}/", "sheet/", "do/downtime/", "players/")
        ]
        tap = f"{home}do/advance/?unit=round&count=1"
        counts.append(
            [
                *(queries(lambda page=page: as_gm.get(page)) for page in (*pages, link)),
                queries(lambda tap=tap: as_gm.post(tap, {"tap": "on"}, headers=HTMX)),
                queries(
                    lambda: api.post(
                        f"campaigns/{charts.campaign.id}/actions",
                        {"type": "advance", "unit": "round", "count": 1},
                    )
                ),
            ]
        )
    assert counts[0] == counts[1]


def test_needs_you_lists_what_cannot_wait(severity):
    for name, check in ("Ada", 20), ("Bryn", 12), ("Cy", 17):
        severity.add(name)
        severity.do("injury", {"injury": check, "duration": 9}, character=name, location="head")
    severity.do("set_care", character="Bryn", carer="Wren")
    severity.do("advance", unit="day", count=7, confirm=True)
    severity.do("set_care", character="Bryn")
    severity.do("fatigue", characters=["Bryn"], amount=5)
    campaign_view = CampaignView(severity.campaign)
    cards = cards_for_gm(campaign_view.state, campaign_view.dates)
    assert [need.text for need in notices(cards, Triage(cards))] == [
        "Ada is dying: Mortal wound to the head.",
        "Bryn has no carer. Care lapses in 7 nights.",
        "Cy’s Heavy wound to the head does not mend without a carer.",
        "Bryn would faint at the end of a fight.",
    ]


def test_the_journal_pages_and_filters_by_character(as_gm, charts):
    for name in ("Mara", "Gus"):
        charts.add(name, max_hp=999)
    for amount in range(1, 33):
        charts.do("damage", character="Mara", amount=amount)
    charts.do("damage", character="Gus", amount=77)
    path, mara = f"/c/{charts.campaign.id}/journal/", charts["Mara"].id
    newest = text(as_gm, path, about=mara)
    assert ("takes 32 " in newest, "takes 2 " in newest, "takes 77" in newest) == (True, False, False)
    older = text(as_gm, path, about=mara, before=5)
    assert 'before=5"' in newest
    assert ("takes 2 " in older, "Mara joins" in older, "Older" in older) == (True, True, False)


def test_a_characters_page_has_sources_history_and_notes_even_once_retired(as_gm, severity):
    severity.add("Ada", gm_notes="Owes the duke")
    severity.do(
        "injury", {"injury": 12, "duration": 2}, character="Ada", location="left_leg", name="Broken ankle"
    )
    severity.do("advance", unit="week", count=2)
    severity.do("retire", characters=["Ada"])
    page = text(as_gm, f"/c/{severity.campaign.id}/characters/{severity['Ada'].id}/")
    for words in ("-1 from Broken ankle", "from day 1 to day 15", "Owes the duke", "Bring back into play"):
        assert words in page
    assert "Ada" in text(as_gm, f"/c/{severity.campaign.id}/retired/")


def test_a_long_history_and_the_retired_come_a_page_at_a_time(as_gm, charts):
    charts.add("Gus")
    charts.add("Rat", kind="foe", count=13)
    charts.do("retire", characters=[f"Rat {n}" for n in range(1, 14)])
    for n in range(13):
        charts.do("add_wound", character="Gus", name=f"Cut {n}.", healing={"by": "time", "dice": "1"})
        charts.do("advance", unit="day", count=1)
    home = charts.campaign.get_absolute_url()
    pages = [text(as_gm, f"{home}characters/{charts['Gus'].id}/", page=page) for page in (0, 1)]
    assert [("Cut 12." in p, "Cut 0." in p, "Earlier ones" in p) for p in pages] == [
        (True, False, True),
        (False, True, False),
    ]
    assert "?after=12" in text(as_gm, f"{home}retired/")
    assert "Rat 1<" in text(as_gm, f"{home}retired/", after=12)


def test_players_see_the_rest_of_the_party_only_if_the_campaign_says_so(client, charts):
    for name, kind in ("Mara", "party"), ("Gus", "party"), ("Ogre", "foe"):
        charts.add(name, kind=kind)
    link = charts.link("Mara")
    assert "Gus" not in text(client, link) + text(client, f"{link}{charts['Gus'].id}/")
    Campaign.objects.update(players_see_party=True)
    assert ("Gus" in text(client, link), "Ogre" in text(client, link)) == (True, False)


def test_hiding_a_wound_later_takes_it_out_of_what_has_changed_too(client, charts):
    charts.add("Gus")
    link = charts.link("Gus")
    charts.do("damage", {"chart": [4, 4]}, character="Gus", amount=10, chart="slashing")
    charts.do("advance", unit="round", count=1)
    assert "bleeds 1 hit point from the Leg Wound" in text(client, link)
    charts.do("hide_wound", wound="Gus#1")
    page = text(client, link).lower()
    assert "gus takes 5 damage" in page
    assert not [word for word in ("leg wound", "bleed", "dies", "movement") if word in page]


def test_a_character_who_turns_foe_leaves_their_players_phone(client, charts):
    charts.add("Gus")
    link = charts.link("Gus")
    charts.do("edit_character", character="Gus", kind="foe")
    assert "Gus" not in text(client, link)


def test_the_rules_page_marks_the_rulings_and_credits_both_posts(client, db):
    page = text(client, "/rules/")
    assert all(words in page for words in ("(R)", "d4hpmagic-user.blogspot.com", "samhaine.wordpress.com"))


def test_a_note_that_grows_past_its_limit_when_placed_can_still_be_loaded(charts):
    charts.add("Gus")
    note = {"kind": "note", "text": "x" * 9_990 + " {place}"}
    charts.do("add_wound", character="Gus", name="Cut", location="left shoulder", until_healed=[note])
    assert len(charts["Gus"].wounds[0].effects[0].text) == 10_000


def test_a_wound_that_was_reworded_while_hidden_shows_only_as_it_is_now(client, severity):
    severity.add("Ada")
    severity.do("add_lasting", character="Ada", name="Scar", grade="susceptible", location="head")
    severity.do("injury", {"injury": 8}, character="Ada", location="head", name="Werewolf bite")
    severity.do("hide_wound", wound="Ada#1")
    link = severity.link("Ada")
    assert "hurt there before" not in text(client, link)
    severity.do("edit_wound", wound="Ada#1", name="Dog bite")
    severity.do("hide_wound", wound="Ada#1", hidden=False)
    assert ("Werewolf" in text(client, link), "is wounded: Dog bite" in text(client, link)) == (False, True)


def test_a_healed_hidden_wound_is_still_not_for_reading_aloud_or_for_the_party_sheet(as_gm, charts):
    charts.add("Gus")
    home, hurt = charts.campaign.get_absolute_url(), {"by": "time", "dice": "1"}
    charts.do("add_wound", character="Gus", name="Poison", healing=hurt, hidden=True)
    assert "Poison" not in text(as_gm, f"{home}sheet/")
    charts.do("advance", unit="day", count=1)
    assert text(as_gm, f"{home}journal/").count("not to read aloud") == 2


def test_a_phone_dates_downtime_by_its_span_and_tells_of_every_recovery_in_it(client, severity):
    severity.add("Ada")
    severity.do("injury", {"injury": 8, "duration": 3}, character="Ada", name="Sprain")
    severity.do("advance", unit="day", count=300)
    page = text(client, severity.link("Ada"))
    assert ("Day 1 to day 301" in page, "recovers on day 4 from the Sprain" in page) == (True, True)


def add_lasting(game, numbers, **fields):
    for n in numbers:
        effects = [
            {"kind": "modifier", "name": "all_actions", "amount": -1},
            {"kind": "note", "text": f"Note {n}."},
        ]
        game.do("add_lasting", character="Ada", name=f"Scar {n}.", effects=effects, **fields)


def scars_on(page):
    return {int(n) for n in re.findall(r"(?:Scar|Note) (\d+)\.", page)}


def test_pages_show_the_latest_lasting_effects_and_total_all_of_them(as_gm, severity):
    severity.add("Ada")
    severity.do("add_wound", character="Ada", name="Cut", severity="light", until_healed=[])
    add_lasting(severity, range(30))
    home = severity.campaign.get_absolute_url()
    own = f"{home}characters/{severity['Ada'].id}/"
    board, character, party_sheet, phone = (
        text(as_gm, path) for path in (home, own, f"{home}sheet/", severity.link("Ada"))
    )
    for page in board, character, party_sheet, phone:
        assert scars_on(page) == set(range(6, 30))
        assert re.search("<summary>(<b[^>]*>)?[^<]*-30", page.replace("−", "-"))
        assert "-6 from earlier lasting effects" in page
        assert "6 more notes" in page
    assert "And 6 earlier lasting effects" in phone
    assert "And 6 earlier lasting effects" in party_sheet
    assert "lasting=1#lasting" in character
    for number in 1, 99:
        earlier = text(as_gm, own, lasting=number)
        assert re.findall(r"<h3>Scar (\d+)", earlier) == list("012345")
        assert "Later lasting effects" in earlier
        assert "lasting=2#" not in earlier


def test_hidden_lasting_effects_move_nothing_off_a_players_page(as_gm, severity):
    severity.add("Ada")
    add_lasting(severity, range(25))
    paths = severity.link("Ada"), f"{severity.campaign.get_absolute_url()}sheet/"

    def pages():
        return [re.search("<main.*</main>", text(as_gm, path), re.DOTALL)[0] for path in paths]

    before = pages()
    add_lasting(severity, range(25, 28), hidden=True)
    assert pages() == before
    assert all("And 1 earlier lasting effect," in page for page in before)


@pytest.mark.parametrize(
    ("type", "fields"),
    [("heal_wound", {"wound": "Bob#1", "leaves": "nothing"}), ("retire", {"characters": ["Bob"]})],
)
def test_the_entry_of_a_wound_that_was_hidden_later_stays_marked_once_it_is_off_the_board(
    as_gm, charts, type, fields
):
    charts.add("Bob")
    charts.do("add_wound", character="Bob", name="Bite")
    charts.do("hide_wound", wound="Bob#1")
    charts.do(type, **fields)
    page = as_gm.get(f"{charts.campaign.get_absolute_url()}journal/").text.lower()
    log = json.loads(download(charts.campaign.pk))["log"]
    assert [entry.get("secret") for entry in log if "is wounded: Bite" in entry["text"]] == [True]
    assert page.count("not to read aloud") == sum(entry.get("secret", False) for entry in log)


def test_revealing_a_wound_that_stops_someone_may_be_read_aloud(as_gm, severity):
    severity.add("Gus")
    faint = [{"kind": "fatigue", "amount": 6}]
    severity.do("add_wound", character="Gus", name="Fever", until_healed=faint, hidden=True)
    severity.do("hide_wound", wound="Gus#1", hidden=False)
    page = text(as_gm, f"{severity.campaign.get_absolute_url()}journal/")
    [reveal] = (entry for entry in page.split('<li class="entry') if "The GM reveals" in entry)
    assert ("no longer unconscious" in reveal, "not to read aloud" in reveal) == (True, False)

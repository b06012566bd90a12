from django.test import RequestFactory

from campaigns.models import Campaign
from journal import undo
from play.views.phone import stream


def test_hidden_and_undone_entries_do_not_push_others_out_of_lately(client, charts):
    charts.add("Gus")
    charts.do("damage", character="Gus", amount=3)
    for _ in range(9):
        charts.do("add_lasting", character="Gus", name="Curse", hidden=True)
        charts.do("damage", character="Gus", amount=1)
        undo.undo(charts.campaign)
    assert "Gus takes 3 damage" in client.get(charts.link("Gus")).text


def test_the_party_summary_shows_who_is_bleeding_to_death_unless_the_wound_is_hidden(client, charts):
    Campaign.objects.update(players_see_party=True)
    for name in ("Mara", "Gus"):
        charts.add(name, max_hp=8)
    link = charts.link("Mara")
    charts.do("damage", {"chart": [7, 9]}, character="Gus", amount=17, chart="piercing")
    assert "dies in 5 rounds" in client.get(link).text
    charts.do("hide_wound", wound="Gus#1")
    assert "dies in" not in client.get(link).text


def test_streams_for_made_up_characters_are_one_viewer(charts):
    charts.add("Gus")
    secret, viewers = charts.link("Gus").split("/")[2], set()
    for key in ("", "0123456789ab", "other", "\0"):
        scope = {}
        stream(RequestFactory().get("/", {"character": key}, **{"asgi.scope": scope}), secret)
        viewers.add(scope["viewer"])
    assert len(viewers) == 1

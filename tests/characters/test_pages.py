import pytest

from characters import players
from characters.models import Player
from tests.play.forms import HTMX, Form


def test_the_share_page_says_how_far_the_link_reaches(as_gm, charts, settings):
    charts.add("Gus")
    made = {"name": "Pat", "characters": charts["Gus"].id, "key": "once"}
    for _ in range(2):
        page = as_gm.post(f"/c/{charts.campaign.id}/players/", made, follow=True)
    player = Player.objects.get()
    assert b"--lan" in page.content
    settings.LAN_URL = "http://192.168.1.20:8000"
    page = as_gm.get(page.request["PATH_INFO"])
    assert (page.context["link"], page.context["reach"]) == (
        f"{settings.LAN_URL}/p/{player.secret}/",
        "table",
    )
    settings.PUBLIC_URL = "https://wounds.example.org"
    assert as_gm.get(page.request["PATH_INFO"]).context["link"].startswith("https://wounds.example.org/p/")


def test_a_player_needs_a_character(as_gm, charts):
    charts.add("Gus")
    page = as_gm.post(f"/c/{charts.campaign.id}/players/", {"name": "Pat"})
    assert page.context["form"].errors == {"characters": ["Pick at least one character."]}


def test_two_gms_do_not_overwrite_each_others_notes(as_gm, charts):
    charts.add("Gus")
    url = f"/c/{charts.campaign.id}/characters/{charts['Gus'].id}/"
    was = as_gm.get(url).context["notes_form"].initial["was"]
    first, second = (
        Form(as_gm, as_gm.post(f"{url}notes/", {"gm_notes": notes, "was": was}, headers=HTMX))
        for notes in ("A spy", "A prince")
    )
    assert "Saved." in first.html
    assert ("A spy" in second.html, second.values["gm_notes"]) == (True, ["A prince"])
    assert charts.campaign.characters.get().gm_notes == "A spy"
    second.send()
    assert charts.campaign.characters.get().gm_notes == "A prince"


@pytest.mark.parametrize("stop", [players.replace_link, players.withdraw])
def test_editing_a_player_does_not_bring_back_a_link_that_was_just_stopped(client, charts, stop):
    charts.add("Gus")
    link, loaded = charts.link("Gus"), Player.objects.get()
    stop(Player.objects.get())
    players.edit_player(loaded, "Pat", [charts["Gus"].id])
    assert client.get(link).status_code == 404

import pytest

from characters import players
from characters.models import Player
from journal import undo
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
    players.edit_player(loaded, "Pat", [charts["Gus"].id], "watch")
    assert client.get(link).status_code == 404


def test_a_player_past_the_limit_is_refused_in_the_form_and_the_api(as_gm, api, charts, monkeypatch):
    monkeypatch.setattr(players, "MAX_PLAYERS", 1)
    charts.add("Gus")
    charts.link("Gus")
    another = {"name": "Sam", "characters": [charts["Gus"].id]}
    page = as_gm.post(f"/c/{charts.campaign.id}/players/", another).text
    assert ("at most 1 players" in page, 'value="Sam"' in page) == (True, True)
    assert api.post(f"campaigns/{charts.campaign.id}/players", another).status_code == 422
    assert Player.objects.count() == 1


def test_a_line_break_in_the_notes_counts_as_one_character(as_gm, charts):
    charts.add("Gus")
    url = f"/c/{charts.campaign.id}/characters/{charts['Gus'].id}/"
    was = as_gm.get(url).context["notes_form"].initial["was"]
    as_gm.post(f"{url}notes/", {"gm_notes": "a\r\n" * 5_000, "was": was})
    assert len(charts.campaign.characters.get().gm_notes) == 9_999


def test_a_pasted_name_that_is_already_on_the_board_or_in_the_paste_is_pointed_out(as_gm, charts):
    charts.add("Gus")
    form = Form.at(as_gm, f"/c/{charts.campaign.id}/do/add_party/")
    assert "would be called gus, Bo." in form.send(pasted="gus, 8\nBo, 9\nAda, 7\nBo, 5").html


@pytest.mark.parametrize(
    ("kind", "typed", "names"),
    [
        ("party", "Droid X9", ["Droid X9"]),
        ("party", "Droid x9", ["Droid x9"]),
        ("foe", "Droid X9", ["Droid X9"]),
        ("foe", "Droid X9 x2 5HP", ["Droid X9 1", "Droid X9 2"]),
    ],
)
def test_only_a_small_x_after_a_foes_name_makes_several(as_gm, charts, kind, typed, names):
    Form.at(as_gm, f"/c/{charts.campaign.id}/do/add_character/?kind={kind}").send(name=typed, numbers_hp=5)
    assert [character.name for character in charts.state.roster] == names


def test_editing_a_player_keeps_a_character_whose_adding_is_undone(as_gm, charts):
    for name in "Ann", "Mira":
        charts.add(name)
    charts.link("Ann", "Mira")
    player = charts.campaign.players.get()
    undo.undo(charts.campaign)
    sent = {"name": "Patty", "characters": [charts.id_of("Ann")]}
    as_gm.post(f"{charts.campaign.get_absolute_url()}players/{player.id}/", sent)
    undo.redo(charts.campaign)
    assert (charts.campaign.players.get().name, player.characters.count()) == ("Patty", 2)

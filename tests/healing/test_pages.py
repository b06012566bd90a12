import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from calendars.models import CampaignCalendar
from campaigns import notifications
from tests.calendars.test_files import simple
from tests.conftest import Api
from tests.factories import UserFactory


@pytest.fixture
def game(severity):
    severity.add("Mara")
    severity.do("injury", {"injury": 12, "duration": 5}, character="Mara", location="left_leg")
    severity.do("set_care", character="Mara", carer="Dr Sato", skill=2)
    return severity


def url(game, name):
    return reverse(name, args=[game.campaign.id, *([game["Mara"].id] if name == "compare_care" else [])])


def prognosis(api, game, character):
    return api.get(f"campaigns/{game.campaign.id}/characters/{character}/prognosis")


def accept(client, game, previewed, today=None, number=0):
    fields = previewed.context["offers"][number][1].initial
    return client.post(url(game, "calendar"), fields | {"step": "use", "today": today or fields["today"]})


@pytest.mark.parametrize("name", ["timeline", "calendar", "compare_care"])
@pytest.mark.parametrize(
    ("who", "status"), [("owner", 200), ("co-GM", 200), ("stranger", 404), ("admin", 404), ("anonymous", 302)]
)
def test_who_may_look(client, game, gm, name, who, status):
    user = gm if who == "owner" else UserFactory(admin=who == "admin")
    if who == "co-GM":
        game.campaign.gms.add(user)
    if who != "anonymous":
        client.force_login(user)
    assert client.get(url(game, name)).status_code == status
    if name == "calendar":
        assert client.post(url(game, name), {"step": "gregorian"}).status_code == status


def test_the_prognosis_of_a_timed_wound(api, game):
    wound = {"id": game["Mara"].wounds[0].id, "due_day": 36, "leaves": {"nothing": 0.55, "light": 0.45}}
    assert prognosis(api, game, game["Mara"].id).json() == {
        "expected_weeks": None,
        "wounds": [wound],
        "outlook": {
            wound["id"]: [
                "Heals in 5 weeks, on day 36",
                "45% to leave a light lasting effect",
                "Care check at +2",
            ]
        },
        "coming": [],
    }
    assert prognosis(api, game, "nobody").json()["code"] == "not_found"
    assert prognosis(Api(UserFactory()), game, game["Mara"].id).status_code == 404


def test_the_prognosis_takes_wounds_as_treated_and_constitution_as_restored(api, charts):
    charts.add("Gus", con=20)
    sapped = [{"kind": "modifier", "name": "fort", "amount": -4}]
    charts.do("add_wound", character="Gus", name="Cut", dc=16, healing={"by": "weekly"}, until_treated=sapped)
    charts.do("set_numbers", character="Gus", con_damage=18)
    found = prognosis(api, charts, charts["Gus"].id).json()
    assert (found["expected_weeks"], found["wounds"]) == (4, [])


def test_care_is_compared_as_it_is_typed(as_gm, game):
    plan = {"prefix": "a-", "a-carer": "<Ada>", "a-skill": "2", "a-bed_rest": "on", "skill": "9"}
    assert "from 45% to 20%</p>" in as_gm.get(url(game, "compare_care"), plan).text
    game.do("set_care", character="Mara")
    assert "with &lt;Ada&gt; and bed rest" in as_gm.get(url(game, "compare_care"), plan).text
    assert "Carer’s skill: " in as_gm.get(url(game, "compare_care"), {"skill": "1000"}).text
    assert as_gm.get(reverse("compare_care", args=[game.campaign.id, "nobody"])).status_code == 404


def test_the_party_page_says_when_and_offers_the_whole_history(as_gm, game):
    page = as_gm.get(url(game, "timeline")).text
    assert "The party is fit in 5 weeks" in page
    assert f"set_care/?character={game['Mara'].id}&amp;back=healing" in page
    assert "downtime/?back=healing" in page
    game.do("advance", unit="week", count=12)
    recent, whole = (as_gm.get(url(game, "timeline"), query).text for query in ({}, {"history": "all"}))
    assert "Everyone is fit" in recent
    assert "Healed on day 36" not in recent
    assert "Healed on day 36" in whole


def test_the_party_page_says_who_is_dying_even_in_a_foes_hands(as_gm, charts):
    charts.add("Gus")
    charts.add("Thug", kind="foe")
    charts.do("damage", {"chart": [9, 9]}, character="Gus", amount=10, chart="slashing")
    charts.do("damage", {"chart": [9, 9]}, character="Gus", amount=6, chart="slashing")
    charts.do("pressure", {"pressure": 30}, healer="Thug", wound="Gus#1")
    assert charts["Gus"].wounds[0].pressure
    for query in {}, {"history": "all"}:
        page = as_gm.get(url(charts, "timeline"), query).text
        assert ("Gus is dying" in page, "The party is" in page, "Thug" in page) == (True, False, False)


def test_a_larger_party_costs_no_more_queries(as_gm, game):
    def queries():
        page = url(game, "timeline")
        with CaptureQueriesContext(connection) as made:
            as_gm.get(page)
        return len(made)

    few = queries()
    for name in "ABC":
        game.add(name)
        game.do("injury", {"injury": 17}, character=name)
    assert queries() <= few


def test_a_calendar_is_previewed_then_renames_days_and_moves_nothing(
    as_gm, api, game, monkeypatch, django_capture_on_commit_callbacks
):
    game.do("advance", unit="day", count=4)
    before, heard = game.state, []
    monkeypatch.setattr(notifications, "listeners", [heard.append])
    months = "Frost 20\nYule 1 festival\nThaw 28/29"
    previewed = as_gm.post(url(game, "calendar"), {"step": "months", "months": months})
    assert "A year has 49 days, or 50 in 1 year of every 4." in previewed.text
    assert not CampaignCalendar.objects.exists()

    with django_capture_on_commit_callbacks(execute=True):
        accept(as_gm, game, previewed, "10 Frost 376")
    assert heard == [game.campaign.id]
    assert game.state == before
    assert api.get(f"campaigns/{game.campaign.id}").json()["date"] == "10 Frost 376"
    assert "on 20 Thaw" in as_gm.get(url(game, "timeline")).text
    assert months in as_gm.get(url(game, "calendar")).text

    asked = as_gm.post(url(game, "calendar"), {"step": "numbers", "deleting": "another calendar"})
    assert "deletes this calendar" in asked.text
    assert api.get(f"campaigns/{game.campaign.id}").json()["date"] == "10 Frost 376"
    assert "replaces the months" in as_gm.post(url(game, "calendar"), {"step": "gregorian"}).text
    as_gm.post(url(game, "calendar"), {"step": "numbers", "deleting": asked.context["deleting"]})
    assert api.get(f"campaigns/{game.campaign.id}").json()["date"] == "Day 5"


def test_a_file_shows_its_warnings_and_each_calendar_with_its_own_date(as_gm, game):
    export = json.dumps({"calendars": [simple(name="Old"), {"months": []}, simple(name="New")]}).encode()
    previewed = as_gm.post(
        url(game, "calendar"), {"step": "file", "file": SimpleUploadedFile("a.json", export)}
    )
    assert "Calendar 2 of the file is left out" in previewed.text
    accept(as_gm, game, previewed, number=1)
    assert CampaignCalendar.objects.get().name == "New"
    assert "1 Dégel 12 AR, which is day 1" in as_gm.get(url(game, "calendar")).text


def test_bad_input_is_explained_and_kept(as_gm, game):
    page = url(game, "calendar")
    typed = as_gm.post(page, {"step": "months", "months": "Frost 5000"})
    assert typed.context["months_form"].errors
    assert "Frost 5000" in typed.text
    assert (
        "not valid JSON"
        in as_gm.post(page, {"step": "file", "file": SimpleUploadedFile("a.json", b"{x")}).text
    )
    assert "did not arrive whole" in as_gm.post(page, {"step": "use", "calendar": "{", "today": "1"}).text
    dated = accept(as_gm, game, as_gm.post(page, {"step": "gregorian"}), "29 February 1923")
    assert "not a leap year" in dated.text
    assert 'value="29 February 1923"' in dated.text
    assert not CampaignCalendar.objects.exists()

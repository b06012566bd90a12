from django.test import Client

from campaigns.models import Campaign
from journal import fixes
from tests.factories import UserFactory


def test_a_campaign_is_started_once_and_needs_a_name(as_gm):
    assert "name" in as_gm.post("/", {"name": "a\tb", "system": "charts"}).context["form"].errors
    for _ in range(2):
        started = as_gm.post("/", {"name": "Mill", "system": "charts", "key": "once"})
    assert started.url == Campaign.objects.get().get_absolute_url()


def test_a_co_gm_joins_by_link_and_can_be_removed(as_gm, charts):
    home, other, guest = charts.campaign.get_absolute_url(), UserFactory(), Client()
    link = as_gm.post(f"{home}gms/invite/").context["link"]
    assert guest.get(link).url.startswith("/log-in/")
    guest.force_login(other)
    assert (guest.get(link).status_code, guest.get(home).status_code) == (200, 404)
    guest.post(link)
    assert (guest.get(link).status_code, guest.get(home).status_code) == (404, 200)
    as_gm.post(f"{home}gms/{other.pk}/remove/")
    assert guest.get(home).status_code == 404
    assert as_gm.post(f"{home}gms/{charts.campaign.owner_id}/remove/").status_code == 404


def test_saving_the_settings_changes_only_what_the_gm_changed(as_gm, charts):
    charts.do("advance", unit="day", count=1)
    # The page was opened while players still saw the party.
    was = {"initial-name": "The Salt Road", "initial-players_see_party": "True", "players_see_party": "on"}
    as_gm.post(f"/c/{charts.campaign.id}/settings/", {"name": "Mill", "ask_for_dice": "on", **was})
    assert not Campaign.objects.get().players_see_party
    assert Campaign.objects.values_list("name", "ask_for_dice", "version").get() == ("Mill", True, 1)


def test_a_campaign_can_be_archived_and_brought_back(as_gm, charts):
    for answer, archived in ("yes", True), ("no", False):
        as_gm.post(f"/c/{charts.campaign.id}/archive/", {"archived": answer})
        assert Campaign.objects.get().archived == archived


def test_deleting_asks_for_the_name_and_takes_everything(as_gm, gm, charts):
    added = charts.add("Gus")
    charts.do("damage", character="Gus", amount=10, chart="slashing")
    link = charts.link("Gus")
    fixes.apply_fix(charts.campaign, gm, added.entry, charts.action("add_character", name="Gus", max_hp=9))
    url = f"/c/{charts.campaign.id}/delete/"
    assert as_gm.post(url, {"name": "salt road"}).context["delete_form"].errors
    as_gm.post(url, {"name": "The Salt Road"})
    assert (Campaign.objects.exists(), as_gm.get(link).status_code) == (False, 404)

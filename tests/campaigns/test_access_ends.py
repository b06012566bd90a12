"""Links, tokens and log-ins stop working when they should."""

from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client

from campaigns.models import Invitation, Token, User
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db
NEW = "another long walk"
RESET = {"new_password1": NEW, "new_password2": NEW}


def logged_in(user):
    client = Client()
    client.force_login(user)
    return client


def log_in(name, password):
    return Client().post("/log-in/", {"username": name, "password": password}).status_code


@pytest.fixture
def host():
    return logged_in(UserFactory(admin=True))


def test_every_unused_link_is_listed_where_it_was_made_and_can_be_withdrawn(host, as_gm, gm, charts):
    home = charts.campaign.get_absolute_url()
    for client, making, page in (
        (host, "/people/invite/", "/people/"),
        (host, f"/people/{gm.pk}/reset/", "/people/"),
        (as_gm, f"{home}gms/invite/", f"{home}settings/"),
    ):
        link = client.post(making).context["link"]
        withdraw = f"{page.replace('settings', 'gms')}links/{Invitation.objects.get().pk}/withdraw/"
        assert withdraw in client.get(page).text
        client.post(withdraw)
        assert (client.get(link).status_code, withdraw in client.get(page).text) == (404, False)


def test_a_link_can_be_withdrawn_only_from_its_own_page(host, as_gm, charts, severity):
    as_gm.post(f"{charts.campaign.get_absolute_url()}gms/invite/")
    tail = f"links/{Invitation.objects.get().pk}/withdraw/"
    host.post(f"/people/{tail}")
    as_gm.post(f"{severity.campaign.get_absolute_url()}gms/{tail}")
    assert Invitation.objects.open().count() == 1


def test_a_removed_co_gm_cannot_come_back_on_a_spare_invitation(as_gm, charts):
    home, other = charts.campaign.get_absolute_url(), UserFactory()
    guest, (first, spare) = logged_in(other), (as_gm.post(f"{home}gms/invite/").context["link"] for _ in "12")
    guest.post(first)
    assert "invitations are withdrawn" in as_gm.post(f"{home}gms/{other.pk}/remove/", follow=True).text
    assert [guest.post(link, follow=True).status_code for link in (first, spare)] == [404, 404]


@pytest.mark.parametrize("page", ["/account/password/", "/admin/password_change/"])
def test_a_reset_link_ends_with_a_change_of_password(page):
    user = UserFactory(admin=True)
    link, _ = Invitation.issue("reset", user=user), Token.issue(user, "Bot")
    logged_in(user).post(page, {"old_password": PASSWORD, **RESET})
    assert (Client().get(link).status_code, user.tokens.count()) == (404, 1)


def test_a_reset_link_replaces_the_one_before(gm):
    links = [Invitation.issue("reset", user=gm) for _ in range(2)]
    assert [Client().get(link).status_code for link in links] == [404, 200]


@pytest.mark.parametrize("by", ["link", "admin site"])
def test_an_admins_reset_ends_the_accounts_tokens_and_invitations(host, as_gm, gm, api, charts, by):
    as_gm.post(f"{charts.campaign.get_absolute_url()}gms/invite/")
    if by == "link":
        Client().post(host.post(f"/people/{gm.pk}/reset/").context["link"], RESET)
    else:
        host.post(f"/admin/campaigns/user/{gm.pk}/password/", {"password1": NEW, "password2": NEW})
    assert (log_in("gm", NEW), api.get("campaigns").status_code) == (302, 401)
    assert not Invitation.objects.open().exists()


def test_a_first_password_keeps_the_token_that_the_account_was_made_for(api, gm):
    gm.set_unusable_password()
    gm.save()
    Client().post(Invitation.issue("reset", user=gm), RESET)
    assert (log_in("gm", NEW), api.get("campaigns").status_code) == (302, 200)


@pytest.mark.parametrize("fate", ["closed", "demoted"])
def test_an_admins_links_end_with_their_standing(host, fate):
    other = UserFactory(admin=True)
    link = logged_in(other).post("/people/invite/").context["link"]
    if fate == "closed":
        host.post(f"/people/{other.pk}/close/", {"closed": "yes"})
    else:
        host.post(f"/admin/campaigns/user/{other.pk}/change/", {"username": other.username})
    assert Client().get(link).status_code == 404


def test_closing_a_campaigns_only_gm_asks_first_and_stops_its_links_until_reopened(host, gm, charts):
    charts.add("Gus")
    link, url = charts.link("Gus"), f"/people/{gm.pk}/close/"
    asked = host.post(url, {"closed": "yes"})
    assert "the only GM of 1 campaign." in asked.text
    assert charts.campaign.name not in asked.text
    assert Client().get(link).status_code == 200
    host.post(url, {"closed": "yes", "stranded": "1"})
    assert {Client().get(link + tail).status_code for tail in ("", "stream/")} == {404}
    host.post(url, {"closed": "no"})
    assert Client().get(link).status_code == 200


def test_the_last_gm_cannot_leave(charts):
    first, last = UserFactory(), UserFactory()
    charts.campaign.gms.add(first, last)
    User.objects.filter(pk=charts.campaign.owner_id).update(is_active=False)
    home = charts.campaign.get_absolute_url()
    assert logged_in(first).post(f"{home}gms/{first.pk}/remove/").url == "/"
    assert "You are its last GM" in logged_in(last).post(f"{home}gms/{last.pk}/remove/", follow=True).text
    assert charts.campaign.gms.filter(is_active=True).get() == last


def test_trying_during_a_lock_out_does_not_lengthen_it(gm):
    def wait(minutes):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=minutes))

    assert [log_in("gm", "wrong") for _ in range(5)][-1] == 429
    wait(10)
    assert (log_in("gm", "wrong"), log_in("gm", PASSWORD)) == (429, 429)
    wait(6)
    assert log_in("gm", PASSWORD) == 302


@pytest.mark.parametrize(
    ("name", "typed"), [("émile", "Émile"), ("Жанна", "жанна"), ("émile", "E\u0301MILE")]
)
def test_a_name_is_the_same_in_any_letter_case(name, typed):
    UserFactory(username=name)
    assert log_in(typed, PASSWORD) == 302
    twin = Client().post(Invitation.issue("account"), {"username": typed, "password1": NEW, "password2": NEW})
    assert twin.context["form"].errors == {"username": ["That name is taken."]}


def test_two_older_accounts_that_differ_only_in_case_each_keep_their_name():
    # The database's own check lets this pair through.
    pair = [UserFactory(username=name) for name in ("straße", "STRASSE")]
    assert [User.objects.named(user.username) for user in pair] == pair

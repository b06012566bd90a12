import logging
from datetime import timedelta

import pytest
from django.contrib import admin
from django.test import Client
from django.utils import timezone

from campaigns.models import Invitation, Token, User
from config.logs import WithoutSecrets
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db
NEW = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}


def log_in(name, password, address="127.0.0.1"):
    return Client(REMOTE_ADDR=address).post("/log-in/", {"username": name, "password": password}).status_code


def test_a_set_up_link_makes_one_admin_and_then_none_works(client):
    first, second = (Invitation.issue(Invitation.Kind.SETUP) for _ in range(2))
    assert client.post(first, NEW).status_code == 302
    assert User.objects.get().is_superuser
    other = {"username": "bo", "password1": "a short ride", "password2": "a short ride"}
    assert [Client().post(link, other).status_code for link in (first, second)] == [404, 404]


def test_an_invitation_makes_one_ordinary_account_and_survives_a_mistake(client, gm):
    link = Invitation.issue(Invitation.Kind.ACCOUNT)
    assert client.post(link, NEW | {"username": "GM"}).context["form"].errors["username"] == [
        "That name is taken."
    ]
    assert (
        "password2"
        in client.post(link, NEW | {"password1": "12345678", "password2": "12345678"}).context["form"].errors
    )
    client.post(link, NEW)
    assert not User.objects.get(username="ada").is_staff
    assert client.get(link).status_code == 404


def test_a_link_expires(client):
    link = Invitation.issue(Invitation.Kind.ACCOUNT)
    Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert client.get(link).status_code == 404


def test_log_in_is_throttled_by_name_and_address_until_a_reset(as_gm, gm):
    UserFactory(username="other")
    assert [log_in(name, "wrong") for name in ("gm", "GM", "Gm", "gM", "gm")] == [200, 200, 200, 200, 429]
    assert log_in("gm", PASSWORD) == 429
    assert (log_in("other", PASSWORD), log_in("gm", PASSWORD, "127.0.0.2")) == (302, 302)
    new = "another long walk"
    Client().post(
        Invitation.issue(Invitation.Kind.RESET, user=gm), {"new_password1": new, "new_password2": new}
    )
    assert log_in("gm", new) == 302
    assert as_gm.get("/account/").status_code == 302


def test_a_token_is_shown_once_stored_hashed_and_can_be_withdrawn(as_gm):
    secret = as_gm.post("/account/tokens/", {"name": "Bot", "key": "once"}).context["secret"]
    assert as_gm.post("/account/tokens/", {"name": "Bot", "key": "once"}).context["secret"] == secret
    bot, token = Client(headers={"Authorization": f"Bearer {secret}"}), Token.objects.get()
    assert secret[3:] not in str(Token.objects.values().get()) + as_gm.get("/account/").content.decode()
    assert bot.get("/api/campaigns").status_code == 200
    stranger = Client()
    stranger.force_login(UserFactory())
    stranger.post(f"/account/tokens/{token.pk}/withdraw/")
    assert bot.get("/api/campaigns").status_code == 200
    as_gm.post(f"/account/tokens/{token.pk}/withdraw/")
    assert as_gm.post("/account/tokens/", {"name": "Bot", "key": "once"}).url == "/account/"
    assert bot.get("/api/campaigns").status_code == 401


def test_a_closed_accounts_token_stops_working(api, gm):
    User.objects.update(is_active=False)
    assert api.get("campaigns").status_code == 401


def test_changing_the_password_keeps_this_device_logged_in(as_gm):
    new = "another long walk"
    as_gm.post("/account/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    assert (as_gm.get("/account/").status_code, log_in("gm", new)) == (200, 302)


def test_the_admin_site_has_accounts_and_nothing_of_play(client, charts):
    assert {model._meta.app_label for model in admin.site._registry} == {"campaigns", "axes"}
    client.force_login(UserFactory(admin=True))
    user = f"/admin/campaigns/user/{charts.campaign.owner_id}/"
    for page in ("/", "/people/", "/admin/", "/admin/campaigns/user/", f"{user}change/"):
        assert charts.campaign.name not in client.get(page, follow=True).content.decode()
    assert client.get(f"{user}delete/").status_code == 403


def test_link_secrets_stay_out_of_logs():
    record = logging.makeLogRecord(
        {"msg": "Internal Server Error: /p/0123456789abcdef/stream/ /join/0123456789ab/"}
    )
    assert WithoutSecrets().format(record) == "Internal Server Error: /p/…/stream/ /join/…/"


def test_the_admin_can_close_any_account_but_their_own(client, charts):
    host, owner, co_gm = UserFactory(admin=True), charts.campaign.owner, UserFactory()
    charts.campaign.gms.add(co_gm)
    link = Invitation.issue(Invitation.Kind.RESET, user=owner)
    client.force_login(host)
    assert client.post(f"/people/{host.pk}/close/", {"closed": "yes"}).status_code == 404
    client.post(f"/admin/campaigns/user/{host.pk}/change/", {"username": "renamed"})
    assert User.objects.filter(username="renamed", is_active=True, is_superuser=True).exists()

    client.post(f"/people/{owner.pk}/close/", {"closed": "yes"})
    assert (log_in("gm", PASSWORD), client.get(link).status_code) == (200, 404)
    client.force_login(co_gm)
    assert client.post(f"/c/{charts.campaign.id}/archive/", {"archived": "yes"}).status_code == 302

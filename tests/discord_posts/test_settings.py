"""Which addresses are accepted, the form and the API. Nothing here sends to any address but the stand-in's."""

import logging

import pytest
from django.core.exceptions import ImproperlyConfigured

from config import environment
from config.logs import WithoutSecrets
from discord_posts import addresses, wording
from discord_posts.models import Webhook
from rules.errors import Refused
from tests.discord_posts.stand_in import SECRET
from transfer.download import download

PATH = f"/api/webhooks/123/{SECRET}"


@pytest.mark.parametrize(
    "url",
    [
        f"https://discord.com{PATH}",
        f"https://Discord.com:443{PATH}/?thread_id=5",
        f"https://canary.discord.com{PATH}",
        f"https://ptb.discordapp.com/api/v10/webhooks/123/{SECRET}",
    ],
)
def test_discords_own_addresses_are_accepted(url):
    assert SECRET in addresses.checked(url).path


@pytest.mark.parametrize(
    "url",
    [
        *(
            f"{start}{PATH}"
            for start in ("", "discord.com", "http://discord.com", "ftp://discord.com", "https://")
        ),
        *(
            f"https://discord.com{end}{PATH}"
            for end in (":8443", ":0", ":x", ":99999", ".example", "@example.org")
        ),
        *(
            f"https://{host}{PATH}"
            for host in ("xdiscord.com", "a@discord.com", "dіscord.com", "[::1", "localhost")
        ),
        f"https://example.org\\.discord.com{PATH}",
        f"https://example.org#.discord.com{PATH}",
        f"https://disc\nord.com{PATH}",
        f"http://127.0.0.1{PATH}",
        *(f"https://discord.com{PATH}{end}" for end in ("/slack", "/../../x", " x", "\x00", "x" * 2000)),
        "https://discord.com/channels/1/2",
        "",
    ],
    ids=lambda url: ascii(url.replace(PATH, "")[:40]),
)
def test_any_other_is_refused_without_being_repeated(url):
    with pytest.raises(Refused) as refusal:
        addresses.checked(url)
    assert SECRET not in refusal.value.message


def test_the_admin_can_list_hosts_with_or_without_a_port(monkeypatch, settings):
    monkeypatch.setenv("WOUNDBOOK_WEBHOOK_HOSTS", "Chat.example, relay.example:8080,[::1],tls.example:443,")
    settings.WEBHOOK_HOSTS = environment.webhook_hosts()
    for url in (
        "http://chat.example:81/any?a=b",
        "https://relay.example:8080",
        "http://[::1]/",
        "https://tls.example/",
    ):
        assert addresses.checked(url).geturl() == url
    for url in (
        "http://relay.example/",
        "http://sub.chat.example/",
        "http://tls.example/",
        "file://chat.example/",
    ):
        with pytest.raises(Refused):
            addresses.checked(url)
    monkeypatch.setenv("WOUNDBOOK_WEBHOOK_HOSTS", "https://chat.example/hook")
    with pytest.raises(ImproperlyConfigured, match="no scheme or path"):
        environment.webhook_hosts()


def test_the_api_sets_reads_and_removes_it(charts, api, discord):
    path = f"campaigns/{charts.campaign.id}/discord"
    assert api.get(path).json()["status"] == "off"
    for bad in (
        {},
        {"url": f"https://example.org{PATH}"},
        {"url": [PATH]},
        {"url": discord.url, "kinds": [PATH]},
    ):
        refused = api.post(path, bad, method="PUT")
        assert (refused.status_code, SECRET in refused.text) == (422, False)
    made = api.post(path, {"url": f" {discord.url}\n"}, method="PUT").json()
    assert (made["status"], made["kinds"]) == ("on", ["wounds", "recoveries", "scars", "deaths", "recaps"])
    assert api.post(path, {"kinds": ["deaths"]}, method="PUT").json() == {
        "status": "on",
        "kinds": ["deaths"],
        "example": ["**Mira** dies."],
        "problem": None,
        "waiting": 0,
    }
    assert Webhook.objects.get().url == discord.url
    assert [api.post(path, method="DELETE").status_code for _ in range(2)] == [204, 204]
    assert (api.get(path).json()["status"], discord.requests) == ("off", [])


def test_a_key_that_is_used_again_for_another_address_is_refused(charts, api, discord):
    path = f"campaigns/{charts.campaign.id}/discord"
    sent = [api.post(path, {"url": discord.url + end}, "key", "PUT") for end in ("", "", "2")]
    assert [each.status_code for each in sent] == [200, 200, 422]


def test_the_form_keeps_the_choices_but_never_shows_an_address(charts, as_gm, discord, deliver):
    page = f"/c/{charts.campaign.id}/discord/"
    refused = as_gm.post(page, {"url": f"https://example.org{PATH}", "kinds": ["scars"]})
    assert ("posts only to" in refused.text, SECRET in refused.text) == (True, False)
    assert refused.context["form"]["kinds"].value() == ["scars"]
    assert "does not post to Discord" in as_gm.post(f"{page}test/", follow=True).text
    saved = as_gm.post(page, {"url": discord.url, "kinds": ["scars"]}, follow=True)
    assert ("Stiff elbow" in saved.text, "Broken arm" in saved.text, SECRET in saved.text) == (
        True,
        False,
        False,
    )
    as_gm.post(page, {"url": "", "kinds": ["deaths"]})
    assert Webhook.objects.get().kinds == ["deaths"]
    as_gm.post(f"{page}test/")
    assert deliver() == [wording.TEST]
    as_gm.post(f"{page}remove/")
    assert not Webhook.objects.exists()


def test_a_campaigns_file_and_the_log_have_no_address(game):
    assert SECRET.encode() not in download(game.campaign.pk)
    assert SECRET not in WithoutSecrets().format(logging.makeLogRecord({"msg": f"https://discord.com{PATH}"}))

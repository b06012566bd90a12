"""Rate limits and errors."""

import pytest
from django.utils import timezone

from campaigns import deleting
from discord_posts import client, drafting, webhooks
from discord_posts.delivery import take_turn
from discord_posts.models import Message, Webhook
from discord_posts.status import status_of
from journal import undo
from tests.discord_posts.stand_in import SECRET
from tests.factories import CampaignFactory


def wound(game, *names):
    for name in names:
        game.do("add_wound", character="Gus", name=name)


def status(game):
    return status_of(webhooks.webhook_of(game.campaign))


def names(channel):
    return [text.removesuffix(".").rpartition(" ")[2] for text in channel]


def waits(game):
    return (take_turn(game.campaign.pk) - timezone.now()).total_seconds()


@pytest.mark.parametrize(
    ("body", "headers"), [({"retry_after": 600.5}, {}), (b"<html>", {"Retry-After": "600"})]
)
def test_a_rate_limit_is_waited_out_and_order_is_kept(game, deliver, discord, pass_time, body, headers):
    discord.script = [(429, body, headers)]
    wound(game, "A", "B")
    assert (deliver(), len(discord.requests), status(game).status) == ([], 1, "on")
    assert 500 < waits(game) < 601
    webhooks.try_again(game.campaign)
    assert deliver() == []
    pass_time(seconds=601)
    assert names(deliver()) == ["A", "B"]


def test_it_waits_when_the_headers_say_that_no_request_is_left(game, deliver, discord):
    discord.script = [(200, {"id": "1"}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "90.5"})]
    wound(game, "A", "B")
    deliver()
    assert len(discord.requests) == 1
    assert 30 < waits(game) < 91


def test_a_global_rate_limit_holds_for_other_campaigns(game, deliver, discord):
    other = webhooks.configure(CampaignFactory(), f"{discord.url}2", None)
    discord.script = [(429, {"retry_after": 600, "global": True}, {})]
    wound(game, "A")
    deliver()
    other.refresh_from_db()
    assert other.wait_until > timezone.now()


@pytest.mark.parametrize("wait", ["soon", -1, None, [], float("nan"), float("inf"), 10**400])
def test_a_senseless_wait_becomes_a_bounded_one(discord, wait):
    discord.script = [(429, {"retry_after": wait}, {})]
    assert 1 <= client.send(discord.url, "", "Hello").wait <= client.LONGEST_WAIT_SECONDS


def test_a_fault_is_tried_again_ever_more_slowly_and_loses_nothing(game, discord, pass_time, deliver):
    discord.script = [(502, None, {})] * 11
    wound(game, "A", "B")
    for seconds in 1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300:
        before = timezone.now()
        again = take_turn(game.campaign.pk)
        assert (again - timezone.now()).total_seconds() <= seconds <= (again - before).total_seconds()
        pass_time(seconds=seconds)
    assert (status(game).status, status(game).waiting, "502" in status(game).problem) == ("failing", 2, True)
    assert names(deliver()) == ["A", "B"]
    assert (status(game).status, status(game).problem) == ("on", None)


def test_silence_and_a_closed_port_are_named(discord, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.05)
    discord.answering.clear()
    assert "did not answer" in client.send(discord.url, "", "Hello").problem
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 20)
    discord.__exit__()
    assert "refused" in client.send(discord.url, "", "Hello").problem


@pytest.mark.parametrize(
    ("answer", "code", "why"),
    [
        (404, 10015, "has been deleted"),
        (401, 50027, "not copied whole"),
        (403, 0, "does not let"),
        (400, 220001, "is a forum"),
        (400, 10003, "the thread"),
        (307, 0, "follows no redirect"),
    ],
)
def test_a_dead_webhook_stops_and_says_why_but_not_its_address(
    game, deliver, discord, as_gm, api, caplog, pass_time, answer, code, why
):
    discord.script = [(answer, {"code": code, "message": discord.url}, {"Location": f"{discord.url}/moved"})]
    wound(game, "A", "B")
    deliver()
    pass_time(days=1)
    assert (deliver(), len(discord.requests)) == ([], 1)
    page, told = (
        as_gm.get(f"/c/{game.campaign.id}/settings/"),
        api.get(f"campaigns/{game.campaign.id}/discord"),
    )
    for text in page.text, told.text, caplog.text:
        assert (why in text, SECRET in text) == (True, False)
    as_gm.post(f"/c/{game.campaign.id}/discord/retry/")
    assert names(deliver()) == ["A", "B"]


def test_play_during_a_turn_holds_a_message_back_only_if_it_bears_on_it(game, discord, monkeypatch):
    catch_up, meanwhile = (
        drafting.catch_up,
        [
            lambda: wound(game, "B"),
            lambda: game.do("hide_wound", wound="Gus#2"),
        ],
    )
    monkeypatch.setattr(drafting, "catch_up", lambda *both: (catch_up(*both), meanwhile.pop(0)()))
    wound(game, "A")
    for _ in range(2):
        take_turn(game.campaign.pk)
        assert names(discord.channel) == ["A"]


def test_a_refused_message_is_left_out_and_holds_up_no_other(game, deliver, discord):
    discord.script = [(400, {"code": 200000}, {})]
    wound(game, "A", "B")
    assert names(deliver()) == ["B"]
    assert (status(game).status, "refused a message" in status(game).problem) == ("on", True)


def test_a_message_that_cannot_be_edited_is_deleted(game, deliver, discord):
    wound(game, "A")
    deliver()
    discord.script = [(400, None, {})]
    game.do("edit_wound", wound="Gus#1", name="B")
    assert (deliver(), discord.methods) == ([], ["POST", "PATCH", "DELETE"])


def test_a_message_that_someone_deleted_stays_deleted(game, deliver, discord):
    wound(game, "A")
    deliver()
    discord.messages.clear()
    for name in "BC":
        game.do("edit_wound", wound="Gus#1", name=name)
        assert deliver() == []
    assert (discord.methods, status(game).problem) == (["POST", "PATCH"], None)


@pytest.mark.parametrize("answer", [(204, None), (200, b"ok"), (200, [1]), (200, {"id": "../../x"})])
def test_a_post_with_no_usable_id_is_sent_once_and_left(game, deliver, discord, answer):
    discord.script = [(*answer, {})]
    wound(game, "A")
    deliver()
    undo.undo(game.campaign)
    wound(game, "B")
    deliver()
    assert discord.methods == ["POST", "POST"]


def test_every_request_goes_to_the_thread(game, deliver, discord):
    webhooks.configure(game.campaign, f"{discord.url}?thread_id=77&wait=false", None)
    wound(game, "A")
    deliver()
    undo.undo(game.campaign)
    deliver()
    paths = [request.path.partition(SECRET)[2] for request in discord.requests]
    assert paths == ["?thread_id=77&wait=true", "/messages/1000?thread_id=77"]


def test_a_new_address_gets_what_was_waiting_and_no_edits_of_the_old_ones(game, deliver, discord):
    wound(game, "A")
    deliver()
    discord.script = [(404, {"code": 10015}, {})]
    wound(game, "B")
    deliver()
    webhooks.configure(game.campaign, f"{discord.url}2", None)
    game.do("hide_wound", wound="Gus#1")
    assert names(deliver()) == ["A", "B"]
    assert [(each.method, f"{SECRET}2" in each.path) for each in discord.requests[2:]] == [("POST", True)]


def test_a_host_that_is_taken_off_the_list_gets_nothing(game, deliver, discord, settings):
    settings.WEBHOOK_HOSTS = set()
    wound(game, "A")
    deliver()
    assert (discord.requests, status(game).status) == ([], "stopped")


def test_removing_the_webhook_drops_what_is_waiting(game, deliver, discord):
    wound(game, "A")
    webhooks.remove(game.campaign)
    wound(game, "B")
    webhooks.configure(game.campaign, discord.url, None)
    wound(game, "C")
    assert names(deliver()) == ["C"]


def test_a_deleted_campaign_sends_nothing_and_leaves_no_address(game, deliver, discord):
    wound(game, "A")
    deliver()
    wound(game, "B")
    deleting.discard(game.campaign.pk)
    assert names(deliver()) == ["A"]
    deleting.remove_discarded()
    assert not Webhook.objects.exists()
    assert not Message.objects.exists()

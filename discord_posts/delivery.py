"""One turn of a campaign's sending: catching up, one request, and recording what came of it."""

import logging
from datetime import datetime, timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.db import connection, transaction
from django.db.models import Min
from django.utils import timezone

from discord_posts import client, drafting
from discord_posts.client import Outcome, Reply
from discord_posts.models import Message, Webhook

logger = logging.getLogger(__name__)

LONGEST_BACKOFF_SECONDS = 300


def take_turn(campaign_id: str) -> datetime | None:
    """Sends at most one request to Discord. Returns when the next turn is due, or None if nothing is waiting.

    The caller holds the campaign's claim.
    """
    try:
        webhook = Webhook.objects.in_use().select_related("campaign").get(campaign=campaign_id)
        campaign = webhook.campaign
        drafting.catch_up(campaign, webhook)
        webhook.refresh_from_db(from_queryset=Webhook.objects.in_use())
    except ObjectDoesNotExist:
        # The GM can remove the webhook or the campaign at any moment.
        return None
    times = [webhook.recaps.aggregate(next=Min("due"))["next"]]
    if not webhook.stopped and (message := _next_message(webhook)):
        if webhook.wait_until <= timezone.now() and not drafting.may_be_outdated(campaign, message):
            _send(webhook, message)
        times.append(webhook.wait_until)
    return min(filter(None, times), default=None)


def _next_message(webhook: Webhook) -> Message | None:
    """Returns the pending message to send next: a deletion, else the oldest new message, else the latest edit.

    So neither new messages nor the hiding of a wound wait for the many edits that a new name can bring.
    """
    pending = webhook.messages.filter(pending_since__isnull=False)
    if not pending.exists():
        return None
    return (
        pending.filter(wanted="").order_by("-pending_since", "-number").first()
        or pending.filter(sent="").order_by("pending_since", "number", "part").first()
        or pending.order_by("-pending_since", "-number", "part").first()
    )


def _send(webhook: Webhook, message: Message) -> None:
    if not connection.in_atomic_block:
        # On Postgres this gives the connection back to the pool, for as long as Discord takes.
        connection.close()
    reply = client.send(webhook.url, message.discord_id, message.wanted)
    with transaction.atomic():
        _record_on_message(message, reply)
        _record_on_webhook(webhook, reply)


def _record_on_message(message: Message, reply: Reply) -> None:
    row = Message.objects.filter(pk=message.pk)
    match reply.outcome:
        case Outcome.DONE if message.wanted:
            id = message.discord_id or reply.message_id
            # With no id it can never be edited.
            row.update(sent=message.wanted, discord_id=id, pending_since=None, abandoned=not id)
        case Outcome.DONE | Outcome.MESSAGE_GONE if not message.wanted:
            row.update(sent="", discord_id="", pending_since=None)
        case Outcome.REFUSED if message.wanted and message.discord_id:
            # The edit may have been to take a hidden wound out, so the message is deleted instead.
            row.update(wanted="", abandoned=True)
        case Outcome.REFUSED | Outcome.MESSAGE_GONE:
            row.update(pending_since=None, abandoned=True)


def _record_on_webhook(webhook: Webhook, reply: Reply) -> None:
    """Stores how long to wait and what is wrong, unless the GM has changed the address meanwhile."""
    wait, now = reply.wait, timezone.now()
    changes: dict[str, object] = {}
    if reply.outcome in (Outcome.FAILED, Outcome.UNUSABLE):
        wait = max(wait, min(2 ** min(webhook.failures, 20), LONGEST_BACKOFF_SECONDS))
        stopped = reply.outcome is Outcome.UNUSABLE
        changes = {"failures": webhook.failures + 1, "problem": reply.problem, "stopped": stopped}
    elif reply.outcome is not Outcome.RATE_LIMITED:
        changes = {"failures": 0, "problem": ""}
    if reply.outcome is Outcome.REFUSED:
        changes["refusal"] = reply.problem
    if reply.problem not in ("", webhook.problem):
        logger.warning("The Discord webhook of campaign %s: %s", webhook.campaign_id, reply.problem)
    webhook.wait_until = now + timedelta(seconds=wait)
    Webhook.objects.filter(pk=webhook.pk, url=webhook.url).update(wait_until=webhook.wait_until, **changes)
    if reply.is_global:
        origin = "/".join(webhook.url.split("/")[:3])
        others = Webhook.objects.filter(url__startswith=f"{origin}/", wait_until__lt=webhook.wait_until)
        others.update(wait_until=webhook.wait_until)

"""What a GM can do with a campaign's webhook. None of it sends anything: the worker does."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from campaigns import notifications
from campaigns.models import Campaign
from discord_posts import addresses, recap_posts, wording
from discord_posts.models import Kind, UnreadChange, Webhook
from journal import nights, store
from journal.nights import Night
from rules.errors import Refused

NO_WEBHOOK = "This campaign does not post to Discord. Give it a webhook’s address first."


def webhook_of(campaign: Campaign) -> Webhook | None:
    return Webhook.objects.filter(campaign=campaign).first() if campaign.has_webhook else None


@transaction.atomic
def configure(campaign: Campaign, url: str | None, kinds: Collection[str] | None) -> Webhook:
    """Sets the webhook's address, the kinds that it posts, or both. None keeps a value, and a new one posts all."""
    if url is not None:
        addresses.checked(url := url.strip())
    store.refresh(campaign, lock=True)
    webhook = webhook_of(campaign) or Webhook(campaign=campaign)
    if not (url or webhook.pk):
        raise Refused(f"Give the webhook’s address. {addresses.HOW_TO_FIND}", "url")
    chosen = [kind for kind in Kind.values if kinds is None or kind in kinds]
    if not webhook.pk or (kinds is not None and chosen != webhook.kinds):
        first = campaign.version + 1
        webhook.choices = [*(each for each in webhook.choices if each[0] < first), [first, chosen]]
    if url and webhook.pk and url != webhook.url:
        # Only the webhook that posted a message can change it. What has yet to be posted goes to the new one.
        webhook.messages.exclude(sent="").update(abandoned=True, pending_since=None)
        webhook.wait_until = timezone.now()
    if url:
        webhook.url = url
        _forget_problems(webhook)
    webhook.save()
    _follow_choice_of_recaps(campaign, webhook)
    _set_has_webhook(campaign, True)
    return webhook


@transaction.atomic
def remove(campaign: Campaign) -> None:
    """Forgets the address, and all that is waiting. What is in the channel stays there."""
    campaign.lock()
    Webhook.objects.filter(campaign=campaign).delete()
    UnreadChange.objects.filter(campaign=campaign).delete()
    _set_has_webhook(campaign, False)


def try_again(campaign: Campaign) -> None:
    """Clears the webhook's failures, so that the worker sends what is waiting."""
    with _editing_webhook(campaign) as webhook:
        _forget_problems(webhook)
        webhook.save()


def send_test(campaign: Campaign) -> None:
    """Queues a message that only says that the webhook works."""
    with _editing_webhook(campaign) as webhook:
        _forget_problems(webhook)
        webhook.save()
        fresh = {"wanted": wording.TEST, "sent": "", "discord_id": "", "pending_since": timezone.now()}
        webhook.messages.update_or_create(number=0, part=0, defaults=fresh)


def post_recap(campaign: Campaign, night: Night) -> None:
    """Queues the night's recap at once, unless it is in the channel already."""
    with _editing_webhook(campaign) as webhook:
        now = timezone.now()
        abandoned = webhook.messages.filter(number=night.entry_number, is_recap=True, abandoned=True)
        abandoned.filter(pending_since=None).delete()
        # The others are still in the channel, waiting to be deleted, so their ids must not be lost.
        abandoned.update(abandoned=False)
        fresh = {"due": now, "release_at": now, "digest": ""}
        webhook.recaps.update_or_create(number=night.entry_number, defaults=fresh)


@contextmanager
def _editing_webhook(campaign: Campaign) -> Iterator[Webhook]:
    """Yields the webhook with the campaign locked, and then wakes the worker."""
    with transaction.atomic():
        store.refresh(campaign, lock=True)
        if not (webhook := webhook_of(campaign)):
            raise Refused(NO_WEBHOOK)
        yield webhook
        notifications.announce(campaign.pk)


def _forget_problems(webhook: Webhook) -> None:
    """Clears the webhook's failures and any wait that they caused, without saving. A rate limit's wait stays."""
    if webhook.failures:
        webhook.wait_until = timezone.now()
    webhook.failures, webhook.problem, webhook.refusal, webhook.stopped = 0, "", "", False


def _follow_choice_of_recaps(campaign: Campaign, webhook: Webhook) -> None:
    """Drops unposted recaps if recaps are turned off. If they are on, schedules the recap of a night in progress."""
    if Kind.RECAPS not in webhook.kinds:
        webhook.recaps.filter(digest="").delete()
    elif (night := nights.latest(campaign)) and night.date >= timezone.localdate() - timedelta(days=1):
        recap_posts.expect(webhook, night)


def _set_has_webhook(campaign: Campaign, has_webhook: bool) -> None:
    """Stores whether the campaign has a webhook, and tells the worker in every process."""
    is_new = has_webhook and not campaign.has_webhook
    campaign.has_webhook = has_webhook
    campaign.save(update_fields=["has_webhook"])
    notifications.announce(campaign.pk if has_webhook and not is_new else notifications.EVERY_CAMPAIGN)

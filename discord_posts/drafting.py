"""Working out what each message should say, after the unread changes. Nothing is sent here.

A message is pending only if its text differs, so a change that players cannot see leads to no request.
"""

from collections.abc import Iterator, Mapping
from datetime import datetime
from itertools import zip_longest

from django.db.models import Max, Min
from django.utils import timezone

from campaigns.batches import batches, short_write
from campaigns.models import Campaign
from campaigns.read_transaction import read_transaction
from discord_posts import recap_posts, wording
from discord_posts.models import Message, UnreadChange, Webhook
from discord_posts.news import news_of
from journal.models import Entry

# A fix can give news to any number of old entries. Such news is out of order, so only this many are posted.
MAX_LATE_POSTS = 20


def catch_up(campaign: Campaign, webhook: Webhook) -> None:
    """Brings every message's wanted text up to date with the changes so far."""
    if UnreadChange.objects.filter(campaign=campaign).exists():
        _read_changes(campaign, webhook)
    for post in webhook.recaps.filter(due__lte=timezone.now()).order_by("number"):
        digest, lines = recap_posts.work_out(campaign, post)
        if digest != post.digest:
            drafts, now = _drafts(webhook, {post.number: lines}, is_recap=True), timezone.now()
            _save([_set_wanted_text(message, text, now) for message, text in drafts])
        recap_posts.mark_done(post, digest)


def may_be_outdated(campaign: Campaign, message: Message) -> bool:
    """Returns whether a change since `catch_up` may have hidden or reworded something in the message."""
    rewording = UnreadChange.objects.filter(campaign=campaign, reworded_from__isnull=False)
    return (rewording if message.is_recap else rewording.filter(reworded_from__lte=message.number)).exists()


def _read_changes(campaign: Campaign, webhook: Webhook) -> None:
    """Drafts the messages that the unread changes may affect. The changes are deleted last, so a crash loses none."""
    unread, entries = UnreadChange.objects.filter(campaign=campaign), Entry.objects.filter(campaign=campaign)
    with read_transaction():
        webhook.refresh_from_db(from_queryset=Webhook.objects.in_use())
        last, reworded = unread.aggregate(Max("pk"), Min("reworded_from")).values()
        named = set(entries.filter(key__in=unread.values("entry")).values_list("number", flat=True))
        since = min(named | ({reworded} - {None}))
        later = entries.filter(number__gte=max(since, webhook.first_entry)).order_by("number")
        numbers = list(later.values_list("number", flat=True))
    drafts: list[tuple[Message, str]] = []
    for batch in batches(numbers):
        with read_transaction():
            drafts += _drafts(webhook, news_of(campaign, webhook, batch))
    late = [
        message for message, _ in drafts if not (message.wanted or message.sent or message.number in named)
    ]
    for message in late[:-MAX_LATE_POSTS]:
        message.abandoned = True
    now = timezone.now()
    _save(
        [message if message.abandoned else _set_wanted_text(message, text, now) for message, text in drafts]
    )
    recap_posts.schedule(campaign, webhook, named, since, at_once=reworded is not None)
    unread.filter(pk__lte=last).delete()


def _drafts(
    webhook: Webhook, lines: Mapping[int, list[str]], is_recap: bool = False
) -> Iterator[tuple[Message, str]]:
    """Yields in order each message that those entries' lines add or alter, with the text that it should have."""
    rows = webhook.messages.filter(number__in=lines, is_recap=is_recap)
    stored = {(each.number, each.part): each for each in rows}
    for number in lines:
        for part, text in zip_longest(range(wording.MAX_PARTS), wording.pack_into_messages(lines[number])):
            message = stored.get((number, part))
            if message is None and text:
                yield Message(webhook=webhook, number=number, is_recap=is_recap, part=part), text
            elif message and message.wanted != (text or "") and not message.abandoned:
                yield message, text or ""


def _set_wanted_text(message: Message, text: str, now: datetime) -> Message:
    """Sets the text that the message should have, and returns the message. An unposted one keeps its place in line."""
    waiting_since = None if message.sent else message.pending_since
    message.wanted, message.pending_since = text, None if text == message.sent else waiting_since or now
    return message


def _save(messages: list[Message]) -> None:
    for batch in batches(messages, lambda message: len(message.wanted)):
        old, new = [each for each in batch if each.pk], [each for each in batch if not each.pk]
        with short_write():
            Message.objects.bulk_update(old, ["wanted", "pending_since", "abandoned"])
            Message.objects.bulk_create(new)

"""When a game night's recap is posted, and when a posted one is worked out again."""

from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from calendars.dates import NUMBERED_DAYS
from campaigns.models import Campaign
from campaigns.secrets import digest
from discord_posts import wording
from discord_posts.models import Kind, RecapPost, Webhook
from journal import nights
from journal.models import Bookmark
from journal.nights import Night
from recaps.recap import STILL_DUE, Recap, recap_of

# Nothing marks a night's end but the start of the next, which may be weeks away.
LONGEST_NIGHT = timedelta(hours=12)


def expect(webhook: Webhook, night: Night) -> None:
    """Schedules the recap of a night that has just begun, for when the night is over."""
    over = timezone.now() + LONGEST_NIGHT
    webhook.recaps.get_or_create(number=night.entry_number, defaults={"due": over, "release_at": over})


def schedule(campaign: Campaign, webhook: Webhook, named: Collection[int], since: int, at_once: bool) -> None:
    """Sets when to work out again each recap that a change to the entries from `since` on may alter.

    `named` has the numbers of the entries that were made, fixed, undone or redone.
    """
    now = timezone.now()
    # A bookmark outlives its night, so this also finds one that was undone or struck out.
    bookmarks = Bookmark.objects.filter(campaign=campaign, number__gte=min(named)).values_list(
        "number", "kind"
    )
    marked = [(number, kind) for number, kind in bookmarks if number in named]
    starts = [number for number, kind in marked if kind == nights.NIGHT]
    for number in starts:
        night = nights.of_entry(campaign, number)
        is_chosen = Kind.RECAPS in webhook.kinds and Kind.RECAPS in webhook.kinds_for(number)
        if night and night.entry_number == number and is_chosen:
            expect(webhook, night)
            if ended := nights.before(campaign, night):
                webhook.recaps.get_or_create(number=ended.entry_number)
    first = nights.of_entry(campaign, since - 1)
    posts = webhook.recaps.filter(number__gte=first.entry_number if first else 0)
    # Further play edits a posted recap on the minute: not for every hit, and at a time that tells nothing.
    # A shared note does not wait, because it may have been taken back.
    due = now if at_once or marked else now.replace(second=0, microsecond=0) + timedelta(minutes=1)
    stale = posts.exclude(due__lte=due)
    if not starts:
        stale = stale.filter(Q(release_at=None) | Q(release_at__lte=now) | ~Q(digest=""))
    if stale.exists():
        stale.update(due=due)


def work_out(campaign: Campaign, post: RecapPost) -> tuple[str, list[str]]:
    """Returns the recap's digest, and its lines if it has changed. Both are empty if it is not to be in the channel."""
    night = nights.of_entry(campaign, post.number)
    if not night or night.entry_number != post.number:
        return "", []
    if not (post.release_at and post.release_at <= timezone.now()) and not nights.after(campaign, night):
        return "", []
    # The names of days change with the year and the calendar, and any change at all would then set off an edit.
    lines = _lines_to_post(recap_of(campaign, night, dates=NUMBERED_DAYS))
    told = digest(str(lines)) if lines else ""
    return told, [] if told == post.digest else _lines_to_post(recap_of(campaign, night))


def mark_done(post: RecapPost, digest: str) -> None:
    """Records that the recap has been worked out, unless the GM has asked for it again meanwhile."""
    is_waiting = post.release_at and post.due and post.release_at > post.due
    unchanged = RecapPost.objects.filter(pk=post.pk, due=post.due)
    unchanged.update(digest=digest, due=post.release_at if is_waiting else None)


def _lines_to_post(recap: Recap) -> list[str]:
    """Returns the recap's lines without what is still due from an earlier night, which changes for months."""
    sections = [section for section in recap.sections if section.heading != STILL_DUE]
    return wording.recap_lines(replace(recap, sections=sections))

"""Marking each change as unread, in its transaction. The worker does all the rest later."""

from campaigns.compiled import insert
from campaigns.models import Campaign
from discord_posts.models import UnreadChange
from journal.snapshots import Snapshot
from rules.entry_ref import entry_number_of
from rules.visibility import without_hidden


def store_unread_change(
    campaign: Campaign, before: Snapshot, after: Snapshot, entry: str, **_: object
) -> None:
    """Marks the change as unread, if the campaign posts. It receives `journal.signals.saved`."""
    if campaign.has_webhook:
        changed = _visible_facts(before) ^ _visible_facts(after)
        oldest = min((entry_number_of(order) for order, _ in changed), default=None)
        insert(UnreadChange(campaign_id=campaign.pk, entry=entry, reworded_from=oldest))


def _visible_facts(snapshot: Snapshot) -> set[tuple[int, object]]:
    """Returns the visible names, causes and dates that messages quote, each with its character's or injury's order."""
    facts: set[tuple[int, object]] = set()
    for character in (without_hidden(each) for each in snapshot.existing if each.kind == "party"):
        wounds = (wound for wound in character.all_wounds if wound.ended != "removed")
        facts.add((character.order, character.name))
        facts.update((wound.order, (wound.id, wound.name, wound.cause, wound.taken_at)) for wound in wounds)
        facts.update((each.order, (each.id, each.name, each.cause)) for each in character.lasting)
    return facts

"""The one way to play an action: lock, load, apply the rules, save with its journal entry, tell viewers."""

from collections.abc import Callable

from campaigns.models import Campaign, User
from campaigns.receipts import Done
from campaigns.secrets import new_id
from characters import store as roster
from injuries.shelves import shelf_of
from journal import reading, revisions, snapshots, store
from journal.models import Entry, Revision
from journal.reading import Line
from journal.snapshots import Snapshot
from rules import game
from rules.actions.base import Action
from rules.dice import Dice
from rules.events import mentioned_in
from rules.scene import Stamp
from rules.shelf import Shelf
from rules.values import MAX_CHARACTERS


def server_seed(campaign: Campaign, entry: str = "") -> str:
    """The same until the campaign changes, so a resend or a preview sees the same dice."""
    return f"{campaign.seed}:{campaign.version}:{entry}"


def perform(campaign: Campaign, author: User, action: Action, shelf: Shelf | None = None) -> Revision:
    """A caller that has the campaign's `shelf` to hand saves loading it again."""
    with store.locked(campaign, action.version):
        before = store.present(campaign)
        if not before.characters.keys() >= set(action.subjects):
            before = store.load(campaign, also=action.subjects)
        stamp = Stamp(new_id(), campaign.version + 1)
        dice = Dice(server_seed(campaign), action.rolls, action.ask)
        result = game.apply(before, action, dice, shelf or shelf_of(campaign), stamp)

        touched = snapshots.touched(before, result.state)
        row_ids = store.save(campaign, Snapshot.of(before, touched), Snapshot.of(result.state, touched))
        revision = revisions.record(action, before, result)
        revision.change = store.begin_change(campaign, author.username, stamp.id, result.summary)
        revision.entry = Entry.objects.create(campaign=campaign, key=stamp.id, number=stamp.number)
        revision.save()
        revisions.save_mentions({stamp.number: mentioned_in(result.events)}, row_ids)
        save_notes(campaign, action, stamp)
        store.remember(campaign, result.state.without_history())
    return revision


def perform_once(
    once: Callable[[Callable[[], str]], Done],
    campaign: Campaign,
    author: User,
    action: Action,
    shelf: Shelf | None = None,
) -> tuple[Line, bool]:
    """The entry, and whether an earlier request with the same idempotency key had already made it."""
    made = []

    def write() -> str:
        made.append(Line(perform(campaign, author, action, shelf)))
        return made[0].id

    done = once(write)
    if not done.repeated:
        return made[0], False
    campaign.refresh_from_db()
    return reading.line(campaign, done.made), True


def save_notes(campaign: Campaign, action: Action, stamp: Stamp) -> None:
    """GM notes may come with a new character, but live outside the journal."""
    if notes := getattr(action, "gm_notes", ""):
        added = roster.present(campaign).filter(
            order__range=(stamp.order_for(0), stamp.order_for(MAX_CHARACTERS))
        )
        # A correction may bring the first notes again, long after the GM has rewritten them.
        added.filter(gm_notes="").update(gm_notes=notes)

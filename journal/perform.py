"""The one way to play an action: load, apply the rules, lock, save with its journal entry, tell viewers."""

from functools import partial
from typing import NamedTuple

from campaigns.models import Campaign, User
from campaigns.read_transaction import read_transaction
from campaigns.secrets import new_id
from characters import store as roster
from journal import reading, revisions, snapshots, store, writing
from journal.models import Entry, Revision
from journal.reading import JournalEntry
from journal.snapshots import Snapshot
from journal.writing import Once, Save
from rules import game
from rules.actions.base import Action
from rules.dice.rolls import Dice
from rules.events import mentioned_in
from rules.game import Result
from rules.scene import EntryRef
from rules.tables.table_set import TableSet
from rules.values import MAX_CHARACTERS
from tables.table_sets import table_set_of


def server_seed(campaign: Campaign, entry: str = "") -> str:
    """The same until the campaign changes, so a resend or a preview sees the same dice."""
    return f"{campaign.seed}:{campaign.version}:{entry}"


def perform(campaign: Campaign, author: User, action: Action, table_set: TableSet | None = None) -> Revision:
    """A caller that has the campaign's `table_set` to hand saves loading it again."""
    return perform_once(writing.without_key, campaign, author, action, table_set)[0].revision


def perform_once(
    once: Once, campaign: Campaign, author: User, action: Action, table_set: TableSet | None = None
) -> tuple[JournalEntry, bool]:
    """The entry, and whether an earlier request with the same idempotency key had already made it."""
    played: list[Played] = []

    def prepare() -> Save:
        played.append(_play(campaign, action, table_set or table_set_of(campaign)))
        return partial(_save, campaign, author, played[-1])

    done = writing.write(campaign, action.version, prepare, once)
    if not done.repeated:
        return JournalEntry(played[-1].revision), False
    campaign.refresh_from_db()
    return reading.line(campaign, done.made), True


class Played(NamedTuple):
    """An action that has been worked out, and is not yet saved."""

    action: Action
    entry_ref: EntryRef
    transition: store.Transition
    result: Result
    revision: Revision


def _play(campaign: Campaign, action: Action, table_set: TableSet) -> Played:
    before = store.present(campaign)
    if not before.characters.keys() >= set(action.subjects):
        with read_transaction():
            store.refresh(campaign)
            before = store.load(campaign, also=action.subjects)
    entry_ref = EntryRef(new_id(), campaign.version + 1)
    result = game.apply(
        before, action, Dice(server_seed(campaign), action.rolls, action.ask), table_set, entry_ref
    )
    touched = snapshots.touched(before, result.state)
    transition = store.Transition(Snapshot.of(before, touched), Snapshot.of(result.state, touched))
    return Played(action, entry_ref, transition, result, revisions.record(action, before, result))


def _save(campaign: Campaign, author: User, played: Played) -> str:
    action, entry_ref, transition, result, revision = played
    row_ids = store.save(campaign, transition)
    revision.change = store.begin_change(campaign, author.username, entry_ref.id, result.summary)
    revision.entry = Entry.objects.create(campaign=campaign, key=entry_ref.id, number=entry_ref.number)
    revision.save()
    revisions.save_mentions({entry_ref.number: mentioned_in(result.events)}, row_ids)
    save_notes(campaign, action, entry_ref)
    store.remember(campaign, result.state.without_history())
    return entry_ref.id


def save_notes(campaign: Campaign, action: Action, entry_ref: EntryRef) -> None:
    """GM notes may come with a new character, but live outside the journal."""
    if notes := getattr(action, "gm_notes", ""):
        added = roster.present(campaign).filter(
            order__range=(entry_ref.order_for(0), entry_ref.order_for(MAX_CHARACTERS))
        )
        # A correction may bring the first notes again, long after the GM has rewritten them.
        added.filter(gm_notes="").update(gm_notes=notes)

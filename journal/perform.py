"""Performing an action: load the state, apply the rules, and save the result with its journal entry."""

from typing import NamedTuple

from campaigns.compiled import insert
from campaigns.idempotency import without_key
from campaigns.models import Campaign, User
from campaigns.read_transaction import read_transaction
from campaigns.secrets import new_id
from characters import players
from characters import store as roster
from journal import nights, reading, revisions, snapshots, store, writing
from journal.models import Entry, Mention, Revision
from journal.reading import JournalEntry
from journal.snapshots import Snapshot
from journal.writing import Once, Save
from rules import game
from rules.action_base import Action
from rules.actions.replacement import Replace
from rules.dice.rolls import Dice
from rules.entry_ref import EntryRef
from rules.events import mentioned_in
from rules.tables.table_set import TableSet
from rules.values import MAX_CHARACTERS
from tables.table_sets import table_set_of


class Credit(NamedTuple):
    """The names of who entered an action, of the player who asked for it, and of those who rolled for it."""

    author: str
    asked_by: str = ""
    rolled_by: tuple[str, ...] = ()


def server_seed(campaign: Campaign, entry: str = "") -> str:
    """Returns the seed for the server's dice. It is the same for a resend or a preview of the same version."""
    return f"{campaign.seed}:{campaign.version}:{entry}"


def perform(campaign: Campaign, author: User, action: Action) -> Revision:
    """Plays and saves the action, and returns its revision."""
    return perform_once(without_key, campaign, Credit(author.username), action)[0].revision


def perform_once(
    once: Once, campaign: Campaign, credit: Credit, action: Action, table_set: TableSet | None = None
) -> tuple[JournalEntry, bool]:
    """Performs the action unless `once` has seen the request. Returns its entry, and whether it was a repeat.

    Passing `table_set` saves loading it.
    """
    played: list[Revision] = []

    def prepare() -> Save:
        revision, save = _play(campaign, credit, action, table_set or table_set_of(campaign))
        played.append(revision)
        return save

    done = writing.write(campaign, action.version, prepare, once)
    if not done.repeated:
        return JournalEntry(played[-1]), False
    campaign.refresh_from_db()
    return reading.find_entry(campaign, done.made), True


def _play(campaign: Campaign, credit: Credit, action: Action, table_set: TableSet) -> tuple[Revision, Save]:
    """Runs the rules, and returns the entry's unsaved revision with a function that saves everything."""
    before, action = store.current_state(campaign), nights.completed(campaign, action)
    needed = store.ids_needed_by(campaign, action)
    if not before.characters.keys() >= set(needed):
        with read_transaction():
            store.refresh(campaign)
            before = store.load(campaign, also=needed)
    entry_ref = EntryRef(new_id(), campaign.version + 1)
    dice = Dice(server_seed(campaign), action.rolls, action.ask)
    result = game.apply(before, action, dice, table_set, entry_ref)
    touched = snapshots.touched(before, result.state)
    transition = store.Transition(Snapshot.of(before, touched), Snapshot.of(result.state, touched))
    revision = revisions.record(action, transition.before, result)

    def save() -> str:
        row_ids = store.save(campaign, transition, entry_ref.id)
        revision.change = store.begin_change(campaign, credit.author, entry_ref.id, result.summary)
        entry = Entry(
            campaign_id=campaign.pk,
            key=entry_ref.id,
            number=entry_ref.number,
            asked_by=credit.asked_by,
            rolled_by=list(credit.rolled_by),
        )
        insert(entry)
        revision.entry = entry
        revisions.prepare_save(revision)()
        insert(
            *(Mention(character_id=row_ids[id], number=entry.number) for id in mentioned_in(result.events))
        )
        nights.save_bookmark(revision.entry, action)
        save_notes(campaign, action, entry_ref)
        if isinstance(action, Replace):
            [added] = result.state.characters.keys() - before.characters.keys()
            players.give_replacement(row_ids[action.character], row_ids[added])
        return entry_ref.id

    return revision, save


def save_notes(campaign: Campaign, action: Action, entry_ref: EntryRef) -> None:
    """Stores the GM's notes on the characters whom the action added. Notes are not part of the journal."""
    if notes := getattr(action, "gm_notes", ""):
        orders = entry_ref.order_for(0), entry_ref.order_for(MAX_CHARACTERS)
        # A fix sends the first notes again, perhaps long after the GM has rewritten them.
        roster.present(campaign).filter(order__range=orders, gm_notes="").update(gm_notes=notes)

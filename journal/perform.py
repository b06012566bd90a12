"""The one way to play an action: load, apply the rules, lock, save with its journal entry, tell viewers."""

from functools import partial
from typing import NamedTuple

from campaigns.frozen import frozen
from campaigns.models import Campaign, User
from campaigns.secrets import new_id
from characters import store as roster
from injuries.shelves import shelf_of
from journal import reading, revisions, snapshots, store, writing
from journal.models import Entry, Revision
from journal.reading import Line
from journal.snapshots import Snapshot
from journal.writing import Once, Save
from rules import game
from rules.actions.base import Action
from rules.dice import Dice
from rules.events import mentioned_in
from rules.game import Result
from rules.scene import Stamp
from rules.shelf import Shelf
from rules.values import MAX_CHARACTERS


def server_seed(campaign: Campaign, entry: str = "") -> str:
    """The same until the campaign changes, so a resend or a preview sees the same dice."""
    return f"{campaign.seed}:{campaign.version}:{entry}"


def perform(campaign: Campaign, author: User, action: Action, shelf: Shelf | None = None) -> Revision:
    """A caller that has the campaign's `shelf` to hand saves loading it again."""
    return perform_once(writing.without_key, campaign, author, action, shelf)[0].revision


def perform_once(
    once: Once, campaign: Campaign, author: User, action: Action, shelf: Shelf | None = None
) -> tuple[Line, bool]:
    """The entry, and whether an earlier request with the same idempotency key had already made it."""
    played: list[Played] = []

    def prepare() -> Save:
        played.append(_play(campaign, action, shelf or shelf_of(campaign)))
        return partial(_save, campaign, author, played[-1])

    done = writing.write(campaign, action.version, prepare, once)
    if not done.repeated:
        return Line(played[-1].revision), False
    campaign.refresh_from_db()
    return reading.line(campaign, done.made), True


class Played(NamedTuple):
    """An action that has been worked out, and is not yet saved."""

    action: Action
    stamp: Stamp
    transition: store.Transition
    result: Result
    revision: Revision


def _play(campaign: Campaign, action: Action, shelf: Shelf) -> Played:
    before = store.present(campaign)
    if not before.characters.keys() >= set(action.subjects):
        with frozen():
            store.refresh(campaign)
            before = store.load(campaign, also=action.subjects)
    stamp = Stamp(new_id(), campaign.version + 1)
    result = game.apply(before, action, Dice(server_seed(campaign), action.rolls, action.ask), shelf, stamp)
    touched = snapshots.touched(before, result.state)
    transition = store.Transition(Snapshot.of(before, touched), Snapshot.of(result.state, touched))
    return Played(action, stamp, transition, result, revisions.record(action, before, result))


def _save(campaign: Campaign, author: User, played: Played) -> str:
    action, stamp, transition, result, revision = played
    row_ids = store.save(campaign, transition)
    revision.change = store.begin_change(campaign, author.username, stamp.id, result.summary)
    revision.entry = Entry.objects.create(campaign=campaign, key=stamp.id, number=stamp.number)
    revision.save()
    revisions.save_mentions({stamp.number: mentioned_in(result.events)}, row_ids)
    save_notes(campaign, action, stamp)
    store.remember(campaign, result.state.without_history())
    return stamp.id


def save_notes(campaign: Campaign, action: Action, stamp: Stamp) -> None:
    """GM notes may come with a new character, but live outside the journal."""
    if notes := getattr(action, "gm_notes", ""):
        added = roster.present(campaign).filter(
            order__range=(stamp.order_for(0), stamp.order_for(MAX_CHARACTERS))
        )
        # A correction may bring the first notes again, long after the GM has rewritten them.
        added.filter(gm_notes="").update(gm_notes=notes)

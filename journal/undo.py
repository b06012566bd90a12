"""Undo and redo."""

from functools import partial

from django.db.models import QuerySet

from campaigns.compiled import compiled, update
from campaigns.idempotency import WriteResult, without_key
from campaigns.models import Campaign
from campaigns.read_transaction import read_transaction
from characters import store as roster
from journal import reveals, snapshots, store, writing
from journal.errors import NoChangeLeft
from journal.models import Change, Entry, Revision
from journal.past import ended_since
from journal.revisions import with_snapshots
from journal.snapshots import Snapshot
from journal.writing import Once, Save
from rules.entry_ref import EntryRef

APPLIED, UNDONE = Change.Status.APPLIED, Change.Status.UNDONE


def _changes_in_order(campaign_id: str, status: str) -> QuerySet[Change]:
    """Returns the applied changes in the order for undo, or the undone ones in the order for redo."""
    changes = Change.objects.filter(campaign_id=campaign_id, status=status)
    return changes.order_by("-number" if status == APPLIED else "number")


def undo(
    campaign: Campaign, version: int | None = None, confirm: bool = False, once: Once = without_key
) -> Change:
    """Takes back the latest change and returns it. Without `confirm`, it will not reveal a hidden wound."""
    return _load_change(writing.write(campaign, version, partial(_prepare, campaign, APPLIED, confirm), once))


def redo(
    campaign: Campaign, version: int | None = None, confirm: bool = False, once: Once = without_key
) -> Change:
    """Applies again the change that was undone last, and returns it."""
    return _load_change(writing.write(campaign, version, partial(_prepare, campaign, UNDONE, confirm), once))


def next_to_undo(campaign: Campaign) -> Change | None:
    return _changes_in_order(campaign.pk, APPLIED).only("at", "summary").first()


def _load_change(done: WriteResult) -> Change:
    return Change.objects.defer("before", "after", "differences").get(pk=done.made)


def _prepare(campaign: Campaign, status: str, confirm: bool) -> Save:
    """Works out an undo (`status` is APPLIED) or a redo (UNDONE), and returns the function that saves it."""
    undoing = status == APPLIED
    with read_transaction():
        change = next(iter(_next_change(campaign.pk, status=status)), None)
        if change is None:
            raise NoChangeLeft(f"There is nothing to {'undo' if undoing else 'redo'}.")
        if not change.after:
            _take_snapshots(campaign, change)
    sides = [snapshots.read(change.before, campaign), snapshots.read(change.after, campaign)]
    present, wanted = reversed(sides) if undoing else sides
    if not confirm:
        reveals.warn_of_reveals(present, wanted)
    return partial(_save, campaign, change, store.Transition(present, wanted), undoing)


@compiled
def _next_change(campaign_id: str, *, status: str) -> QuerySet[Change]:
    return _changes_in_order(campaign_id, status)[:1]


def _take_snapshots(campaign: Campaign, change: Change) -> None:
    """Fills in the snapshots of a new entry's change. Most are never undone, so this waits until one is."""
    revision = with_snapshots(change.revisions.all()).get()
    change.before = revision.before
    before = snapshots.read(change.before, campaign)
    ended = ended_since(before, EntryRef(change.entry, change.number), [revision])
    state = store.load_rows(campaign, roster.present(campaign).filter(key__in=before.characters), ended)
    change.after = snapshots.write(Snapshot.of(state, list(before.characters)))


def _save(campaign: Campaign, change: Change, transition: store.Transition, undoing: bool) -> str:
    """Stores an undo or a redo: the state, the change's status, and which revisions are current."""
    store.save(campaign, transition, change.entry)
    status = UNDONE if undoing else APPLIED
    update(Change, {"id": change.pk}, status=status, before=change.before, after=change.after)
    if change.is_correction:
        store.forget_state(campaign)
        made, replaced = Revision.objects.filter(change=change), Revision.objects.filter(replaced_by=change)
        leaving, returning = (made, replaced) if undoing else (replaced, made)
        leaving.update(current=False)
        returning.update(current=True)
    else:
        update(Entry, {"campaign": campaign.pk, "key": change.entry}, undone=undoing)
    return str(change.pk)


def summaries(campaign: Campaign) -> tuple[str | None, str | None]:
    """Returns the summaries of what undo would take back and of what redo would put back."""
    to_undo, to_redo = (_next_summary(campaign.pk, status=status) for status in (APPLIED, UNDONE))
    return to_undo[0][0] if to_undo else None, to_redo[0][0] if to_redo else None


@compiled
def _next_summary(campaign_id: str, *, status: str) -> QuerySet[Change, tuple[str]]:
    return _changes_in_order(campaign_id, status).values_list("summary")[:1]

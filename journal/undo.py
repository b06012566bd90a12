"""Taking back the latest change, and putting it back."""

from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from characters import store as roster
from journal import secrecy, snapshots, store
from journal.models import Change, Entry, Revision
from journal.snapshots import Snapshot
from rules.errors import Refused

APPLIED, UNDONE = Change.Status.APPLIED, Change.Status.UNDONE


def _next(campaign: Campaign, status: str) -> QuerySet[Change]:
    """In the order in which undo reaches applied changes, and redo undone ones."""
    changes = Change.objects.filter(campaign_id=campaign.pk, status=status)
    return changes.order_by("-number" if status == APPLIED else "number")


def undo(campaign: Campaign, version: int | None = None, confirm: bool = False) -> Change:
    with store.locked(campaign, version):
        change = _next(campaign, APPLIED).first()
        if change is None:
            raise Refused("There is nothing to undo.")
        if not change.after:
            _take_snapshots(campaign, change)
        _turn(campaign, change, UNDONE, confirm)
    return change


def redo(campaign: Campaign, version: int | None = None, confirm: bool = False) -> Change:
    with store.locked(campaign, version):
        change = _next(campaign, UNDONE).first()
        if change is None:
            raise Refused("There is nothing to redo.")
        _turn(campaign, change, APPLIED, confirm)
    return change


def _take_snapshots(campaign: Campaign, change: Change) -> None:
    """Most entries are never undone, so how one left things is written down only now."""
    change.before = change.revisions.get().before
    before = snapshots.read(change.before)
    were_open = Q(key__in=[wound.id for character in before.present for wound in character.wounds])
    state = store.load_rows(campaign, roster.present(campaign).filter(key__in=before.characters), were_open)
    change.after = snapshots.write(Snapshot.of(state, list(before.characters)))


def _turn(campaign: Campaign, change: Change, status: str, confirm: bool) -> None:
    undoing = status == UNDONE
    sides = [snapshots.read(change.before), snapshots.read(change.after)]
    present, wanted = reversed(sides) if undoing else sides
    if not confirm:
        secrecy.warn_of_reveals(present, wanted)
    store.save(campaign, present, wanted)
    change.status = status
    change.save()
    if not change.is_correction:
        Entry.objects.filter(campaign=campaign, key=change.entry).update(undone=undoing)
        return
    made, replaced = Revision.objects.filter(change=change), Revision.objects.filter(replaced_by=change)
    leaving, returning = (made, replaced) if undoing else (replaced, made)
    leaving.update(current=False)
    returning.update(current=True)


def summaries(campaign: Campaign) -> tuple[str | None, str | None]:
    """What undo would take back, and what redo would put back."""
    to_undo, to_redo = (
        _next(campaign, s).values_list("summary", flat=True).first() for s in (APPLIED, UNDONE)
    )
    return to_undo, to_redo

"""Storing a fix's many revisions without holding the write lock for long.

They are written in batches under a pending change, which nothing reads. One short transaction then applies it.
"""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaigns.batches import BATCH_ROWS, batches, drop_prepared_statements, short_write
from campaigns.models import Campaign
from journal import revisions, snapshots, store
from journal.models import Change, Revision

# A change that has been pending for this long was left by a server that stopped.
ABANDONED_AFTER = timedelta(hours=1)


def add_revisions(change: Change, new: list[Revision]) -> None:
    """Stores the revisions under the pending change, not yet current, and frees their snapshots as it goes."""
    # Their text is quick to store, so a batch may be ten times the usual size.
    for batch in batches(new, lambda each: (len(each.before) + len(each.events)) // 10):
        for revision in batch:
            revision.change_id, revision.current = change.pk, False
        save = revisions.prepare_save(*batch)
        with short_write():
            save()
        for revision in batch:
            revision.before = ""
    if len(new) > BATCH_ROWS:
        drop_prepared_statements()


def add_snapshots(change: Change, transition: store.Transition) -> None:
    """Stores the pending change's `before` and `after` snapshots, for undo and redo."""
    for side in ("before", "after"):
        Change.objects.filter(pk=change.pk).update(**{side: snapshots.write(getattr(transition, side))})


def apply(campaign: Campaign, change: Change) -> None:
    """Marks the change as applied, and makes its revisions their entries' current ones."""
    store.end_redo(campaign)
    Change.objects.filter(pk=change.pk).update(status=Change.Status.APPLIED, number=campaign.version)
    replaced = Revision.objects.filter(current=True, entry__in=change.revisions.values("entry"))
    replaced.update(current=False, replaced_by=change)
    change.revisions.update(current=True)


def discard(campaign: Campaign, changes: list[Change]) -> None:
    """Deletes those of the changes that are still pending, and any that were abandoned."""
    unwanted = Q(pk__in=[change.pk for change in changes]) | Q(at__lt=timezone.now() - ABANDONED_AFTER)
    for change in campaign.changes.filter(unwanted, status=Change.Status.PENDING).only("pk", "campaign"):
        while ids := list(change.revisions.values_list("pk", flat=True)[:BATCH_ROWS]):
            with short_write():
                Revision.objects.filter(pk__in=ids).delete()
        change.delete()

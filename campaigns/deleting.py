"""Deleting a campaign: it disappears at once, and its rows are removed in batches in the background."""

import logging
import threading
from datetime import timedelta
from operator import itemgetter
from typing import Any

from django.db import Error, connection, transaction
from django.db.models import CASCADE, JSONField, Model, QuerySet, TextField, Value
from django.db.models.functions import Cast, Coalesce, Length
from django.utils import timezone

from campaigns import notifications
from campaigns.batches import BATCH_ROWS, batches, short_write
from campaigns.models import Campaign, Token

logger = logging.getLogger(__name__)

# An upload that is older than this was cut off. A younger one may be running in another process.
LONGEST_UPLOAD = timedelta(hours=1)
LOOK_EVERY_SECONDS = 3_600

_discarded = threading.Event()


@transaction.atomic
def discard(campaign_id: str) -> None:
    """Marks a campaign as deleted, which takes it off every page, and wakes the thread that removes its rows."""
    Campaign.with_partial.filter(pk=campaign_id).update(status=Campaign.Status.DELETING)
    Campaign.gms.through.objects.filter(campaign=campaign_id).delete()
    Token.objects.filter(campaign=campaign_id).delete()
    notifications.announce(campaign_id)
    transaction.on_commit(_discarded.set)


def keep_removing_discarded() -> None:
    """Starts the thread that removes the rows of deleted campaigns."""
    threading.Thread(target=_keep_removing, name="deleting", daemon=True).start()


def _keep_removing() -> None:
    while True:
        _discarded.clear()
        try:
            remove_discarded()
        except Error as error:
            logger.warning("Could not finish deleting a campaign, and will try again: %s", error)
        connection.close()
        _discarded.wait(LOOK_EVERY_SECONDS)


def remove_discarded() -> None:
    """Removes deleted campaigns, and what is left of uploads that were cut off."""
    campaigns = Campaign.with_partial
    cut_off = campaigns.filter(status=Campaign.Status.UPLOADING, created__lt=timezone.now() - LONGEST_UPLOAD)
    if cut_off.exists():
        cut_off.update(status=Campaign.Status.DELETING)
    _remove(campaigns.filter(status=Campaign.Status.DELETING))


def _remove(rows: QuerySet[Any]) -> None:
    """Deletes rows in batches, each after the rows that depend on it, so that no transaction is long."""
    model = rows.model
    while found := list(rows.order_by().values_list("pk", _size_of(model))[:BATCH_ROWS]):
        for batch in batches(found, itemgetter(1)):
            ids = [id for id, _ in batch]
            for link in model._meta.get_fields(include_hidden=True):
                if getattr(link, "on_delete", None) is CASCADE:
                    _remove(link.related_model._base_manager.filter(**{f"{link.field.name}__in": ids}))
            with short_write():
                model._base_manager.filter(pk__in=ids).only("pk").delete()


def _size_of(model: type[Model]) -> Any:
    """Returns an SQL expression for the total length of a row's text and JSON columns."""
    long = [field.name for field in model._meta.fields if isinstance(field, TextField | JSONField)]
    return sum((Coalesce(Length(Cast(name, TextField())), 0) for name in long), start=Value(0))

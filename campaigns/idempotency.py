"""Writes that happen once, however often they are sent."""

from collections.abc import Callable
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.http import Http404

from campaigns.compiled import insert
from campaigns.models import Receipt, User
from campaigns.secrets import digest
from rules.errors import Refused


class WriteResult(NamedTuple):
    """The outcome of a write: the id of what it made, and whether this request only repeated it."""

    made: str
    repeated: bool = False


def without_key(write: Callable[[], str]) -> WriteResult:
    """Calls `write` in a transaction, for a request that has no idempotency key."""
    with transaction.atomic():
        return WriteResult(write())


def once(user: User, key: str | None, request: str, write: Callable[[], str]) -> WriteResult:
    """Calls `write` in a transaction, unless this account has sent this key before.

    A repeat must have the same `request` text.
    """
    if not key:
        return without_key(write)
    receipt = Receipt(user=user, key=digest(key), request=digest(request))
    try:
        with transaction.atomic():
            receipt.made = write()
            insert(receipt)
    # A repeat is found only when it fails, so that a first write needs no look-up.
    except (IntegrityError, Http404, Refused):
        earlier = Receipt.objects.filter(user=user, key=receipt.key).first()
        if earlier is None:
            raise
        if earlier.request != receipt.request:
            raise Refused("That idempotency key was already used for a different request.") from None
        return WriteResult(earlier.made, repeated=True)
    return WriteResult(receipt.made)

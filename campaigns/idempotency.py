"""Writes that happen once, however often they are sent."""

from collections.abc import Callable
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.http import Http404

from campaigns.models import Receipt, User
from campaigns.secrets import digest
from rules.errors import Refused


class Done(NamedTuple):
    # The id of whatever the write made.
    made: str
    repeated: bool = False


def once(user: User, key: str | None, request: str, write: Callable[[], str]) -> Done:
    """Carries out `write`, unless this account has sent this key before. `request` says what it asked for."""
    if not key:
        return Done(write())
    receipt = Receipt(user=user, key=digest(key), request=digest(request))
    try:
        with transaction.atomic():
            receipt.made = write()
            receipt.save()
    # The rare repeat pays for being found out late, so that the usual write needs no look-up first.
    except (IntegrityError, Http404, Refused):
        earlier = Receipt.objects.filter(user=user, key=receipt.key).first()
        if earlier is None:
            raise
        if earlier.request != receipt.request:
            raise Refused("That idempotency key was already used for a different request.") from None
        return Done(earlier.made, repeated=True)
    return Done(receipt.made)

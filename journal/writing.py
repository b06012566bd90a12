"""Working a change out before taking the write lock, and committing it only if the campaign is unchanged."""

from collections.abc import Callable
from time import monotonic

from campaigns.idempotency import Done
from campaigns.models import Campaign
from journal import store
from rules.errors import Refused

# Saves a change that has been worked out, and returns the id of what it made.
Save = Callable[[], str]
# Carries out a write unless its idempotency key has been seen: see `campaigns.idempotency`.
Once = Callable[[Save], Done]

# Work that takes fewer seconds than this is done again under the lock if another change has overtaken it.
BRIEF = 0.05


class Overtaken(Exception):
    """Another change was committed while this one was being worked out."""


def without_key(save: Save) -> Done:
    return Done(save())


def write(campaign: Campaign, version: int | None, prepare: Callable[[], Save], once: Once) -> Done:
    """Calls `prepare` with no lock held, then what it returns with the campaign locked and unchanged.

    `version` is the one that the writer last saw, if that matters.
    """
    while True:
        try:
            return once(_prepared(campaign, version, prepare))
        except Overtaken:
            continue


def _prepared(campaign: Campaign, version: int | None, prepare: Callable[[], Save]) -> Save:
    mark, began = campaign.mark, monotonic()
    prepared: Save | Refused
    try:
        prepared = prepare()
    except Refused as refusal:
        # Put off, because the campaign may have changed, or the request may be a repeat of one that worked.
        prepared = refusal
    was_brief = monotonic() - began < BRIEF

    def commit() -> str:
        with store.locked(campaign, version):
            if campaign.mark != mark:
                if not was_brief:
                    raise Overtaken
                return prepare()()
            if isinstance(prepared, Refused):
                raise prepared
            return prepared()

    return commit

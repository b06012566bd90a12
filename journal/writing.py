"""Working a change out before taking the write lock, and committing it only if the campaign is unchanged."""

from collections.abc import Callable
from time import monotonic

from campaigns.idempotency import WriteResult
from campaigns.models import Campaign
from journal import store
from rules.errors import Refused

# Saves a change that has been worked out, and returns the id of what it made.
Save = Callable[[], str]
# Carries out a write in a transaction, unless its idempotency key has been seen: see `campaigns.idempotency`.
Once = Callable[[Save], WriteResult]

# If another change gets in first, work that took fewer seconds than this is done again under the lock.
BRIEF = 0.05


class Overtaken(Exception):
    """Another change was committed while this one was being worked out."""


def write(campaign: Campaign, version: int | None, prepare: Callable[[], Save], once: Once) -> WriteResult:
    """Calls `prepare` with no lock held, and then the `Save` that it returns with the campaign locked.

    It starts again if the campaign has changed in between. With `version`, any later change raises `Stale`.
    """
    while True:
        try:
            return once(_prepare_commit(campaign, version, prepare))
        except Overtaken:
            continue


def _prepare_commit(campaign: Campaign, version: int | None, prepare: Callable[[], Save]) -> Save:
    """Runs `prepare`, and returns a function that takes the lock and saves the result if it is still valid."""
    cache_key, began = campaign.cache_key, monotonic()
    prepared: Save | Refused
    try:
        prepared = prepare()
    except Refused as refusal:
        # Raised later, because the campaign may have changed, or this may repeat a request that worked.
        prepared = refusal
    was_brief = monotonic() - began < BRIEF

    def commit() -> str:
        store.refresh(campaign, lock=True)
        store.require_playable(campaign, version)
        if campaign.cache_key != cache_key:
            if not was_brief:
                raise Overtaken
            return prepare()()
        if isinstance(prepared, Refused):
            raise prepared
        return prepared()

    return commit

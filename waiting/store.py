"""Loading and saving waiting actions, and landing one that needs nothing more."""

from collections.abc import Callable, Iterable
from copy import copy
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns.idempotency import without_key
from campaigns.models import Campaign
from characters.player_access import access_by_secret
from characters.players import announce_change
from journal import store
from journal.errors import Stale
from journal.perform import Credit, perform_once
from journal.reading import JournalEntry
from journal.writing import Once, Save
from rules.errors import Refused
from waiting.models import WaitingAction
from waiting.progress import Progress
from waiting.queue import progress_in_order
from waiting.stored import action_of

MAX_OPEN = 50
# A finished one is kept so that its phone can say how it went, and so that a resend is known for one.
KEPT_FOR = timedelta(hours=1)
MAX_FINISHED_LOADED = 30


class NothingToDo(Refused):
    """What was asked has been dealt with already, so no form could put it right."""


class Gone(NothingToDo):
    """The action or the roll is no longer waiting."""

    def __init__(self) -> None:
        super().__init__(
            "That is no longer waiting: it had already been carried out or cancelled, and stays so."
        )


def load(campaign: Campaign) -> list[WaitingAction]:
    """Returns the latest finished actions and then all the open ones, each oldest first."""
    rows = campaign.waiting_actions.select_related("player")
    finished = rows.exclude(status__in=WaitingAction.OPEN).order_by("-updated")[:MAX_FINISHED_LOADED]
    return [*reversed(finished), *rows.filter(status__in=WaitingAction.OPEN)]


def find_open(campaign: Campaign, id: str) -> WaitingAction:
    """Returns the open action with that id, or raises `Gone`."""
    rows = campaign.waiting_actions.select_related("player").filter(status__in=WaitingAction.OPEN)
    if not (id.isalnum() and (waiting := rows.filter(pk=id).first())):
        raise Gone
    return waiting


def present_progress(campaign: Campaign, waiting: WaitingAction) -> Progress:
    """Returns what an accepted action needs now, given those ahead of it. The action need not have been saved."""
    earlier = accepted(campaign).filter(accepted__lte=waiting.accepted).exclude(pk=waiting.pk)
    return _progress_of_each(campaign, [*earlier, waiting])[waiting.id]


def accepted(campaign: Campaign) -> QuerySet[WaitingAction]:
    return campaign.waiting_actions.select_related("player").filter(status=WaitingAction.Status.ACCEPTED)


def _progress_of_each(campaign: Campaign, rows: Iterable[WaitingAction]) -> dict[str, Progress]:
    return progress_in_order(rows, store.current_state(campaign), access_by_secret(campaign).values())


def save(campaign: Campaign, waiting: WaitingAction, version: int | None = None) -> None:
    """Locks the campaign and saves the action, within a transaction.

    Raises `Stale` if the action has been saved since it was read, or if `version` is not the latest.
    """
    store.refresh(campaign, lock=True)
    store.require_playable(campaign, version)
    rows, waiting = campaign.waiting_actions.all(), copy(waiting)
    if waiting.updates != (rows.filter(pk=waiting.pk).values_list("updates", flat=True).first() or 0):
        raise Stale("Someone else has just dealt with that. Look again before you go on.")
    if (
        waiting.is_open
        and not waiting.updates
        and rows.filter(status__in=WaitingAction.OPEN).count() >= MAX_OPEN
    ):
        raise Refused(f"{MAX_OPEN} actions are already waiting. The GM has to deal with some first.")
    waiting.updates, waiting.updated = waiting.updates + 1, timezone.now()
    waiting.at = waiting.at if waiting.is_open else campaign.now
    waiting.save()
    if not waiting.is_open:
        rows.exclude(status__in=WaitingAction.OPEN).filter(updated__lt=waiting.updated - KEPT_FOR).delete()
    announce_change(campaign)


def update(
    campaign: Campaign, prepare: Callable[[], WaitingAction], also: Callable[[], None] = lambda: None
) -> JournalEntry | None:
    """Saves the action that `prepare` returns, and lands it if it is ready. Returns its entry if it landed.

    `prepare` runs with no lock held, and again if anything changes meanwhile. `also` runs in the transaction.
    """
    while True:
        waiting = prepare()
        try:
            entry = _save_or_land(campaign, waiting, also)
        except Stale:
            store.refresh(campaign)
        else:
            if not waiting.is_open:
                land_the_next(campaign)
            return entry


def land_the_next(campaign: Campaign) -> None:
    """Lands in turn each action that was waiting only for an earlier one."""
    while rows := {each.id: each for each in accepted(campaign)}:
        ready = [
            id for id, progress in _progress_of_each(campaign, rows.values()).items() if progress.is_ready
        ]
        if not ready:
            return
        try:
            _save_or_land(campaign, rows[ready[0]], lambda: None)
        except Stale:
            store.refresh(campaign)
        except Refused:
            # It stays on the board, where Go ahead says why.
            return


def _save_or_land(
    campaign: Campaign, waiting: WaitingAction, also: Callable[[], None]
) -> JournalEntry | None:
    progress = present_progress(campaign, waiting) if waiting.status == waiting.Status.ACCEPTED else None
    if not (progress and progress.is_ready):
        with transaction.atomic():
            save(campaign, waiting, campaign.version if progress else None)
            also()
        return None

    action = action_of(waiting).model_copy(
        update={"rolls": tuple(progress.rolls), "version": campaign.version}
    )
    credit = Credit(waiting.gm or waiting.asked_by, waiting.asked_by, progress.rolled_by)
    return perform_once(landing(campaign, waiting, without_key, also), campaign, credit, action)[0]


def landing(
    campaign: Campaign, waiting: WaitingAction, once: Once, also: Callable[[], None] = lambda: None
) -> Once:
    """Returns a `Once` that saves an entry and marks the waiting action as landed, both or neither."""

    def save_both(save_entry: Save) -> str:
        waiting.status = waiting.Status.LANDED
        save(campaign, waiting)
        also()
        began, entry = campaign.now, save_entry()
        # Those that were behind it expect the clock to be where it leaves it.
        accepted(campaign).filter(at=began).update(at=campaign.now)
        campaign.waiting_actions.filter(pk=waiting.pk).update(entry=entry, at=campaign.now)
        return entry

    return lambda save_entry: once(partial(save_both, save_entry))

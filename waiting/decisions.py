"""What a GM decides about a waiting action: to approve or decline it, to ask for dice, or to go ahead."""

from copy import copy
from datetime import timedelta

from django.utils import timezone

from campaigns.models import Campaign
from campaigns.secrets import digest
from journal.reading import JournalEntry
from journal.store import current_state
from rules.action_base import Action
from waiting import store
from waiting.models import WaitingAction, who_is_asked
from waiting.progress import Progress, progress_of
from waiting.stored import action_of, set_action


def approved(campaign: Campaign, id: str, gm: str, action: Action) -> WaitingAction:
    """Returns the player's request, unsaved, marked as approved by `gm` and with `action` replacing what was asked."""
    waiting = store.find_open(campaign, id)
    if not can_be_changed(waiting):
        raise store.Gone
    asked = action_of(waiting)
    waiting.was_changed = action.type != asked.type or any(
        getattr(action, name) not in (value, None) for name, value in asked.stated().items()
    )
    waiting.gm = gm
    set_action(waiting, action)
    return waiting


def can_be_changed(waiting: WaitingAction) -> bool:
    """Returns whether it is a request that no GM has approved, and for which nobody has rolled."""
    return not (waiting.gm or waiting.answers)


def as_waiting(
    campaign: Campaign,
    gm: str,
    action: Action,
    summary: str,
    request: WaitingAction | None,
    asks_players: bool,
) -> WaitingAction | None:
    """Returns the GM's action as a waiting one, unsaved, or None if it can be played at once.

    It waits if it has a roll for a player, or if an earlier action is ahead of it. `request` is the player's request
    that it answers, as `approved` returns it.
    """
    if not (asks_players or store.accepted(campaign).exists()):
        return None
    waiting = copy(request) if request else WaitingAction(campaign=campaign, gm=gm, summary=summary)
    set_action(waiting, action)
    if waiting.was_changed:
        waiting.summary = summary
    # A trusted player's request that the GM changes keeps its place in the order.
    if waiting.status != waiting.Status.ACCEPTED:
        waiting.status, waiting.accepted, waiting.at = waiting.Status.ACCEPTED, timezone.now(), campaign.now
    waiting.asks = who_is_asked(bool(action.ask), asks_players)
    progress = store.present_progress(campaign, waiting)
    # A mistake is better shown in the form than when its turn comes.
    if progress.behind and (problem := progress_of(waiting, current_state(campaign), []).problem):
        raise problem
    is_for_players = (
        asks_players and not progress.problem and any(each.players for each in progress.questions)
    )
    return waiting if progress.behind or is_for_players else None


def decline(campaign: Campaign, id: str) -> WaitingAction:
    """Declines a request, or cancels an action that waits for dice. Returns it."""
    waiting = store.find_open(campaign, id)

    def prepare() -> WaitingAction:
        latest = store.find_open(campaign, id)
        latest.status = latest.Status.DECLINED
        return latest

    store.update(campaign, prepare)
    return waiting


def roll_the_rest(campaign: Campaign, id: str) -> JournalEntry | None:
    """Has Woundbook make every roll that is still to come. Returns the entry if that lands the action."""

    def prepare() -> WaitingAction:
        waiting = store.find_open(campaign, id)
        waiting.asks = waiting.Asks.NOBODY
        return waiting

    return store.update(campaign, prepare)


def warning_token(progress: Progress) -> str:
    """Returns a digest of the warning that the GM is shown, so that `go_ahead` accepts only that warning."""
    return digest(progress.warning + progress.behind)[:12]


def go_ahead(campaign: Campaign, id: str, gm: str, token: str) -> JournalEntry | None:
    """Accepts the warning that the GM saw, or puts the action first in the order. Returns its entry if it lands."""

    def prepare() -> WaitingAction:
        waiting = store.find_open(campaign, id)
        progress = store.present_progress(campaign, waiting)
        if waiting.status != waiting.Status.ACCEPTED or token != warning_token(progress):
            raise store.NothingToDo("That has changed since you saw it. Look again before you go on.")
        action = action_of(waiting)
        if progress.behind:
            waiting.accepted = min(each.accepted for each in store.load(campaign)) - timedelta(seconds=1)
            return waiting
        waiting.gm = waiting.gm or gm
        if not progress.to_confirm:
            waiting.at = campaign.now
        elif action.confirm is not True:
            set_action(
                waiting,
                action.model_copy(update={"confirm": (*(action.confirm or ()), *progress.to_confirm)}),
            )
        return waiting

    return store.update(campaign, prepare)

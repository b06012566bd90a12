"""Players' requests: making one within its limits, and taking one back."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import F
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.secrets import digest
from characters.models import Player
from characters.player_access import PlayerAccess
from journal.store import current_state
from rules.action_base import Action
from rules.dice.rolls import Dice
from rules.errors import ChartNeeded, Refused
from waiting import store
from waiting.models import WaitingAction, who_is_asked
from waiting.progress import try_visibly
from waiting.stored import set_action

MAX_WAITING, MAX_A_MINUTE = 5, 20


class TooMany(Refused):
    """The player has to wait before asking for more."""


class AlreadySent(Refused):
    """The same request has been stored from the same page."""


def make_request(
    campaign: Campaign, player: PlayerAccess, character_id: str, action: Action, summary: str, number: int
) -> None:
    """Stores a request, which lands at once if the player is trusted and it needs nothing more.

    `number` is how many requests the player had made when their page was drawn, and tells a resend from a new one.
    A `Refused` from here says only what the player may see.
    """
    id = digest(f"{player.id} {number} {summary}")[:12]
    requests = WaitingAction.objects.filter(player=player.id)

    def prepare() -> WaitingAction:
        if requests.filter(pk=id).exists():
            raise AlreadySent("That had already been sent. To ask for the same again, wait a moment.")
        require_room(1)
        state = current_state(campaign)
        # The GM picks any chart. The trial has its own dice, so it gives away nothing of those that will count.
        with suppress(ChartNeeded):
            try_visibly(action, state, Dice(id))
        waiting = WaitingAction(
            id, campaign=campaign, player_id=player.id, character=character_id, summary=summary
        )
        set_action(waiting, action)
        is_trusted = player.role == Player.Role.TRUSTED
        waiting.status = waiting.Status.ACCEPTED if is_trusted else waiting.Status.REQUESTED
        waiting.at, waiting.asks = state.now, who_is_asked(campaign.ask_for_dice, campaign.players_roll)
        return waiting

    def require_room(more: int) -> None:
        if requests.filter(created__gt=timezone.now() - timedelta(minutes=1)).count() + more > MAX_A_MINUTE:
            raise TooMany(f"A link can ask for {MAX_A_MINUTE} things a minute. Try again in a moment.")
        if requests.filter(status__in=WaitingAction.OPEN).count() + more > MAX_WAITING:
            raise TooMany(f"You have {MAX_WAITING} requests waiting. Take one back, or wait for the GM.")

    def count_it() -> None:
        # Again under the lock, so that many at once cannot pass the limits.
        require_room(0)
        if not Player.objects.filter(secret=player.secret, role=player.role).update(
            requests_made=F("requests_made") + 1
        ):
            raise Refused("Your GM has just changed what this link can do. Try again.")

    store.update(campaign, prepare, count_it)


def take_back(campaign: Campaign, player: PlayerAccess, id: str) -> None:
    """Withdraws a request of the player's that the GM has not answered or that cannot be done, or raises `Gone`."""

    def prepare() -> WaitingAction:
        waiting = store.find_open(campaign, id)
        is_accepted = waiting.status == waiting.Status.ACCEPTED
        if waiting.player_id != player.id or (
            is_accepted and not store.present_progress(campaign, waiting).visible_refusal
        ):
            raise store.Gone
        waiting.status = waiting.Status.WITHDRAWN
        return waiting

    store.update(campaign, prepare)

"""A campaign at one version, as live pages read it."""

from functools import cached_property, lru_cache, partial
from threading import Lock

from calendars.dates import Dates, dates_of
from campaigns import access
from campaigns.models import Campaign
from characters.player_access import PlayerAccess, access_by_secret
from journal import nights, store
from rules.memo import memoized
from waiting import store as waiting_store
from waiting.models import WaitingAction
from waiting.progress import Progress
from waiting.queue import progress_in_order

# How many of the latest shared notes a phone shows. Recaps have the rest.
SHARED_NOTES = 2


@lru_cache(maxsize=1_024)
def rendering_lock(campaign_id: str) -> Lock:
    """Returns the lock under which a campaign's live updates are rendered, one at a time.

    Python runs one thread at a time, so two that overlap both end late, and both work out what they could share.
    """
    return Lock()


class CampaignView:
    """What every viewer's page is rendered from. Each part is loaded once, and only if it is used."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.state = store.current_state(campaign)
        self.version = campaign.version

    @cached_property
    def dates(self) -> Dates:
        return dates_of(self.campaign)

    @cached_property
    def players(self) -> dict[str, PlayerAccess]:
        """The players whose links work, by the link's secret."""
        return access_by_secret(self.campaign)

    @cached_property
    def waiting(self) -> list[WaitingAction]:
        """The latest finished waiting actions, followed by the open ones."""
        campaign = self.campaign
        return memoized(("waiting", campaign.pk), campaign.waiting_key, partial(waiting_store.load, campaign))

    @cached_property
    def progress(self) -> dict[str, Progress]:
        """What each accepted waiting action still needs, by its id."""
        campaign, state = self.campaign, self.state
        if not any(each.status == each.Status.ACCEPTED for each in self.waiting):
            return {}
        inputs = campaign.waiting_key, campaign.cache_key, state.table_set, self.players
        work_out = partial(progress_in_order, self.waiting, state, self.players.values())
        return memoized(("progress", campaign.pk), inputs, work_out)

    @cached_property
    def shared_notes(self) -> list[nights.SharedNote]:
        return nights.shared_notes(self.campaign, SHARED_NOTES)

    def has_gm(self, user_id: int | None) -> bool:
        """Returns whether the user is one of the campaign's GMs."""
        return user_id is not None and bool(access.campaigns_run_by(user_id, self.campaign.pk))

"""A campaign at one version, as live pages read it."""

from functools import cached_property

from calendars.dates import Dates, dates_of
from campaigns import access
from campaigns.models import Campaign
from characters.player_access import PlayerAccess, access_by_secret
from journal import nights, store

# How many of the latest shared notes a phone shows. Recaps have the rest.
SHARED_NOTES = 2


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
    def shared_notes(self) -> list[nights.SharedNote]:
        return nights.shared_notes(self.campaign, SHARED_NOTES)

    def has_gm(self, user_id: int | None) -> bool:
        return user_id is not None and bool(access.campaigns_run_by(user_id, self.campaign.pk))

"""A campaign at one version: what its screens are drawn from. Each part is loaded once, and only if it is used."""

from functools import cached_property
from typing import NamedTuple

from calendars.dates import Dates, dates_of
from campaigns.models import Campaign
from journal import store


class PlayerAccess(NamedTuple):
    """A player, and the row ids of their characters by key."""

    name: str
    secret: str
    characters: dict[str, int]


class CampaignView:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.state = store.present(campaign)
        self.version = campaign.version

    @cached_property
    def dates(self) -> Dates:
        return dates_of(self.campaign)

    @cached_property
    def players(self) -> dict[str, PlayerAccess]:
        """By their link's secret."""
        access_by_secret: dict[str, PlayerAccess] = {}
        players = self.campaign.players.with_working_link()
        rows = players.order_by().values_list("secret", "name", "characters__key", "characters")
        for secret, name, key, row_id in rows:
            player_access = access_by_secret.setdefault(secret, PlayerAccess(name, secret, {}))
            if key:
                player_access.characters[key] = row_id
        return access_by_secret

    def is_run_by(self, user_id: int | None) -> bool:
        return user_id is not None and self.campaign.gms.filter(pk=user_id).exists()

"""A campaign at one version: what its screens are drawn from. Each part is loaded once, and only if it is used."""

from functools import cached_property
from typing import NamedTuple

from campaigns.models import Campaign
from healing.dates import Dates, dates_of
from journal import store


class Seat(NamedTuple):
    """A player, and the row ids of their characters by key."""

    name: str
    secret: str
    characters: dict[str, int]


class Moment:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.state = store.present(campaign)
        self.version = campaign.version

    @cached_property
    def dates(self) -> Dates:
        return dates_of(self.campaign)

    @cached_property
    def players(self) -> dict[str, Seat]:
        """By their link's secret."""
        seats: dict[str, Seat] = {}
        players = self.campaign.players.with_working_link()
        rows = players.order_by().values_list("secret", "name", "characters__key", "characters")
        for secret, name, key, row_id in rows:
            seat = seats.setdefault(secret, Seat(name, secret, {}))
            if key:
                seat.characters[key] = row_id
        return seats

    def is_run_by(self, user_id: int | None) -> bool:
        return user_id is not None and self.campaign.gms.filter(pk=user_id).exists()

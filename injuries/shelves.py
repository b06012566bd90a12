"""Campaigns' tables as the rules take them."""

from typing import cast

from campaigns.models import Campaign
from rules.settings import System
from rules.shelf import Edition, Shelf, builtin_edition, builtin_shelf


def shelf_of(campaign: Campaign) -> Shelf:
    return builtin_shelf(cast(System, campaign.system))


def edition(key: str, number: int) -> Edition:
    """A published version of a table, as a journal entry recorded it."""
    return builtin_edition(key)

"""Campaigns' tables as the rules take them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Q

from campaigns.models import Campaign
from injuries.models import TablePick, TableVersion, WoundTable
from rules import builtin
from rules.errors import Refused
from rules.shelf import Edition, Shelf, builtin_edition
from rules.tables import Table

# The roles that one table fills for a whole campaign. Each is also the key of its built-in.
USUAL_ROLES = builtin.BY_SYSTEM["severity"]


@dataclass(frozen=True)
class CampaignShelf(Shelf):
    campaign_id: str | None = None

    def find(self, wanted: str) -> Edition:
        """A table that is off the shelf still serves a character who has it, and a replay that leads to it."""
        try:
            return super().find(wanted)
        except Refused:
            replayed = any(wanted in links_of(pinned.table) for pinned in self.pinned.values())
            for found in _latest({wanted}, self.campaign_id):
                if replayed or found.table.role == "location":
                    return found
            raise


def shelf_of(campaign: Campaign) -> Shelf:
    rows = list(TablePick.objects.filter(campaign=campaign).values_list("key", "table__version", "usual_for"))
    defaults = builtin.BY_SYSTEM[campaign.system]
    picks = [edition(key, number or builtin.NEWEST[key]) for key, number, _ in rows] or list(
        map(builtin_edition, defaults)
    )
    usual: dict[str, Edition] = {
        role: pick for pick, (_, _, role) in zip(picks, rows, strict=False) if pick.table.role == role
    }
    # The rules take the first pick for a role, so the usual one leads: a horse's table must not.
    needed: set[str] = {*defaults, *(pick.table.role for pick in picks)}
    first = [usual.get(role) or builtin_edition(role) for role in USUAL_ROLES if role in needed]
    placed = {*USUAL_ROLES, *(each.key for each in first)}
    picked = (*first, *(pick for pick in picks if pick.key not in placed))
    return CampaignShelf(picked, led_to(picked, campaign.pk), campaign_id=campaign.pk)


@lru_cache(maxsize=256)
def edition(key: str, number: int) -> Edition:
    """A published version of a table, as a journal entry recorded it."""
    if key in builtin.KEYS:
        return builtin_edition(key, number)
    content = TableVersion.objects.values_list("content", flat=True).get(table=key, number=number)
    return Edition(key, number, Table.model_validate_json(content))


def led_to(editions: Iterable[Edition], campaign_id: str | None) -> tuple[Edition, ...]:
    """Every other stored table that these lead to, however many steps away."""
    reached = list(editions)
    seen = {*builtin.KEYS, *(each.key for each in reached)}
    linked: list[Edition] = []
    while wanted := {key for each in reached for key in links_of(each.table)} - seen:
        seen |= wanted
        reached = _latest(wanted, campaign_id)
        linked += reached
    return tuple(linked)


def links_of(table: Table) -> set[str]:
    return {row.then for row in table.rows if row.then}


def _latest(keys: set[str], campaign_id: str | None) -> list[Edition]:
    tables = WoundTable.objects.filter(
        Q(campaign=None) | Q(campaign=campaign_id), key__in=keys, version__gt=0
    )
    return [edition(key, number) for key, number in tables.order_by("key").values_list("key", "version")]

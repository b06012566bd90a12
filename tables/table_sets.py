"""Loads and caches each campaign's table set: the published tables that the rules roll on."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial

from django.db.models import Q, QuerySet

from campaigns.compiled import compiled
from campaigns.models import Campaign
from campaigns.secrets import new_id
from rules.errors import Refused
from rules.ruleset import Ruleset
from rules.state import State
from rules.stored import Stored
from rules.tables import builtin
from rules.tables.table import Table
from rules.tables.table_set import (
    USUAL_ROLES,
    LazyTable,
    PublishedTable,
    TableSet,
    builtin_published_table,
    is_of_a_ruleset,
)
from tables import ruleset_tables
from tables.models import TablePick, TableSetCacheKey, TableVersion, WoundTable

# Of two damage charts with one name, the one from the later source is in play.
SOURCES = ("built-in", "library", "campaign")

# Each key in order, with the role that it fills for everyone, if any.
Picks = dict[str, str]
# In place of a role, this puts one of the ruleset's tables out of play.
OUT_OF_PLAY = "nothing"


@dataclass(frozen=True)
class CampaignTableSet(TableSet):
    campaign_id: str | None = None

    def find(self, wanted: str) -> PublishedTable:
        """Returns a table in play, or one out of play if it gives hit locations or a replayed table leads to it."""
        try:
            return super().find(wanted)
        except Refused:
            replayed = any(
                wanted in links_of(each.table) for each in self.pinned.values() if not isinstance(each, str)
            )
            found = _published_rows(self.campaign_id, key=wanted).get(wanted)
            if found and (replayed or found.role == "location"):
                return _latest_version(found)
            raise


def table_set_of(campaign: Campaign) -> TableSet:
    """Returns a campaign's table set, usually with one small query. A table's rows are read when first used."""
    return _cached_table_set(campaign.pk, campaign.ruleset, frozenset(_cache_keys(campaign.pk)))


@compiled
def _cache_keys(campaign_id: str) -> QuerySet[TableSetCacheKey, tuple[str]]:
    return TableSetCacheKey.objects.filter(Q(campaign=campaign_id) | Q(campaign=None)).values_list("value")


def with_tables(state: State, campaign: Campaign) -> State:
    """Returns the state with the campaign's table set, which is not loaded unless it is used."""
    return replace(state, picked_tables=cache(partial(table_set_of, campaign)))


def invalidate(campaign_id: str | None) -> None:
    """Makes every process reload the campaign's table set, or with None, all of them."""
    if not TableSetCacheKey.objects.filter(campaign=campaign_id).update(value=new_id()):
        TableSetCacheKey.objects.create(campaign_id=campaign_id)


@lru_cache(maxsize=256)
def _cached_table_set(campaign_id: str, ruleset: Ruleset, cache_keys: frozenset[tuple[str]]) -> TableSet:
    picks = picks_of(campaign_id)
    tables = built_in_rows() | (_published_rows(campaign_id) if picks else {})
    return assemble(campaign_id, ruleset, picks, tables)


def assemble(campaign_id: str, ruleset: Ruleset, picks: Picks, tables: Mapping[str, WoundTable]) -> TableSet:
    """Returns the table set that those picks give. `tables` has the built-in and the stored ones."""
    keys = in_play(ruleset, picks, tables)
    return CampaignTableSet(
        tuple(_latest_version(tables[key]) for key in keys),
        _linked_tables(keys, keys, tables),
        own=ruleset.tables,
        out_of_play=frozenset(key for key, role in picks.items() if role == OUT_OF_PLAY),
        for_everyone=tuple(key for key, role in picks.items() if role in USUAL_ROLES),
        campaign_id=campaign_id,
    )


def picks_of(campaign_id: str) -> Picks:
    return dict(TablePick.objects.filter(campaign=campaign_id).values_list("key", "usual_for"))


def without_the_rulesets(picks: Picks) -> Picks:
    """Returns the picks without those of the ruleset's own tables, which the ruleset may no longer have."""
    return {key: role for key, role in picks.items() if not is_of_a_ruleset(key)}


def in_play(ruleset: Ruleset, picks: Picks, tables: Mapping[str, WoundTable]) -> list[str]:
    """Returns the keys of the stored and built-in tables in play. Built-ins fill any role that is left empty."""
    own_roles = {each.role for each in ruleset.tables if picks.get(each.key) != OUT_OF_PLAY}
    defaults, picks = ruleset.built_in_tables, without_the_rulesets(picks)
    roles = {tables[key].role for key in picks}
    keys = [*(() if "chart" in roles else defaults), *picks]
    usual = {role: key for key, role in picks.items() if tables[key].role == role}
    # The rules take the first pick for a role, so the campaign's usual table goes before a horse's.
    filled = {*defaults, *roles} - (own_roles - usual.keys())
    first = [usual.get(role, role) for role in USUAL_ROLES if role in filled]
    slots: dict[tuple[str, str], WoundTable] = {}
    for table in (tables[key] for key in keys if key not in (*USUAL_ROLES, *first)):
        holder = slots.setdefault(table.slot, table)
        if SOURCES.index(table.source) > SOURCES.index(holder.source):
            slots[table.slot] = table
    return [*first, *(table.key for table in slots.values())]


@lru_cache(maxsize=64)
def published_table(key: str, number: int) -> PublishedTable:
    """Returns one published version of a stored or built-in table."""
    if key in builtin.KEYS:
        return builtin_published_table(key, number)
    content = TableVersion.objects.values_list("content", flat=True).get(table=key, number=number)
    return PublishedTable(key, number, Stored(Table).read(content))


def tables_led_to(tables: Iterable[PublishedTable], campaign_id: str | None) -> tuple[PublishedTable, ...]:
    """Returns every other table that can be reached from these, apart from the built-ins."""
    links = {each.key: sorted(links_of(each.table)) for each in tables}
    starts, stored = [key for keys in links.values() for key in keys], _published_rows(campaign_id)
    found = _linked_tables(starts, links, stored)
    reached = reachable_keys(starts, stored)
    if campaign_id and any(map(is_of_a_ruleset, reached)):
        ruleset = Campaign.objects.get(pk=campaign_id).ruleset
        own, keys = ruleset_tables.published(ruleset), reachable_keys(reached, ruleset_tables.rows(ruleset))
        found += tuple(own[key] for key in keys if key in own and key not in links)
    return found


def links_of(table: Table) -> set[str]:
    """Returns the keys of the tables that a table's rows lead to."""
    return {row.then for row in table.rows if row.then}


def reachable(starts: Iterable[str], leads_to: Mapping[str, Iterable[str]]) -> list[str]:
    """Returns the starting nodes of a graph, and then every node that can be reached from them."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for key in found:
        found += [target for target in leads_to.get(key, ()) if target not in seen]
        seen.update(leads_to.get(key, ()))
    return found


def reachable_keys(starts: Iterable[str], tables: Mapping[str, WoundTable]) -> list[str]:
    """Returns those keys, and every key that can be reached from them by the tables' links."""
    return reachable(starts, {key: table.leads_to for key, table in tables.items()})


@cache
def built_in_rows() -> dict[str, WoundTable]:
    """Returns the built-in tables as model instances that are never saved, by key."""
    return {key: WoundTable.describing(key, builtin.NEWEST[key], builtin.table(key)) for key in builtin.KEYS}


def _linked_tables(
    starts: list[str], but: Iterable[str], tables: Mapping[str, WoundTable]
) -> tuple[PublishedTable, ...]:
    """Returns the latest version of each stored table that is reached from `starts`, except those in `but`."""
    left_out = {*builtin.KEYS, *but}
    keys = reachable_keys(starts, tables)
    stored = (key for key in keys if key in tables and not is_of_a_ruleset(key))
    return tuple(_latest_version(tables[key]) for key in stored if key not in left_out)


def _published_rows(campaign_id: str | None, **only: str) -> dict[str, WoundTable]:
    """Returns the published tables of the campaign and the library by key, without their drafts."""
    tables = WoundTable.objects.filter(Q(campaign=None) | Q(campaign=campaign_id), version__gt=0, **only)
    return {table.key: table for table in tables.defer("draft")}


def _latest_version(table: WoundTable) -> PublishedTable:
    """Returns a table's latest version, whose rows are not loaded until they are used."""
    key, number = table.key, table.version
    if key in builtin.KEYS:
        return builtin_published_table(key)
    unread = LazyTable(
        table.name, table.role, frozenset(table.features), lambda: published_table(key, number).table
    )
    return PublishedTable(key, number, unread)

"""Campaigns' tables as the rules take them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.secrets import new_id
from rules.errors import Refused
from rules.stored import Stored
from rules.tables import builtin
from rules.tables.table import Table
from rules.tables.table_set import PublishedTable, TableSet, Unread, builtin_published_table
from tables.models import TablePick, TablesMark, TableVersion, WoundTable

# The roles that one table fills for a whole campaign. Each is also the key of its built-in.
USUAL_ROLES = builtin.BY_SYSTEM["severity"]
# Of two damage charts with one name, the one from the later source is in play.
SOURCES = ("built-in", "library", "campaign")

# Each key in order, with the role that it fills for everyone, if any.
Picks = dict[str, str]


@dataclass(frozen=True)
class CampaignTableSet(TableSet):
    campaign_id: str | None = None

    def find(self, wanted: str) -> PublishedTable:
        """A table that is off the shelf still serves a character who has it, and a replay that leads to it."""
        try:
            return super().find(wanted)
        except Refused:
            replayed = any(wanted in links_of(pinned.table) for pinned in self.pinned.values())
            found = _published(self.campaign_id, key=wanted).get(wanted)
            if found and (replayed or found.role == "location"):
                return _newest(found)
            raise


def table_set_of(campaign: Campaign) -> TableSet:
    """Takes one small query, however many tables are in play. A table's rows are read when they are used."""
    marks = TablesMark.objects.filter(Q(campaign=campaign) | Q(campaign=None))
    return _table_set(campaign.pk, campaign.system, frozenset(marks.values_list("mark", flat=True)))


def renew(campaign_id: str | None) -> None:
    """Makes every process read shelves anew. Call it on changing a campaign's picks, or publishing."""
    if not TablesMark.objects.filter(campaign=campaign_id).update(mark=new_id()):
        TablesMark.objects.create(campaign_id=campaign_id)


@lru_cache(maxsize=64)
def _table_set(campaign_id: str, system: str, marks: frozenset[str]) -> TableSet:
    picks = picks_of(campaign_id)
    tables = built_in_rows() | (_published(campaign_id) if picks else {})
    keys = in_play(system, picks, tables)
    picked = tuple(_newest(tables[key]) for key in keys)
    return CampaignTableSet(picked, _linked(keys, keys, tables), campaign_id=campaign_id)


def picks_of(campaign_id: str) -> Picks:
    return dict(TablePick.objects.filter(campaign=campaign_id).values_list("key", "usual_for"))


def in_play(system: str, picks: Picks, tables: Mapping[str, WoundTable]) -> list[str]:
    """The keys of the tables that those picks put in play. Built-ins fill any role that the system needs."""
    defaults = builtin.BY_SYSTEM[system]
    roles = {tables[key].role for key in picks}
    keys = [*(() if "chart" in roles else defaults), *picks]
    usual = {role: key for key, role in picks.items() if tables[key].role == role}
    # The rules take the first pick for a role, so the usual one leads: a horse's table must not.
    first = [usual.get(role, role) for role in USUAL_ROLES if role in (*defaults, *roles)]
    places: dict[tuple[str, str], WoundTable] = {}
    for table in (tables[key] for key in keys if key not in (*USUAL_ROLES, *first)):
        holder = places.setdefault(table.place, table)
        if SOURCES.index(table.source) > SOURCES.index(holder.source):
            places[table.place] = table
    return [*first, *(table.key for table in places.values())]


@lru_cache(maxsize=64)
def published_table(key: str, number: int) -> PublishedTable:
    """A published version of a table, as a journal entry recorded it."""
    if key in builtin.KEYS:
        return builtin_published_table(key, number)
    content = TableVersion.objects.values_list("content", flat=True).get(table=key, number=number)
    return PublishedTable(key, number, Stored(Table).read(content))


def led_to(published_tables: Iterable[PublishedTable], campaign_id: str | None) -> tuple[PublishedTable, ...]:
    """Every other stored table that these lead to, however many steps away."""
    links = {each.key: sorted(links_of(each.table)) for each in published_tables}
    return _linked([key for keys in links.values() for key in keys], links, _published(campaign_id))


def links_of(table: Table) -> set[str]:
    return {row.then for row in table.rows if row.then}


def reached(starts: Iterable[str], leads_to: Mapping[str, Iterable[str]]) -> list[str]:
    """Those keys, and every key that they lead to."""
    found = list(dict.fromkeys(starts))
    seen = set(found)
    for key in found:
        found += [target for target in leads_to.get(key, ()) if target not in seen]
        seen.update(leads_to.get(key, ()))
    return found


@cache
def built_in_rows() -> dict[str, WoundTable]:
    """The built-ins as rows that are never saved, by key."""
    rows = {key: WoundTable(key=key, version=builtin.NEWEST[key], changed=False) for key in builtin.KEYS}
    for key, row in rows.items():
        table = builtin.table(key)
        row.name, row.role, row.dice, row.leads_to = table.name, table.role, table.dice, list(links_of(table))
    return rows


def _linked(
    starts: list[str], but: Iterable[str], tables: Mapping[str, WoundTable]
) -> tuple[PublishedTable, ...]:
    left_out = {*builtin.KEYS, *but}
    keys = reached(starts, {key: table.leads_to for key, table in tables.items()})
    return tuple(_newest(tables[key]) for key in keys if key in tables and key not in left_out)


def _published(campaign_id: str | None, **only: str) -> dict[str, WoundTable]:
    tables = WoundTable.objects.filter(Q(campaign=None) | Q(campaign=campaign_id), version__gt=0, **only)
    return {table.key: table for table in tables.defer("draft")}


def _newest(table: WoundTable) -> PublishedTable:
    key, number = table.key, table.version
    if key in builtin.KEYS:
        return builtin_published_table(key)
    unread = Unread(
        table.name, table.role, frozenset(table.features), lambda: published_table(key, number).table
    )
    return PublishedTable(key, number, unread)

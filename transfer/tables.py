"""A campaign's tables in its file. Those that it uses from the library go along, and arrive as its own."""

from collections.abc import Iterable, Iterator, Mapping

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.secrets import new_id
from tables import draft_store, export, links, picks, publishing, table_sets
from tables.drafts.draft import HEAD, Draft, Line
from tables.drafts.from_table import draft_of
from tables.models import WoundTable
from transfer.file_format import DraftCells, FiledTable, Pick


def picks_of(campaign: Campaign) -> list[Pick]:
    return [Pick(key=key, usual_for=role) for key, role in table_sets.picks_of(campaign.pk).items()]


def tables_of(campaign: Campaign, used: Iterable[str]) -> Iterator[FiledTable]:
    """Its own, those that are `used`, and all that these lead to, read one at a time."""
    seen = WoundTable.objects.filter(Q(campaign=campaign) | Q(campaign=None, version__gt=0))
    tables = {table.key: table for table in seen.defer("draft").order_by("name", "key")}
    own = [key for key, table in tables.items() if table.campaign_id]
    drafted = [
        key for table in tables.values() if (draft := _changes(table)) for key in links.links_in(draft)
    ]
    wanted = table_sets.reached(
        [*own, *used, *drafted], {key: table.leads_to for key, table in tables.items()}
    )
    return (_filed(tables[key], _changes(tables[key])) for key in wanted if key in tables)


def _changes(table: WoundTable) -> Draft | None:
    """The draft of a campaign's own table, if it has unpublished changes."""
    if table.campaign_id and table.changed:
        return draft_store.draft_in(WoundTable.objects.get(key=table.key))
    return None


def _filed(table: WoundTable, draft: Draft | None) -> FiledTable:
    cells = draft and DraftCells(head=draft.head.cells, rows=[row.cells for row in draft.rows if row.counts])
    published = table_sets.published_table(table.key, table.version).table if table.version else None
    return FiledTable(key=table.key, published=published, draft=cells, retired=table.retired)


def store_tables(campaign: Campaign, tables: Iterable[FiledTable], picked: list[Pick]) -> dict[str, str]:
    """Every table gets a new key, so that the file can name no stored one. Returns those by the file's keys."""
    keys = {table.key: new_id() for table in tables}
    for table in tables:
        _store(campaign, table, keys)
    picks.store(campaign, {keys.get(pick.key, pick.key): pick.usual_for for pick in picked})
    return keys


def _store(campaign: Campaign, filed: FiledTable, keys: Mapping[str, str]) -> None:
    table = WoundTable(key=keys[filed.key], campaign=campaign, changed=bool(filed.draft))
    published = filed.published and export.with_names(filed.published, keys)
    if filed.draft:
        draft_store.keep(table, _draft(filed.draft, keys))
    elif published:
        draft_store.keep(table, draft_of(published))
    table.save(force_insert=True)
    if published:
        publishing.next_version(table, published, campaign.owner.username).save()
        table.retired = filed.retired
        table.save()


def _draft(cells: DraftCells, keys: Mapping[str, str]) -> Draft:
    rows = [Line(cells=row) for row in cells.rows]
    for row in rows:
        if key := keys.get(row["then"].strip()):
            row.cells["then"] = key
    return Draft(head=Line(id=HEAD, cells=cells.head), rows=rows)

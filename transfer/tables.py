"""Writes a campaign's tables to its file, and stores them from one. Library tables arrive as its own."""

from collections.abc import Iterable, Iterator, Mapping

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.secrets import new_id
from tables import draft_store, export, links, picks, publishing, table_sets
from tables.drafts.draft import HEAD, Draft, Line, draft_of
from tables.models import WoundTable
from transfer.file_format import DraftCells, FiledTable, Pick


def picks_of(campaign: Campaign) -> list[Pick]:
    return [Pick(key=key, usual_for=role) for key, role in table_sets.picks_of(campaign.pk).items()]


def tables_of(campaign: Campaign, used: Iterable[str]) -> Iterator[FiledTable]:
    """Yields the campaign's own tables, those in `used`, and all that they lead to, reading one at a time."""
    visible = WoundTable.objects.filter(Q(campaign=campaign) | Q(campaign=None, version__gt=0))
    tables = {table.key: table for table in visible.defer("draft").order_by("name", "key")}
    own = [key for key, table in tables.items() if table.campaign_id]
    drafts = filter(None, map(_changed_draft, tables.values()))
    drafted = [key for draft in drafts for key in links.links_in(draft)]
    wanted = table_sets.reachable_keys([*own, *used, *drafted], tables)
    return (_for_file(tables[key], _changed_draft(tables[key])) for key in wanted if key in tables)


def _changed_draft(table: WoundTable) -> Draft | None:
    """Returns the draft of a campaign's own table, if it has unpublished changes."""
    if table.campaign_id and table.changed:
        return draft_store.load_draft(WoundTable.objects.get(key=table.key))
    return None


def _for_file(table: WoundTable, draft: Draft | None) -> FiledTable:
    """Returns a table as the file holds it: its latest version, and any changed draft."""
    cells = draft and DraftCells(
        head=draft.head.cells, rows=[row.cells for row in draft.rows if row.is_filled]
    )
    published = table_sets.published_table(table.key, table.version).table if table.version else None
    return FiledTable(key=table.key, published=published, draft=cells, retired=table.retired)


def store_tables(campaign: Campaign, tables: Iterable[FiledTable], picked: list[Pick]) -> dict[str, str]:
    """Stores a file's tables and picks under new keys, to avoid clashes. Returns each new key by its old one."""
    keys = {table.key: new_id() for table in tables}
    for table in tables:
        _store_table(campaign, table, keys)
    picks.store(campaign, {keys.get(pick.key, pick.key): pick.usual_for for pick in picked})
    return keys


def _store_table(campaign: Campaign, filed: FiledTable, keys: Mapping[str, str]) -> None:
    """Saves one table of the file, with its links changed to the new keys."""
    table = WoundTable(key=keys[filed.key], campaign=campaign, changed=bool(filed.draft))
    published = filed.published and export.with_names(filed.published, keys)
    if filed.draft:
        draft_store.set_draft(table, _draft_from_file(filed.draft, keys))
    elif published:
        draft_store.set_draft(table, draft_of(published))
    table.save(force_insert=True)
    if published:
        publishing.next_version(table, published, campaign.owner.username).save()
        table.retired = filed.retired
        table.save()


def _draft_from_file(cells: DraftCells, keys: Mapping[str, str]) -> Draft:
    """Returns the file's cells as a draft, with its links changed to the new keys."""
    rows = [Line(cells=row) for row in cells.rows]
    for row in rows:
        if key := keys.get(row["then"].strip()):
            row.cells["then"] = key
    return Draft(head=Line(id=HEAD, cells=cells.head), rows=rows)

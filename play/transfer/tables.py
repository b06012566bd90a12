"""A campaign's tables in its file. Those that it uses from the library go along, and arrive as its own."""

from collections.abc import Iterable, Mapping

from django.db.models import Q

from campaigns.models import Campaign
from campaigns.secrets import new_id
from injuries import export, shelves
from injuries.drafts.draft import HEAD, Draft, Line
from injuries.drafts.writing import draft_of
from injuries.models import TablePick, WoundTable
from injuries.tables import drafting, links
from play.transfer.contents import CampaignFile, DraftCells, FiledTable, Pick


def picks_of(campaign: Campaign) -> list[Pick]:
    return [Pick(**row) for row in TablePick.objects.filter(campaign=campaign).values("key", "usual_for")]


def tables_of(campaign: Campaign, used: Iterable[str]) -> list[FiledTable]:
    """Its own, those that are `used`, and all that these lead to."""
    seen = WoundTable.objects.filter(Q(campaign=campaign) | Q(campaign=None, version__gt=0))
    tables = {table.key: table for table in seen.defer("draft").order_by("name", "key")}
    drafts = {key: drafting.draft_in(t) for key, t in tables.items() if t.campaign_id and t.changed}
    own = [key for key, table in tables.items() if table.campaign_id]
    drafted = [key for draft in drafts.values() for key in links.links_in(draft)]
    wanted = links.reached([*own, *used, *drafted], {key: table.leads_to for key, table in tables.items()})
    return [_filed(tables[key], drafts.get(key)) for key in wanted if key in tables]


def _filed(table: WoundTable, draft: Draft | None) -> FiledTable:
    cells = draft and DraftCells(head=draft.head.cells, rows=[row.cells for row in draft.rows if row.counts])
    published = shelves.edition(table.key, table.version).table if table.version else None
    return FiledTable(key=table.key, published=published, draft=cells, retired=table.retired)


def store_tables(campaign: Campaign, file: CampaignFile) -> dict[str, str]:
    """Every table gets a new key, so that the file can name no stored one. Returns those by the file's keys."""
    keys = {table.key: new_id() for table in file.tables}
    for table in file.tables:
        _store(campaign, table, keys)
    TablePick.objects.bulk_create(
        TablePick(
            campaign=campaign,
            key=keys.get(pick.key, pick.key),
            table_id=keys.get(pick.key),
            usual_for=pick.usual_for,
        )
        for pick in file.picks
    )
    return keys


def _store(campaign: Campaign, filed: FiledTable, keys: Mapping[str, str]) -> None:
    table = WoundTable(
        key=keys[filed.key], campaign=campaign, retired=filed.retired, changed=bool(filed.draft)
    )
    published = filed.published and export.with_names(filed.published, keys)
    if published:
        drafting.keep(table, draft_of(published))
        table.version = 1
    if filed.draft:
        drafting.keep(table, _draft(filed.draft, keys))
    table.save(force_insert=True)
    if published:
        content = published.model_dump_json(exclude_defaults=True)
        table.versions.create(number=1, content=content, author=campaign.owner.username)


def _draft(cells: DraftCells, keys: Mapping[str, str]) -> Draft:
    rows = [Line(cells=row) for row in cells.rows]
    for row in rows:
        if key := keys.get(row["then"].strip()):
            row.cells["then"] = key
    return Draft(head=Line(id=HEAD, cells=cells.head), rows=rows)

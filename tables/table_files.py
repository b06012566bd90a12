"""Writing a stored table to a file."""

from rules.tables.table_set import PublishedTable
from tables import export, table_sets
from tables.importers.limits import MAX_TABLES
from tables.scope import TableScope

CONTENT_TYPES = {"json": "application/json", "csv": "text/csv", "md": "text/markdown"}
# As stored. Indented, the tables still fit in a file that can be imported.
MAX_CARRIED_BYTES = 1_500_000


def written(table_scope: TableScope, published_table: PublishedTable, form: str) -> str:
    """JSON carries the tables that rows lead to, unless they are too much for one file."""
    linked = table_sets.led_to([published_table], table_scope.campaign_id)
    size = sum(table_scope.tables[each.key].published_bytes for each in (published_table, *linked))
    if form == "json" and len(linked) < MAX_TABLES and size <= MAX_CARRIED_BYTES:
        return export.as_json(published_table.table, {other.key: other.table for other in linked})
    table = export.with_names(published_table.table, {other.key: other.name for other in linked})
    if form == "json":
        return export.as_json(table)
    return export.as_csv(table) if form == "csv" else export.as_markdown(table)

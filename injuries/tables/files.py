"""Writing a stored table to a file."""

from injuries import export, shelves
from injuries.reading.limits import MAX_TABLES
from injuries.tables.bookcase import Bookcase
from rules.shelf import Edition

CONTENT_TYPES = {"json": "application/json", "csv": "text/csv", "md": "text/markdown"}
# As stored. Indented, the tables still fit in a file that can be imported.
MAX_CARRIED_BYTES = 1_500_000


def written(bookcase: Bookcase, edition: Edition, form: str) -> str:
    """JSON carries the tables that rows lead to, unless they are too much for one file."""
    linked = shelves.led_to([edition], bookcase.campaign_id)
    size = sum(bookcase.tables[each.key].published_bytes for each in (edition, *linked))
    if form == "json" and len(linked) < MAX_TABLES and size <= MAX_CARRIED_BYTES:
        return export.as_json(edition.table, {other.key: other.table for other in linked})
    table = export.with_names(edition.table, {other.key: other.name for other in linked})
    if form == "json":
        return export.as_json(table)
    return export.as_csv(table) if form == "csv" else export.as_markdown(table)

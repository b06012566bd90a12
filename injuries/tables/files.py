"""Storing the tables of a file with their links, and writing a stored table to one."""

from collections.abc import Sequence

from campaigns.secrets import digest, new_id
from injuries import export, shelves
from injuries.drafts.writing import draft_of
from injuries.tables import drafting, publishing
from injuries.tables.bookcase import Bookcase
from rules import builtin
from rules.shelf import Edition
from rules.tables import Table

CONTENT_TYPES = {"json": "application/json", "csv": "text/csv", "md": "text/markdown"}


def store(bookcase: Bookcase, tables: Sequence[tuple[str, Table]], publish: bool) -> str:
    """Each table comes with the name that the file's rows call it. Returns the import's id, for `keys_of`.

    A table that cannot be published as it is stays a draft.
    """
    batch = new_id()
    keys = keys_of(batch, len(tables))
    with bookcase.locked():
        key_of = _keys_by_name(bookcase) | {name: key for (name, _), key in zip(tables, keys, strict=True)}
        for (_, table), key in zip(tables, keys, strict=True):
            drafting.create(bookcase, draft_of(export.with_names(table, key_of)), key)
        if publish:
            publishing.publish_new(bookcase, keys)
    return batch


def keys_of(batch: str, count: int) -> list[str]:
    """They follow from the import's id, which is all that the receipt of a repeated request holds."""
    return [digest(f"{batch}:{n}")[: len(batch)] for n in range(count)]


def written(bookcase: Bookcase, edition: Edition, form: str) -> str:
    linked = {other.key: other.table for other in shelves.led_to([edition], bookcase.campaign_id)}
    if form == "json":
        return export.as_json(edition.table, linked)
    table = export.with_names(edition.table, {key: other.name for key, other in linked.items()})
    return export.as_csv(table) if form == "csv" else export.as_markdown(table)


def _keys_by_name(bookcase: Bookcase) -> dict[str, str]:
    """A row may lead to a table that is already here. One that is kept here wins over the library's."""
    tables = sorted((t for t in bookcase.tables.values() if not t.retired), key=bookcase.keeps)
    return {table.name: table.key for table in tables if table.name not in builtin.KEYS}

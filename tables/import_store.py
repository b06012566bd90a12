"""Storing the tables of a file with their links."""

from collections.abc import Sequence

from campaigns.secrets import digest, new_id
from rules.tables import builtin
from rules.tables.table import Table
from tables import draft_store, export, links, picks, publish_impact, publishing, table_sets
from tables.drafts.from_table import draft_of
from tables.models import TableVersion, WoundTable
from tables.scope import TableScope


class Batch:
    """An import, worked out in memory first so that storing it keeps other writers waiting only briefly.

    Each table comes with the name that the file's rows call it. One with `problems` stays a draft.
    """

    def __init__(self, table_scope: TableScope, tables: Sequence[tuple[str, Table]], publish: bool) -> None:
        self.table_scope, self.id = table_scope, new_id()
        named = dict(zip(keys_of(self.id, len(tables)), tables, strict=True))
        key_of = _keys_by_name(table_scope) | {name: key for key, (name, _) in named.items()}
        drafts = {key: draft_of(export.with_names(table, key_of)) for key, (_, table) in named.items()}
        self.rows = {key: draft_store.unsaved(table_scope, draft, key) for key, draft in drafts.items()}
        table_scope.tables.update(self.rows)
        reviews = {key: links.review(table_scope, key, draft) for key, draft in drafts.items()}
        sound = {key: review.table for key, review in reviews.items() if review.table and not review.faults}
        self.problems = [
            review.problems or self._held_back(key, set(sound)) for key, review in reviews.items()
        ]
        self.versions: list[TableVersion] = []
        for (key, row), problems in zip(self.rows.items(), self.problems, strict=True):
            if publish and not problems:
                self.versions.append(publishing.next_version(row, sound[key], table_scope.user.username))
                row.changed = False
        table_scope.forget()

    def store(self) -> str:
        """Returns the import's id, for `keys_of`."""
        with picks.changing(self.table_scope) as picked:
            tables = self.table_scope.tables | self.rows
            WoundTable.objects.bulk_create(self.rows.values())
            TableVersion.objects.bulk_create(self.versions)
            table_sets.renew(self.table_scope.campaign_id)
            for version in self.versions:
                picks.add(picked, tables, version.table_id)
        return self.id

    def _held_back(self, key: str, sound: set[str]) -> list[str]:
        drafts = [
            each
            for each in links.ahead(self.table_scope, [key])
            if not each.version and each.key not in sound
        ]
        return [f"It leads to a draft: {publish_impact.names_of(drafts)}."] if drafts else []


def keys_of(batch: str, count: int) -> list[str]:
    """They follow from the import's id, which is all that the receipt of a repeated request holds."""
    return [digest(f"{batch}:{n}")[: len(batch)] for n in range(count)]


def _keys_by_name(table_scope: TableScope) -> dict[str, str]:
    """A row may lead to a table that is already here. One that is kept here wins over the library's."""
    tables = sorted((t for t in table_scope.tables.values() if not t.retired), key=table_scope.keeps)
    return {table.name: table.key for table in tables if table.name not in builtin.KEYS}

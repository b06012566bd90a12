"""Stores imported tables, and keeps the links between them."""

from collections.abc import Container, Sequence

from campaigns.secrets import digest, new_id
from rules.cells.columns import has_many_effects
from rules.tables import builtin
from rules.tables.table import Table
from tables import draft_store, export, links, picks, publish_impact, publishing, table_sets
from tables.drafts.draft import draft_of
from tables.models import TableVersion, WoundTable
from tables.scope import TableScope


class ImportBatch:
    """The tables of one import, prepared in memory so that storing them holds the lock only briefly.

    Each table comes with the name that the file's rows call it. One with `problems` stays a draft.
    """

    def __init__(self, scope: TableScope, tables: Sequence[tuple[str, Table]], publish: bool) -> None:
        self.scope, self.id = scope, new_id()
        named = dict(zip(imported_keys(self.id, len(tables)), tables, strict=True))
        key_of = _keys_by_name(scope) | {name: key for key, (name, _) in named.items()}
        linked = {key: export.with_names(table, key_of) for key, (_, table) in named.items()}
        is_exact = has_many_effects(row for table in linked.values() for row in table.rows)
        drafts = {key: draft_of(table, is_exact) for key, table in linked.items()}
        self.rows = {key: draft_store.unsaved(scope, draft, key) for key, draft in drafts.items()}
        scope.tables.update(self.rows)
        reviews = {key: links.review(scope, key, draft, linked[key]) for key, draft in drafts.items()}
        valid = {key: review.table for key, review in reviews.items() if review.table and not review.faults}
        self.problems = [
            review.problems or self._link_problems(key, valid) for key, review in reviews.items()
        ]
        self.versions: list[TableVersion] = []
        for (key, row), problems in zip(self.rows.items(), self.problems, strict=True):
            if publish and not problems:
                self.versions.append(publishing.next_version(row, valid[key], scope.user.username))
                row.changed = False
        scope.clear_cache()

    def store(self) -> str:
        """Saves the tables and puts the published ones in play. Returns the import's id, for `imported_keys`."""
        with picks.changing(self.scope) as picked:
            tables = self.scope.tables | self.rows
            WoundTable.objects.bulk_create(self.rows.values())
            TableVersion.objects.bulk_create(self.versions)
            table_sets.invalidate(self.scope.campaign_id)
            for version in self.versions:
                picks.add(picked, tables, version.table_id)
        return self.id

    def _link_problems(self, key: str, valid: Container[str]) -> list[str]:
        """Returns a sentence if the table leads to one that will stay a draft."""
        reached = links.reachable_tables(self.scope, [key])
        drafts = [table for table in reached if not table.version and table.key not in valid]
        return [f"It leads to a draft: {publish_impact.names_of(drafts)}."] if drafts else []


def imported_keys(batch: str, count: int) -> list[str]:
    """Returns the keys of an import's tables. They derive from its id, so a repeated request finds them too."""
    return [digest(f"{batch}:{n}")[: len(batch)] for n in range(count)]


def _keys_by_name(scope: TableScope) -> dict[str, str]:
    """Returns the keys of the existing tables by name. The scope's own table wins over the library's."""
    tables = sorted((t for t in scope.tables.values() if not t.retired), key=scope.owns)
    return {table.name: table.key for table in tables if table.name not in builtin.KEYS}

"""A database as a sequence of records: a header, and then each table's heading followed by its rows.

Values are written as SQLite stores them, which is also a form that Postgres reads. The tables are those of
the migrations that the header names, so a released migration must never be changed or removed.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from server.database import APPS_NOT_BACKED_UP, Migration, unknown_among

FORMAT = 1
PARTIAL = "status <> 'whole'"
Record = Any
Query = Callable[[str], Iterable[Any]]


class UnusableBackup(Exception):
    """A file cannot be restored. The message completes a sentence that starts with the file's name."""


NEWER = "was made by a newer Woundbook. Upgrade this one first"
FOREIGN = "is not a Woundbook backup"
DAMAGED = "is damaged"
CUT_SHORT = "is cut short: its end is missing"


def quoted(name: str) -> str:
    return connection.ops.quote_name(name)


def models_at(migrations: list[Migration]) -> dict[str, type[Model]]:
    """Returns the models as those migrations left them, by table name."""
    loader = MigrationLoader(None)
    if unknown_among(migrations, loader):
        raise UnusableBackup(NEWER)
    models = loader.project_state(migrations).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if not model._meta.proxy}


def columns_of(model: type[Model]) -> list[str]:
    return sorted(str(field.column) for field in model._meta.local_concrete_fields)


def records_of(query: Query) -> Iterator[Record]:
    """Yields the records of the database that `query` reads, without half-uploaded or half-deleted campaigns."""
    applied = query("SELECT app, name FROM django_migrations ORDER BY id")
    migrations = [(app, name) for app, name in applied if app not in APPS_NOT_BACKED_UP]
    if "campaigns" not in dict(migrations):
        raise UnusableBackup(FOREIGN)
    models = models_at(migrations)
    sources = {table: quoted(table) for table in models}
    campaign = models["campaigns_campaign"]
    if "status" in columns_of(campaign) and list(query(f"SELECT 1 FROM campaigns_campaign WHERE {PARTIAL}")):
        for table, model in models.items():
            sources[table] += f" WHERE ({_partial_campaign_condition(model) or 'FALSE'}) IS NOT TRUE"
    counts = {
        table: count for table in models for (count,) in query(f"SELECT count(*) FROM {sources[table]}")
    }
    yield {"woundbook": "backup", "format": FORMAT, "migrations": migrations, "rows": sum(counts.values())}
    for table, model in models.items():
        columns = columns_of(model)
        yield {"table": table, "columns": columns, "rows": counts[table]}
        yield from query(f"SELECT {', '.join(map(quoted, columns))} FROM {sources[table]}")


def _partial_campaign_condition(model: type[Model]) -> str:
    """Returns SQL that matches the model's rows in half-uploaded or half-deleted campaigns, or "" if none can be."""
    if model._meta.label == "campaigns.Campaign":
        return PARTIAL
    conditions = []
    for field in model._meta.local_concrete_fields:
        parent = field.related_model
        if (
            isinstance(parent, type)
            and parent is not model
            and (partial := _partial_campaign_condition(parent))
        ):
            key, table = quoted(str(parent._meta.pk.column)), quoted(parent._meta.db_table)
            conditions.append(f"{quoted(str(field.column))} IN (SELECT {key} FROM {table} WHERE {partial})")
    return " OR ".join(conditions)

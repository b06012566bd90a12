"""`woundbook restore`: make the tables as the backup knew them, fill them, and migrate from there."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import django
from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from config.atomic_file import whole_file
from server import database, locks
from server.backups import files
from server.backups.loading import load
from server.backups.progress import say, with_progress
from server.backups.records import DAMAGED, Record, Unusable, models_at, quoted

# A first start fills these by itself, before there is any account.
BOOKKEEPING = (
    "auth_permission",
    "axes_",
    "campaigns_invitation",
    "django_content_type",
    "django_migrations",
    "django_session",
)


def restore(source: Path) -> None:
    django.setup()
    try:
        with _on_disk(source) as path:
            records = files.read(path)
            with locks.no_server(), locks.schema():
                _require_empty()
                say("Restoring…")
                _restore(with_progress(records, "Restoring"))
    except Unusable as fault:
        sys.exit(f"{source} {fault}. Nothing was restored.")
    except OSError as error:
        sys.exit(f"{error.filename or source}: {error.strerror}. Nothing was restored.")
    print(f"Restored from {source}")


@contextmanager
def _on_disk(source: Path) -> Iterator[Path]:
    """A backup is read twice, which a pipe does not allow."""
    if str(source) != "-":
        yield source
        return
    with TemporaryDirectory() as folder:
        with Path(folder, "piped").open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        yield Path(folder, "piped")


def _require_empty() -> None:
    ours = {"django_migrations", *(model._meta.db_table for model in apps.get_models(True))}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table not in ours:
                sys.exit(f"The database has a table “{table}” that is not ours. Restore into an empty one.")
            cursor.execute(f"SELECT 1 FROM {quoted(table)} LIMIT 1")
            if cursor.fetchall() and not table.startswith(BOOKKEEPING):
                sys.exit(
                    "The database already has data. Restore into an empty one: set WOUNDBOOK_DATA to a new "
                    "folder, or DATABASE_URL to a new database."
                )


def _restore(records: Iterator[Record]) -> None:
    header = next(records)
    try:
        migrations = [(app, name) for app, name in header["migrations"]]
    except (KeyError, TypeError, ValueError):
        raise Unusable(DAMAGED) from None
    models = models_at(migrations)
    with _new_file() if locks.is_embedded() else _one_transaction():
        executor = MigrationExecutor(connection)
        # To name a migration that another one needs would be to go back to it.
        needed = {
            parent.key for each in migrations for parent in executor.loader.graph.node_map[each].parents
        }
        executor.migrate([each for each in migrations if each not in needed])
        load(models, records)
        database.migrate()


@contextmanager
def _new_file() -> Iterator[None]:
    """SQLite cannot change its tables inside a transaction, so the work is done beside the real file."""
    real = connection.settings_dict["NAME"]
    connection.close()
    with whole_file(real) as draft:
        connection.settings_dict["NAME"] = draft
        try:
            yield
            # Closing would do this too, but would keep quiet about a full disk.
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            connection.close()
            connection.settings_dict["NAME"] = real


@contextmanager
def _one_transaction() -> Iterator[None]:
    with transaction.atomic(), connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"DROP TABLE {quoted(table)} CASCADE")
        yield
        # Without statistics, the first pages of a long journal would be slow.
        cursor.execute(f"ANALYZE {', '.join(map(quoted, connection.introspection.table_names()))}")

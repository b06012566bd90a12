"""`woundbook backup`. It migrates nothing, so it can be run just before an upgrade."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import django
from django.core.management import BaseCommand, CommandParser
from django.db import connection

from campaigns.postgres import unpooled_connection
from campaigns.read_transaction import read_transaction
from config.atomic_file import atomic_file
from server import locks
from server.backups import files
from server.backups.progress import with_progress
from server.backups.records import UnusableBackup, records_of

ROWS_AT_ONCE = 100


class Command(BaseCommand):
    help = "Writes the whole installation to one file, also while Woundbook is serving."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the file to make, or - for standard output")
        parser.add_argument("--force", action="store_true", help="replace the file if there is one")

    def handle(self, *, file: Path, force: bool, **_: Any) -> None:
        django.setup()
        _require_a_database()
        try:
            if str(file) == "-":
                _write_backup(sys.stdout.buffer)
                return
            _check_target(file, force)
            with atomic_file(file.resolve()) as draft, draft.open("wb") as opened:
                _write_backup(opened)
                # Something else may have taken the name meanwhile.
                _check_target(file, force)
        except OSError as error:
            sys.exit(f"Cannot write {file}: {error.strerror}. There is no new backup.")
        except UnusableBackup:
            sys.exit(
                "This database belongs to a newer Woundbook, or to another program. There is no new backup."
            )
        print(f"Backed up to {file}")


def _require_a_database() -> None:
    """Exits if there is no database to back up."""
    name = connection.settings_dict["NAME"]
    if not locks.is_sqlite():
        unpooled_connection().close()
    # Connecting to SQLite would make the file.
    is_missing = locks.is_sqlite() and not Path(name).exists()
    if is_missing or "django_migrations" not in connection.introspection.table_names():
        sys.exit(f"There is nothing to back up in {name}. Check WOUNDBOOK_DATA and DATABASE_URL.")


def _check_target(target: Path, replace: bool) -> None:
    """Exits unless the backup may be written to `target`."""
    if not target.exists():
        return
    is_own = locks.is_sqlite() and str(target.resolve()).startswith(
        str(Path(connection.settings_dict["NAME"]).resolve())
    )
    if is_own or not target.is_file():
        sys.exit(f"{target} is {'the database itself' if is_own else 'not a file'}. Name a new file.")
    if target.stat().st_size and not replace:
        sys.exit(f"{target} is already there. Name a new file, or add --force to replace it.")


def _write_backup(file: IO[bytes]) -> None:
    with read_transaction(), with_progress(records_of(_rows), "Backing up") as records:
        files.write(records, file)
    file.flush()


def _rows(sql: str) -> Iterator[Any]:
    """Yields a query's rows, holding only a few in memory."""
    with connection.chunked_cursor() as cursor:
        cursor.execute(sql)
        while rows := cursor.fetchmany(ROWS_AT_ONCE):
            yield from rows

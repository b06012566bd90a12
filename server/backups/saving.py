"""`woundbook backup`. It migrates nothing, so it also serves just before an upgrade."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import django
from django.db import connection

from campaigns.read_transaction import read_transaction
from config.atomic_file import whole_file
from server import locks
from server.backups import files
from server.backups.progress import say, with_progress
from server.backups.records import Unusable, records_of

ROWS_AT_ONCE = 100


def back_up(target: Path, replace: bool) -> None:
    django.setup()
    _require_a_database()
    try:
        if str(target) == "-":
            _write(sys.stdout.buffer)
            return
        _require_room(target, replace)
        with whole_file(target.resolve()) as draft, draft.open("wb") as file:
            _write(file)
            # Something else may have taken the name meanwhile.
            _require_room(target, replace)
    except OSError as error:
        sys.exit(f"Cannot write {target}: {error.strerror}. There is no new backup.")
    except Unusable:
        sys.exit("This database belongs to a newer Woundbook, or to another program. There is no new backup.")
    print(f"Backed up to {target}")


def _require_a_database() -> None:
    name = connection.settings_dict["NAME"]
    if not locks.is_embedded():
        locks.own_connection().close()
    # Connecting to SQLite would make the file.
    is_missing = locks.is_embedded() and not Path(name).exists()
    if is_missing or "django_migrations" not in connection.introspection.table_names():
        sys.exit(f"There is nothing to back up in {name}. Check WOUNDBOOK_DATA and DATABASE_URL.")


def _require_room(target: Path, replace: bool) -> None:
    if not target.exists():
        return
    is_own = locks.is_embedded() and str(target.resolve()).startswith(
        str(Path(connection.settings_dict["NAME"]).resolve())
    )
    if is_own or not target.is_file():
        sys.exit(f"{target} is {'the database itself' if is_own else 'not a file'}. Name a new file.")
    if target.stat().st_size and not replace:
        sys.exit(f"{target} is already there. Name a new file, or add --force to replace it.")


def _write(file: IO[bytes]) -> None:
    say("Backing up…")
    with read_transaction():
        files.write(with_progress(records_of(_rows), "Backing up"), file)
    file.flush()


def _rows(sql: str) -> Iterator[Any]:
    with connection.chunked_cursor() as cursor:
        cursor.execute(sql)
        while rows := cursor.fetchmany(ROWS_AT_ONCE):
            yield from rows

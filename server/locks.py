"""Locks between processes: lock files on SQLite, and advisory locks on Postgres.

Both kinds end with their process, so a crash leaves none behind.
"""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from django.db import connection
from filelock import FileLock, Timeout

from campaigns.postgres import SERVING_LOCK, unpooled_connection
from config import environment

SCHEMA_LOCK = SERVING_LOCK + 1


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def serving() -> AbstractContextManager[None]:
    """Locks an SQLite database to this one server, because a second could not be notified of its changes."""
    refusal = "Another Woundbook is using the data folder {}. Stop it, or set WOUNDBOOK_DATA to another."
    return _file_lock("server", refusal) if is_sqlite() else nullcontext()


def no_server() -> AbstractContextManager[None]:
    """Keeps servers off the database during a restore. Exits if one is running."""
    refusal = "Woundbook is serving from this database. Stop it, and restore into an empty one."
    return _file_lock("server", refusal) if is_sqlite() else _advisory_lock(SERVING_LOCK, refusal)


def schema() -> AbstractContextManager[None]:
    """Locks the schema, first waiting for any other process that is migrating or restoring."""
    return _file_lock("schema") if is_sqlite() else _advisory_lock(SCHEMA_LOCK)


@contextmanager
def _file_lock(name: str, refusal: str = "") -> Iterator[None]:
    """Holds a lock file. If another process has it, exits with the message `refusal`, or waits if that is empty."""
    folder = environment.data_folder()
    try:
        held = FileLock(folder / f"{name}.lock").acquire(blocking=not refusal)
    except Timeout:
        sys.exit(refusal.format(folder))
    except OSError as error:
        raise environment.folder_error(folder, error) from None
    with held:
        yield


@contextmanager
def _advisory_lock(number: int, refusal: str = "") -> Iterator[None]:
    """Holds a Postgres advisory lock. If another process has it, exits with `refusal`, or waits if that is empty."""
    with unpooled_connection() as holder:
        with connection.wrap_database_errors:
            # The lock would end with its connection, which is idle for as long as the work takes.
            holder.execute("SET idle_session_timeout = 0")
            if not holder.execute("SELECT pg_try_advisory_lock(%s)", [number]).fetchone()[0]:
                if refusal:
                    sys.exit(refusal)
                print("Waiting for another Woundbook to finish with the database…", file=sys.stderr)
                holder.execute("SELECT pg_advisory_lock(%s)", [number])
        yield

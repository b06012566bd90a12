"""Keeping processes out of each other's way: files for the embedded database, advisory locks on Postgres.

Both kinds end with their process, so a crash leaves none behind.
"""

import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from django.db import connection
from filelock import FileLock, Timeout

from campaigns.notifications import SERVING_LOCK
from config import environment

SCHEMA_LOCK = SERVING_LOCK + 1


def is_embedded() -> bool:
    return connection.vendor == "sqlite"


def serving() -> AbstractContextManager[None]:
    """The embedded database has one server, since news of a change could not reach a second one's viewers."""
    refusal = "Another Woundbook is using the data folder {}. Stop it, or set WOUNDBOOK_DATA to another."
    return _file_lock("server", refusal) if is_embedded() else nullcontext()


def no_server() -> AbstractContextManager[None]:
    refusal = "Woundbook is serving from this database. Stop it, and restore into an empty one."
    return _file_lock("server", refusal) if is_embedded() else _advisory_lock(SERVING_LOCK, refusal)


def schema() -> AbstractContextManager[None]:
    """Waits for any other process that is migrating or restoring."""
    return _file_lock("schema") if is_embedded() else _advisory_lock(SCHEMA_LOCK)


@contextmanager
def _file_lock(name: str, refusal: str = "") -> Iterator[None]:
    folder = environment.data_folder()
    try:
        held = FileLock(folder / f"{name}.lock").acquire(blocking=not refusal)
    except Timeout:
        sys.exit(refusal.format(folder))
    except OSError as error:
        raise environment.unusable(folder, error) from None
    with held:
        yield


@contextmanager
def _advisory_lock(number: int, refusal: str = "") -> Iterator[None]:
    with own_connection() as holder:
        with connection.wrap_database_errors:
            # The lock would end with its connection, which is idle for as long as the work takes.
            holder.execute("SET idle_session_timeout = 0")
            if not holder.execute("SELECT pg_try_advisory_lock(%s)", [number]).fetchone()[0]:
                if refusal:
                    sys.exit(refusal)
                print("Waiting for another Woundbook to finish with the database…", file=sys.stderr)
                holder.execute("SELECT pg_advisory_lock(%s)", [number])
        yield


def own_connection() -> Any:
    """A connection to Postgres from outside the pool, which would hide why it cannot make one."""
    import psycopg

    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)

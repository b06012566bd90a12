"""Reading the whole database as it stood at one moment."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# `atomic` will not do: on SQLite it keeps writers waiting, and on Postgres it sees their commits.
BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"}


@contextmanager
def read_transaction() -> Iterator[None]:
    """Runs the block on a snapshot of the database. Other writers go on, and their changes are not seen."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        try:
            yield
        finally:
            connection.rollback()

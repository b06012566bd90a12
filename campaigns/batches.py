"""Writing many rows without keeping other writers waiting. SQLite has one write lock for all campaigns."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from django.db import connection, transaction

Item = TypeVar("Item")

BATCH_ROWS = 200
BATCH_BYTES = 100_000
# A writer that finds SQLite locked tries again after about as long as it has waited, and at most this long.
LONGEST_RETRY_SECONDS = 0.1
# When this thread may begin its next short write.
_pause_ends = ContextVar("pause_ends", default=0.0)


def batches(
    items: Iterable[Item], size_of: Callable[[Item], int] = lambda item: 0, most: int | None = None
) -> Iterator[list[Item]]:
    """Splits `items` into lists of `most` or else BATCH_ROWS each, or fewer once their sizes reach BATCH_BYTES."""
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if len(batch) >= (most or BATCH_ROWS) or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@contextmanager
def short_write() -> Iterator[None]:
    """Runs the block in a transaction, as one step of a longer job whose last, ordinary commit makes it durable.

    On SQLite, it first leaves the lock free for as long as the step before held it.
    """
    if not _is_idle_sqlite():
        with transaction.atomic():
            yield
        return
    time.sleep(max(0, _pause_ends.get() - time.monotonic()))
    with _without_waiting_for_the_disk(), transaction.atomic():
        began = time.monotonic()
        yield
    ended = time.monotonic()
    _pause_ends.set(ended + min(ended - began, LONGEST_RETRY_SECONDS))


@contextmanager
def _without_waiting_for_the_disk() -> Iterator[None]:
    """Lets SQLite commit without a sync. A power cut can then lose the commit, but cannot damage the database."""
    with connection.cursor() as cursor:
        [usual] = cursor.execute("PRAGMA synchronous").fetchone()
        cursor.execute("PRAGMA synchronous=NORMAL")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA synchronous={usual}")


def _is_idle_sqlite() -> bool:
    """Returns whether the database is SQLite, and this thread is in no transaction."""
    return connection.vendor == "sqlite" and not connection.in_atomic_block


def drop_prepared_statements() -> None:
    """Closes a SQLite connection, whose cache of statements keeps a copy of the values of each size of batch."""
    if _is_idle_sqlite():
        connection.close()

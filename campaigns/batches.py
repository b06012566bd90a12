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


def batches(items: Iterable[Item], size_of: Callable[[Item], int] = lambda item: 0) -> Iterator[list[Item]]:
    """Splits `items` into lists of at most BATCH_ROWS, or fewer once their sizes reach BATCH_BYTES."""
    batch: list[Item] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if len(batch) >= BATCH_ROWS or size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


@contextmanager
def short_write() -> Iterator[None]:
    """Runs the block in a transaction. On SQLite, it first leaves the lock free for as long as the last one held it."""
    time.sleep(max(0, _pause_ends.get() - time.monotonic()))
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        ended = time.monotonic()
        _pause_ends.set(ended + min(ended - began, LONGEST_RETRY_SECONDS))


def drop_prepared_statements() -> None:
    """Closes a SQLite connection, whose cache of statements keeps a copy of the values of each size of batch."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        connection.close()

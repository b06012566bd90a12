"""Saying how far a long job has got."""

import sys
import time
from collections.abc import Iterator

from server.backups.records import Record

EVERY_SECONDS = 2


def say(words: str) -> None:
    # Standard output may be the backup itself.
    print(words, file=sys.stderr)


def with_progress(records: Iterator[Record], doing: str) -> Iterator[Record]:
    header = next(records)
    yield header
    due = time.monotonic() + EVERY_SECONDS
    for done, record in enumerate(records):
        if time.monotonic() > due:
            say(f"{doing}: {min(99, 100 * done // max(header['rows'], 1))}%")
            due = time.monotonic() + EVERY_SECONDS
        yield record

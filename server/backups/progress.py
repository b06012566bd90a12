"""The progress bar of a backup or a restore."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from tqdm import tqdm

from server.backups.records import Record


@contextmanager
def with_progress(records: Iterator[Record], label: str) -> Iterator[Iterator[Record]]:
    """Passes the records on, and shows progress on standard error: standard output may be the backup."""
    print(f"{label}…", file=sys.stderr)
    header = next(records)
    with tqdm(records, label, header.get("rows"), leave=False, unit=" rows", delay=2, mininterval=1) as bar:
        yield chain([header], bar)

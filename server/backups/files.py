"""Reading and writing backup files, which are gzip around one line of JSON for each record."""

import gzip
import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import IO

from server.backups.records import (
    CUT_SHORT,
    DAMAGED,
    FOREIGN,
    FORMAT,
    NEWER,
    Record,
    UnusableBackup,
    records_of,
)

GZIP, SQLITE = b"\x1f\x8b", b"SQLite format 3\0"
OPENING = b'{"woundbook":"backup",'
BLOCK = 1024 * 1024


def _as_stored(moment: datetime) -> str:
    """Returns a time as SQLite stores it."""
    return str(moment.replace(tzinfo=None))


def write(records: Iterable[Record], file: IO[bytes]) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=_as_stored).encode
    with gzip.GzipFile("", "wb", 3, file) as packed:
        for record in records:
            packed.write(f"{encode(record)}\n".encode())


def read(path: Path) -> Iterator[Record]:
    """Returns the records of a backup or of an SQLite copy. A damaged file raises before the first record."""
    with path.open("rb") as file:
        start = file.read(len(SQLITE))
    if start == SQLITE:
        return _read_copy(path)
    if start.startswith(GZIP):
        return _read_backup(path)
    raise UnusableBackup(FOREIGN if start else "is empty")


def _read_backup(path: Path) -> Iterator[Record]:
    try:
        with gzip.open(path) as file:
            start = file.read(len(OPENING))
            # The checksum is at the very end.
            while file.read(BLOCK):
                pass
            if start != OPENING:
                raise UnusableBackup(FOREIGN)
            file.seek(0)
            header = json.loads(file.readline())
            if header.get("format") != FORMAT:
                raise UnusableBackup(NEWER)
            yield header
            yield from map(json.loads, file)
    except EOFError:
        raise UnusableBackup(CUT_SHORT) from None
    except (gzip.BadGzipFile, zlib.error, ValueError):
        raise UnusableBackup(DAMAGED) from None


def _read_copy(path: Path) -> Iterator[Record]:
    try:
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as copy:
            copy.execute("BEGIN")
            if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise UnusableBackup(DAMAGED)
            if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_migrations'").fetchone():
                raise UnusableBackup(FOREIGN)
            yield from records_of(copy.execute)
    except sqlite3.DatabaseError as error:
        raise UnusableBackup(f"{DAMAGED} ({error})") from None

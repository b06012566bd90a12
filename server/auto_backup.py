"""Automatic copies of the SQLite database: one a day, and one before each upgrade."""

import logging
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from datetime import date
from pathlib import Path

from django.db import connection

from config.atomic_file import UNFINISHED, atomic_file
from config.outages import cause_of
from server import locks

logger = logging.getLogger(__name__)

KEPT = {"daily": 7, "before-upgrade": 3}
LOOK_EVERY_SECONDS = 3_600


def make_before_upgrade(applied_count: int) -> None:
    """Copies the database before it is migrated.

    The name has the count of applied migrations, so that retries of a failing upgrade push no older copy out.
    """
    _make_copy("before-upgrade", f"{date.today()}-{applied_count:03}")


def keep_making_daily() -> None:
    """Starts a thread that copies the SQLite database once a day."""
    if locks.is_sqlite():
        threading.Thread(target=_make_daily_forever, name="copies", daemon=True).start()


def _make_daily_forever() -> None:
    while True:
        try:
            _make_daily()
        except (OSError, sqlite3.Error) as error:
            logger.warning("Could not make the daily copy of the database: %s", cause_of(error))
        time.sleep(LOOK_EVERY_SECONDS)


def _make_daily() -> None:
    """Makes today's copy, unless there is one or the database has no account."""
    if (_copies_folder() / f"daily-{date.today()}.sqlite3").exists():
        return
    with closing(sqlite3.connect(_database_path())) as source:
        # Copies of an empty database must not push out those of the one that it replaced.
        is_used = source.execute("SELECT 1 FROM campaigns_user").fetchone()
    if is_used:
        with locks.schema():
            _make_copy("daily", str(date.today()))


def _database_path() -> Path:
    return Path(connection.settings_dict["NAME"])


def _copies_folder() -> Path:
    return _database_path().with_name("copies")


def _make_copy(kind: str, name: str) -> None:
    """Writes a copy, and deletes the oldest of its kind. The caller holds the schema lock."""
    _copies_folder().mkdir(mode=0o700, exist_ok=True)
    # Under the lock, any unfinished copy was left by a crash.
    for left in _copies_folder().glob(f"{UNFINISHED}*"):
        shutil.rmtree(left)
    made = _copies_folder() / f"{kind}-{name}.sqlite3"
    with atomic_file(made) as draft, closing(sqlite3.connect(_database_path())) as source:
        source.execute("VACUUM INTO ?", [str(draft)])
    older = sorted(set(_copies_folder().glob(f"{kind}-*.sqlite3")) - {made}, reverse=True)
    for copy in older[KEPT[kind] - 1 :]:
        copy.unlink()

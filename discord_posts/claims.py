"""Letting one process at a time send a campaign's messages. SQLite has only one, so this is for Postgres."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import Error, connection

from campaigns.postgres import unpooled_connection

# The first half of each advisory lock's key. The second is a hash of the campaign's id.
LOCK_SPACE = 0x576F7544


class Claims:
    """Advisory locks on a connection of their own. Postgres frees them if the process dies, so none has to expire."""

    def __init__(self) -> None:
        self.holder: Any = None
        self.guard = threading.Lock()

    @contextmanager
    def claim(self, campaign_id: str) -> Iterator[bool]:
        """Tries to lock the campaign's sending for this process until the block ends, and yields whether it did."""
        if connection.vendor != "postgresql":
            yield True
        elif self._call_lock_function("pg_try_advisory_lock", campaign_id):
            try:
                yield True
            finally:
                self._call_lock_function("pg_advisory_unlock", campaign_id)
        else:
            yield False

    def _call_lock_function(self, function: str, campaign_id: str) -> bool:
        with self.guard:
            if self.holder is None or self.holder.closed:
                self.holder = unpooled_connection()
            try:
                with connection.wrap_database_errors:
                    rows = self.holder.execute(
                        f"SELECT {function}({LOCK_SPACE}, hashtext(%s))", [campaign_id]
                    )
                    return bool(rows.fetchone()[0])
            except Error:
                # Closing frees the connection's locks. Otherwise one that failed to unlock would be held for good.
                self.holder.close()
                raise

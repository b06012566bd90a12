"""Connections to Postgres outside the pool, for listening and for holding advisory locks."""

from typing import Any

from django.db import connection

# A Postgres advisory lock that every server shares for as long as it listens, so that a restore can tell.
SERVING_LOCK = 0x576F756E6401


def unpooled_connection() -> Any:
    """Connects to Postgres directly. Unlike the pool, this says why it cannot."""
    import psycopg

    with connection.wrap_database_errors:
        return psycopg.connect(**connection.get_connection_params(), autocommit=True)

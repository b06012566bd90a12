"""Notifying viewers that a campaign has changed, in this process and, on Postgres, in every other."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from django.db import Error, connection, transaction

from campaigns.postgres import SERVING_LOCK, unpooled_connection
from campaigns.secrets import new_id

logger = logging.getLogger(__name__)

CHANNEL = "woundbook"
THIS_PROCESS = new_id()
# Stands for a campaign's id when any of them may have changed, or who may see them has.
EVERY_CAMPAIGN = "*"
OUTAGE_WAIT_SECONDS = 0.2

listeners: list[Callable[[str], None]] = []


def announce(campaign_id: str) -> None:
    """Notifies the campaign's viewers once the present transaction has committed."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{THIS_PROCESS} {campaign_id}"])
    transaction.on_commit(partial(_deliver, campaign_id))


def _deliver(campaign_id: str) -> None:
    """Calls this process's listeners."""
    for listener in listeners:
        listener(campaign_id)


def listen_to_other_processes(stopped: threading.Event) -> None:
    """On Postgres, starts a thread that delivers other processes' notifications until `stopped` is set."""
    # A plain thread, because async psycopg refuses the default event loop on Windows.
    if connection.vendor == "postgresql":
        threading.Thread(target=_keep_listening, args=[stopped], name="listener", daemon=True).start()


def _keep_listening(stopped: threading.Event) -> None:
    """Delivers notifications and keeps the pool's connections alive, reconnecting after an outage."""
    import psycopg

    pool = connection.pool  # type: ignore[attr-defined]
    usual_wait = pool.timeout
    while not stopped.is_set():
        try:
            with unpooled_connection() as listening:
                listening.execute(f"SELECT pg_advisory_lock_shared({SERVING_LOCK}); LISTEN {CHANNEL}")
                # Postgres may have restarted: the pool's connections are then dead, and notifications were missed.
                pool.timeout = usual_wait
                pool.check()
                _deliver(EVERY_CAMPAIGN)
                while not stopped.is_set():
                    for notice in listening.notifies(timeout=1):
                        sender, _, campaign_id = notice.payload.partition(" ")
                        if sender != THIS_PROCESS:
                            _deliver(campaign_id)
                    listening.execute("SELECT 1")
                    # Postgres or a firewall may drop idle connections, and a request waits for each dead one.
                    pool.check()
        except (psycopg.Error, Error) as error:
            if pool.timeout == usual_wait:
                logger.warning("Lost contact with Postgres: %s", str(error).partition("\n")[0])
            # Requests would otherwise queue up behind threads that wait for a connection in vain.
            pool.timeout = OUTAGE_WAIT_SECONDS
            stopped.wait(0.5)

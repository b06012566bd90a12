"""Word that a campaign has changed, for this process and, on Postgres, for every other."""

import logging
import threading
from collections.abc import Callable
from functools import partial

from django.db import connection, transaction

from campaigns.secrets import new_id

logger = logging.getLogger(__name__)

CHANNEL = "woundbook"
THIS_PROCESS = new_id()
# Stands for a campaign's id when any of them may have changed, or who may see them has.
EVERY_CAMPAIGN = "*"
# A Postgres advisory lock that every server shares for as long as it listens, so that a restore can tell.
SERVING_LOCK = 0x576F756E6401
OUTAGE_WAIT_SECONDS = 0.2

listeners: list[Callable[[str], None]] = []


def announce(campaign_id: str) -> None:
    """Viewers hear of it once the present transaction has committed."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, f"{THIS_PROCESS} {campaign_id}"])
    transaction.on_commit(partial(_deliver, campaign_id))


def _deliver(campaign_id: str) -> None:
    for listener in listeners:
        listener(campaign_id)


def listen_to_other_processes(stopped: threading.Event) -> None:
    # A plain thread, because async psycopg refuses the default event loop on Windows.
    if connection.vendor == "postgresql":
        threading.Thread(target=_keep_listening, args=[stopped], name="listener", daemon=True).start()


def _keep_listening(stopped: threading.Event) -> None:
    import psycopg

    pool = connection.pool  # type: ignore[attr-defined]
    usual_wait = pool.timeout
    while not stopped.is_set():
        try:
            with psycopg.connect(**connection.get_connection_params(), autocommit=True) as listening:
                listening.execute(f"SELECT pg_advisory_lock_shared({SERVING_LOCK}); LISTEN {CHANNEL}")
                # Postgres may have restarted: the pool's connections are then dead, and news was missed.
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
        except psycopg.Error as error:
            if pool.timeout == usual_wait:
                logger.warning("Lost contact with Postgres: %s", str(error).partition("\n")[0])
            # Requests would otherwise queue up behind threads that wait for a connection in vain.
            pool.timeout = OUTAGE_WAIT_SECONDS
            stopped.wait(0.5)

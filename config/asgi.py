"""Django's views run on a few long-lived threads, and the live layer holds the open streams.

Django's own ASGI handler would start a thread, and with it a database connection, for every request.
"""

import os
from sqlite3 import SQLITE_LIMIT_VARIABLE_NUMBER
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.dispatch import receiver

from config.environment import THREADS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages: Any = get_wsgi_application()

# These need Django to be set up.
from config.request_buffer import RequestBuffer  # noqa: E402
from play.live.streams import Streams  # noqa: E402


@receiver(connection_created)
def save_in_one_query(connection: Any, **_: object) -> None:
    """Django 5.2 assumes the 999 variables of a very old SQLite, and would save a large party in batches."""
    if connection.vendor == "sqlite":
        connection.features.max_query_params = connection.connection.getlimit(SQLITE_LIMIT_VARIABLE_NUMBER)


# With no limit on the queue of what is to be sent, no thread waits for a client that reads slowly.
application = Streams(RequestBuffer(WSGIMiddleware(pages, workers=THREADS, send_queue_size=0)))

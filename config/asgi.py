"""The ASGI application: Django's views on threads, behind the layer that holds open streams."""

import os
from sqlite3 import SQLITE_LIMIT_VARIABLE_NUMBER
from typing import Any

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created
from django.dispatch import receiver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages: Any = get_wsgi_application()

# These need Django to be set up.
from config.request_buffer import RequestBuffer  # noqa: E402
from config.threads import Threads  # noqa: E402
from play.live.streams import Streams  # noqa: E402


@receiver(connection_created)
def raise_variable_limit(connection: Any, **_: object) -> None:
    """Raises Django's limit on query parameters to SQLite's real one. At 999, a large party is saved in batches."""
    if connection.vendor == "sqlite":
        connection.features.max_query_params = connection.connection.getlimit(SQLITE_LIMIT_VARIABLE_NUMBER)


application = Streams(RequestBuffer(Threads(pages)))

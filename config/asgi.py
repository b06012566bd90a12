"""Django's views run on a few long-lived threads, and the live layer holds the open streams.

Django's own ASGI handler would start a thread, and with it a database connection, for every request.
"""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

from config.environment import THREADS

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
pages: Any = get_wsgi_application()

from play.live.streams import Streams  # noqa: E402  It needs Django to be set up.

application = Streams(WSGIMiddleware(pages, workers=THREADS))

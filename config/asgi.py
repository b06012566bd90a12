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

# These need Django to be set up.
from config.intake import Intake  # noqa: E402
from play.live.streams import Streams  # noqa: E402

# With no limit on the queue of what is to be sent, no thread waits for a client that reads slowly.
application = Streams(Intake(WSGIMiddleware(pages, workers=THREADS, send_queue_size=0)))

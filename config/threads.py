"""Running Django's views on a few long-lived threads, with as few waits for the event loop as can be.

Django's own ASGI handler would start a thread, and with it a database connection, for every request.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

from a2wsgi.wsgi import WSGIResponder

from config.environment import THREADS


class Responder(WSGIResponder):
    """Runs one request's view on a thread, without waiting for the event loop, which busy threads can hold up."""

    def wsgi(self, environ: Any, start_response: Any) -> None:
        """Runs the view, which reads the body from where `config.request_buffer` has put it."""
        environ["wsgi.input"] = environ["asgi.scope"].get("body", environ["wsgi.input"])
        super().wsgi(environ, start_response)

    def send(self, message: Any) -> None:
        """Queues a piece of the response. The queue has no limit, so no thread waits for a slow client either."""
        self.loop.call_soon_threadsafe(self.send_queue.put_nowait, message)


class Threads:
    """An ASGI application that runs a WSGI one on a fixed pool of threads."""

    def __init__(self, pages: Any) -> None:
        self.pages, self.executor = pages, ThreadPoolExecutor(THREADS, "request")

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await Responder(self.pages, self.executor, send_queue_size=0)(scope, receive, send)

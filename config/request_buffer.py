"""Reads a request's whole body before a thread is given to it.

A slow client then holds no thread, half a form is never acted on, and a chunked body has a length for WSGI.
"""

import asyncio
import gc
from collections.abc import AsyncIterator
from contextlib import suppress
from string import punctuation
from tempfile import SpooledTemporaryFile
from typing import IO, Any
from urllib.parse import quote_from_bytes

from django.conf import settings
from django.urls import reverse

from play.live.streams import AsgiMessage, Receive, Send
from transfer.file_format import MAX_FILE_BYTES

STALL_SECONDS = 30
LINGER_SECONDS = 10
IN_MEMORY_BYTES = 256 * 1024
COLLECT_AFTER_BYTES = 2_000_000
# Room for the rest of the form that a campaign's file comes in.
FORM_BYTES = 10_000
LENGTH_HEADERS = (b"content-length", b"transfer-encoding")


class TooLarge(Exception):
    pass


class Disconnected(Exception):
    pass


class RequestBuffer:
    """ASGI middleware that puts the body in `scope["body"]`, or else the status to send in `scope["refusal"]`."""

    def __init__(self, pages: Any) -> None:
        self.pages = pages
        self.limits = {reverse("upload_campaign"): MAX_FILE_BYTES + FORM_BYTES}

    async def __call__(self, scope: AsgiMessage, receive: Receive, send: Send) -> None:
        # Some clients send a query's non-ASCII letters unescaped, which WSGI cannot carry.
        scope["query_string"] = quote_from_bytes(scope["query_string"], punctuation).encode()
        if not any(name in LENGTH_HEADERS for name, _ in scope["headers"]):
            await self.pages(scope, receive, send)
            return
        with suppress(Disconnected), SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            try:
                await self._read_body(scope, receive, body)
            except (TooLarge, OSError) as error:
                scope["refusal"] = {TooLarge: 413, TimeoutError: 408}.get(type(error), 503)
                send = _lingering(receive, send)
            scope["body"] = body
            await self.pages(scope, receive, send)
            # A form is in reference cycles, so a large one's copies would wait for the collector's next round.
            if body.tell() > COLLECT_AFTER_BYTES:
                gc.collect()

    async def _read_body(self, scope: AsgiMessage, receive: Receive, body: IO[bytes]) -> None:
        """Writes the whole body to `body`, and sets Content-Length. Raises TooLarge past the limit for its path."""
        most = self.limits.get(scope["path"], settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        if int(dict(scope["headers"]).get(b"content-length", 0)) > most:
            raise TooLarge
        async for chunk in _chunks(receive):
            body.write(chunk)
            if body.tell() > most:
                raise TooLarge
        others = [header for header in scope["headers"] if header[0] not in LENGTH_HEADERS]
        scope["headers"] = [*others, (b"content-length", b"%d" % body.tell())]
        body.seek(0)


async def _chunks(receive: Receive) -> AsyncIterator[bytes]:
    """Yields the body as it arrives. Raises TimeoutError if it stalls, or Disconnected."""
    while True:
        async with asyncio.timeout(STALL_SECONDS):
            event = await receive()
        if event["type"] == "http.disconnect":
            raise Disconnected
        yield event.get("body", b"")
        if not event.get("more_body"):
            return


def _lingering(receive: Receive, send: Send) -> Send:
    """Returns an ASGI `send` that discards the rest of the request before it closes the connection.

    A client that is cut off while it is sending never reads the response.
    """

    async def send_then_linger(event: AsgiMessage) -> None:
        if event["type"] == "http.response.start":
            event["headers"].append((b"connection", b"close"))
        elif not event.get("more_body"):
            with suppress(TimeoutError, Disconnected):
                async with asyncio.timeout(LINGER_SECONDS):
                    async for _ in _chunks(receive):
                        pass
        await send(event)

    return send_then_linger

"""The ASGI layer that serves server-sent events.

A Django view authorises a stream, and this layer takes over when that request has ended, so an open stream holds
no thread and no database connection.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaigns import notifications
from play.live.hub import Hub, OpenStream
from play.live.viewers import Viewer, messages_for
from play.parts import read_digests

AsgiMessage = dict[str, Any]
Receive = Callable[[], Awaitable[AsgiMessage]]
Send = Callable[[AsgiMessage], Awaitable[None]]

# A page that hears nothing for a little over twice this long says that it has lost contact.
HEARTBEAT_SECONDS = 1
HEARTBEAT = b":\n\n"


def page_stream_response(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Returns a page's `stream_response`, or 409 if the page has the styles and scripts of another release."""
    is_current = request.GET.get("static") == settings.STATIC_URL
    return stream_response(request, viewer) if is_current else HttpResponse(status=409)


def stream_response(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Returns the response with which a view hands its request over to `Streams`."""
    # A proxy would otherwise hold messages back: nginx to buffer them, and Caddy to compress them.
    unbuffered = {"X-Accel-Buffering": "no", "Content-Encoding": "identity"}
    response = HttpResponse(content_type="text/event-stream", headers=unbuffered)
    digests = read_digests(request.GET.get("parts", ""))
    if "asgi.scope" in request.META:
        request.META["asgi.scope"] |= {"viewer": viewer, "digests": digests}
    else:
        # `manage.py runserver` has no such layer. One message a request still keeps a page up to date.
        response.content = b"".join(
            m.encode(digests) for _, m in messages_for(viewer.campaign_id, {viewer: None}) if m
        )
    return response


class Streams:
    """Wraps the ASGI application, and keeps open the requests that a view has marked as streams."""

    def __init__(self, pages: Any) -> None:
        self.pages = pages
        self.stopped = threading.Event()
        self.hub: Hub

    async def __call__(self, scope: AsgiMessage, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._run_lifespan(receive, send)
            return

        async def send_unless_streaming(event: AsgiMessage) -> None:
            if "viewer" not in scope:
                await send(event)
            elif event["type"] == "http.response.start":
                await send(event | {"headers": [h for h in event["headers"] if h[0] != b"content-length"]})

        await self.pages(scope, receive, send_unless_streaming)
        if "viewer" in scope:
            await self._send_events(self.hub.subscribe(scope["viewer"], scope["digests"]), receive, send)

    async def _run_lifespan(self, receive: Receive, send: Send) -> None:
        """Listens for changes from the server's start-up to its shutdown."""
        await receive()
        self.stopped, self.hub = threading.Event(), Hub()
        notifications.listeners.append(self.hub.notify)
        notifications.listen_to_other_processes(self.stopped)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        notifications.listeners.remove(self.hub.notify)
        await send({"type": "lifespan.shutdown.complete"})

    def close(self) -> None:
        self.stopped.set()
        self.hub.close()

    async def _send_events(self, stream: OpenStream, receive: Receive, send: Send) -> None:
        """Sends the stream's messages and heartbeats until either side ends it."""
        disconnect = asyncio.create_task(_end_on_disconnect(receive, stream))
        try:
            while not (stream.ended or self.stopped.is_set()):
                body = await _next_bytes(stream)
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            disconnect.cancel()
            self.hub.unsubscribe(stream)


async def _end_on_disconnect(receive: Receive, stream: OpenStream) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    stream.put(None)


async def _next_bytes(stream: OpenStream) -> bytes:
    """Waits for the stream's next message, and returns a heartbeat if none comes in time."""
    heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, stream.woken.set)
    await stream.woken.wait()
    heartbeat.cancel()
    stream.woken.clear()
    return stream.take() or HEARTBEAT

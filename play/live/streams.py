"""Server-sent events. An ordinary view authorises, and this layer takes over once Django's request has ended,
so an open stream holds no thread and no database connection.
"""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from campaigns import notifications
from play.live.hub import Hub, Watcher
from play.live.viewers import Viewer, messages_for

Event = dict[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]

# A page that hears nothing for a little over twice this long says that it has lost contact.
HEARTBEAT_SECONDS = 1
HEARTBEAT = b":\n\n"


def stream_to(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # A proxy would otherwise hold messages back: nginx to buffer them, and Caddy to compress them.
    unbuffered = {"X-Accel-Buffering": "no", "Content-Encoding": "identity"}
    response = HttpResponse(content_type="text/event-stream", headers=unbuffered)
    if "asgi.scope" in request.META:
        request.META["asgi.scope"]["viewer"] = viewer
    else:
        # `manage.py runserver` has no such layer. One message a request still keeps a page up to date.
        response.content = b"".join(
            m.encode() for _, m in messages_for(viewer.campaign_id, {viewer: None}) if m
        )
    return response


class Streams:
    def __init__(self, pages: Any) -> None:
        self.pages = pages
        self.stopped = threading.Event()
        self.hub: Hub

    async def __call__(self, scope: Event, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return

        async def send_unless_streaming(event: Event) -> None:
            if "viewer" not in scope:
                await send(event)
            elif event["type"] == "http.response.start":
                await send(event | {"headers": [h for h in event["headers"] if h[0] != b"content-length"]})

        await self.pages(scope, receive, send_unless_streaming)
        if "viewer" in scope:
            await self._stream(scope["viewer"], receive, send)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self.stopped, self.hub = threading.Event(), Hub()
        notifications.listeners.append(self.hub.hear)
        notifications.listen_to_other_processes(self.stopped)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        notifications.listeners.remove(self.hub.hear)
        await send({"type": "lifespan.shutdown.complete"})

    def close(self) -> None:
        self.stopped.set()
        self.hub.close()

    async def _stream(self, viewer: Viewer, receive: Receive, send: Send) -> None:
        watcher = self.hub.join(viewer)
        hung_up = asyncio.create_task(_end_on_disconnect(receive, watcher))
        try:
            while not (watcher.ended or self.stopped.is_set()):
                body = await _next_bytes(watcher)
                await send({"type": "http.response.body", "body": body, "more_body": True})
            await send({"type": "http.response.body"})
        finally:
            hung_up.cancel()
            self.hub.leave(watcher)


async def _end_on_disconnect(receive: Receive, watcher: Watcher) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    watcher.offer(None)


async def _next_bytes(watcher: Watcher) -> bytes:
    heartbeat = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, watcher.woken.set)
    await watcher.woken.wait()
    heartbeat.cancel()
    watcher.woken.clear()
    message, watcher.waiting = watcher.waiting, None
    return message.encode() if message else HEARTBEAT

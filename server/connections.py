"""Limits on a connection before its request reaches the application. Uvicorn sets none."""

import asyncio
import sys

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

HEADER_SECONDS = 30
MAX_HEADER_BYTES = 256_000
# On Windows the event loop fails when it has more than 512 sockets to watch.
MAX_CONNECTIONS = 500 if sys.platform == "win32" else sys.maxsize


class LimitedConnection(HttpToolsProtocol):
    """Closes a connection whose headers are too slow or too long, or that is past MAX_CONNECTIONS."""

    header_timer: asyncio.TimerHandle | None = None
    header_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()
        if len(self.connections) > MAX_CONNECTIONS:
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # Between requests, even a blank line cancels uvicorn's own keep-alive timer.
        if self.cycle and self.cycle.response_complete:
            self._start_timer()
        self.header_bytes += len(data)
        super().data_received(data)
        if self.header_bytes > MAX_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response(f"An address and its headers are at most {MAX_HEADER_BYTES // 1000} kB.")

    def on_message_begin(self) -> None:
        """Starts the time limit for this request's headers."""
        self._start_timer()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._stop_timer()
        self.header_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self.header_bytes = 0
        super().on_body(body)

    def _start_timer(self) -> None:
        self.header_timer = self.header_timer or self.loop.call_later(HEADER_SECONDS, self.transport.close)

    def _stop_timer(self) -> None:
        if self.header_timer:
            self.header_timer.cancel()
            self.header_timer = None

"""A TCP relay on loopback, which delays every byte alike, keeps those that the browser is sent, and can go silent."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from queue import SimpleQueue


class Relay:
    def __init__(self, server_port: int, delay: float) -> None:
        self.server_port, self.delay = server_port, delay
        self.url, self.downloaded, self.is_cut = "", bytearray(), False

    async def serve(self, started: SimpleQueue) -> None:
        stopped, loop = asyncio.Event(), asyncio.get_running_loop()
        listener = await asyncio.start_server(self._join, "127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        started.put(lambda: loop.call_soon_threadsafe(stopped.set))
        await stopped.wait()
        listener.close()

    async def _join(self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        with suppress(asyncio.CancelledError, OSError), closing(to_browser):
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self.server_port)
            with closing(to_server):
                await asyncio.gather(
                    self._pump(from_browser, to_server, bytearray()),
                    self._pump(from_server, to_browser, self.downloaded),
                )

    async def _pump(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, record: bytearray
    ) -> None:
        on_the_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()
        delivery = asyncio.create_task(_deliver(on_the_way, sink))
        with suppress(OSError):
            while data := await source.read(1 << 16):
                if self.is_cut:
                    # A connection that has lost bytes stays silent for good, and nothing tells either end.
                    await asyncio.Future()
                record += data
                on_the_way.put_nowait((time.monotonic() + self.delay, data))
        on_the_way.put_nowait((0, b""))
        await delivery


async def _deliver(on_the_way: asyncio.Queue, sink: asyncio.StreamWriter) -> None:
    while (parcel := await on_the_way.get())[1] and not sink.is_closing():
        await asyncio.sleep(parcel[0] - time.monotonic())
        sink.write(parcel[1])
    sink.close()


@contextmanager
def relay_to(port: int, each_way_ms: float = 0) -> Iterator[Relay]:
    relay, started = Relay(port, each_way_ms / 1000), SimpleQueue()
    thread = threading.Thread(target=lambda: asyncio.run(relay.serve(started)), daemon=True)
    thread.start()
    stop = started.get(timeout=10)
    try:
        yield relay
    finally:
        stop()
        thread.join()

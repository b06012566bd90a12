"""The open streams of each campaign, and the task that sends each one its message after a change."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections

from campaigns.notifications import EVERY_CAMPAIGN
from play.live.viewers import Message, Viewer, messages_for

logger = logging.getLogger(__name__)


class OpenStream:
    """One viewer's connection. It keeps only the newest message, so a slow phone skips ahead and costs no memory."""

    def __init__(self, viewer: Viewer, digests: frozenset[str]) -> None:
        self.viewer = viewer
        # The digests of the parts that the page has.
        self.digests = digests
        self.last_hash: int | None = None
        self.inputs: object = None
        self.waiting: Message | None = None
        self.ended = False
        self.woken = asyncio.Event()

    def put(self, message: Message | None) -> None:
        """Makes this the next message to send, unless it repeats the last one. None ends the stream."""
        if message is None:
            self.ended = True
            self.woken.set()
            return
        self.inputs = message.inputs
        if (new_hash := hash(str(message.content))) != self.last_hash:
            self.waiting, self.last_hash = message, new_hash
            self.woken.set()

    def take(self) -> bytes:
        """Returns the waiting message as it is to be sent, or nothing if there is none."""
        message, self.waiting = self.waiting, None
        if message is None:
            return b""
        known, self.digests = self.digests, message.digests
        return message.encode(known)


class Hub:
    """All the open streams of this process. Only `notify` may be called from outside the event loop."""

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.streams: dict[str, set[OpenStream]] = {}
        # By campaign: the streams that have not had its latest change, and the task that is updating them.
        self.behind: dict[str, set[OpenStream]] = {}
        self.tasks: dict[str, asyncio.Task[None]] = {}
        self.renderers = ThreadPoolExecutor(2, "live")

    def subscribe(self, viewer: Viewer, digests: frozenset[str]) -> OpenStream:
        stream = OpenStream(viewer, digests)
        self.streams.setdefault(viewer.campaign_id, set()).add(stream)
        self._schedule_update(viewer.campaign_id, {stream})
        return stream

    def unsubscribe(self, stream: OpenStream) -> None:
        campaign_id = stream.viewer.campaign_id
        self.streams[campaign_id].discard(stream)
        if not self.streams[campaign_id]:
            del self.streams[campaign_id]

    def notify(self, campaign_id: str) -> None:
        """Updates a campaign's streams soon. Any thread may call this."""
        self.loop.call_soon_threadsafe(self._on_change, campaign_id)

    def close(self) -> None:
        """Ends every stream."""
        self.behind.clear()
        for streams in self.streams.values():
            for stream in streams:
                stream.put(None)

    def _on_change(self, campaign_id: str) -> None:
        for id in self.streams if campaign_id == EVERY_CAMPAIGN else self.streams.keys() & {campaign_id}:
            self._schedule_update(id, self.streams[id])

    def _schedule_update(self, campaign_id: str, streams: set[OpenStream]) -> None:
        self.behind.setdefault(campaign_id, set()).update(streams)
        if campaign_id not in self.tasks:
            self.tasks[campaign_id] = self.loop.create_task(self._update(campaign_id))

    async def _update(self, campaign_id: str) -> None:
        """Updates a campaign's streams one rendering at a time, to keep messages in order and merge rapid changes."""
        while streams := self.behind.pop(campaign_id, None):
            try:
                await self.loop.run_in_executor(self.renderers, self._render, campaign_id, streams)
            except Exception:
                # Their pages then say that they have lost contact, and keep trying.
                logger.exception("Could not update the viewers of a campaign")
                for stream in streams:
                    stream.put(None)
        del self.tasks[campaign_id]

    def _render(self, campaign_id: str, streams: set[OpenStream]) -> None:
        """Renders a message once for each distinct viewer, and puts it in their streams. Runs in a thread."""
        by_viewer: dict[Viewer, list[OpenStream]] = {}
        for stream in streams:
            by_viewer.setdefault(stream.viewer, []).append(stream)
        # A viewer can be skipped only if all of their streams have had the same last message.
        last_inputs = {
            v: each[0].inputs if all(s.inputs is each[0].inputs for s in each) else None
            for v, each in by_viewer.items()
        }
        try:
            for viewer, message in messages_for(campaign_id, last_inputs):
                for stream in by_viewer[viewer]:
                    self.loop.call_soon_threadsafe(stream.put, message)
        finally:
            close_old_connections()

"""Who is watching each campaign, and sending each of them their own view when it changes."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections

from campaigns.notifications import EVERY_CAMPAIGN
from play.live.viewers import Message, Viewer, messages_for

logger = logging.getLogger(__name__)


class Watcher:
    """One open stream. It holds only the newest message, so a slow phone skips ahead and costs no memory."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer = viewer
        self.sent: int | None = None
        self.basis: object = None
        self.waiting: Message | None = None
        self.ended = False
        self.woken = asyncio.Event()

    def offer(self, message: Message | None) -> None:
        """None ends the stream."""
        if message is None:
            self.ended = True
            self.woken.set()
            return
        self.basis = message.basis
        if hash(message.data) != self.sent:
            self.waiting, self.sent = message, hash(message.data)
            self.woken.set()


class Hub:
    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.watchers: dict[str, set[Watcher]] = {}
        # By campaign: who has yet to be shown its latest change, and the task that is showing them.
        self.behind: dict[str, set[Watcher]] = {}
        self.tasks: dict[str, asyncio.Task[None]] = {}
        self.renderers = ThreadPoolExecutor(2, "live")

    def join(self, viewer: Viewer) -> Watcher:
        watcher = Watcher(viewer)
        self.watchers.setdefault(viewer.campaign_id, set()).add(watcher)
        self._catch_up(viewer.campaign_id, {watcher})
        return watcher

    def leave(self, watcher: Watcher) -> None:
        campaign_id = watcher.viewer.campaign_id
        self.watchers[campaign_id].discard(watcher)
        if not self.watchers[campaign_id]:
            del self.watchers[campaign_id]

    def hear(self, campaign_id: str) -> None:
        """Any thread may call this."""
        self.loop.call_soon_threadsafe(self._changed, campaign_id)

    def close(self) -> None:
        self.behind.clear()
        for watchers in self.watchers.values():
            for watcher in watchers:
                watcher.offer(None)

    def _changed(self, campaign_id: str) -> None:
        for id in self.watchers if campaign_id == EVERY_CAMPAIGN else self.watchers.keys() & {campaign_id}:
            self._catch_up(id, self.watchers[id])

    def _catch_up(self, campaign_id: str, watchers: set[Watcher]) -> None:
        self.behind.setdefault(campaign_id, set()).update(watchers)
        if campaign_id not in self.tasks:
            self.tasks[campaign_id] = self.loop.create_task(self._show(campaign_id))

    async def _show(self, campaign_id: str) -> None:
        """One rendering at a time for a campaign keeps its messages in order, and lets a burst share one."""
        while watchers := self.behind.pop(campaign_id, None):
            try:
                await self.loop.run_in_executor(self.renderers, self._render, campaign_id, watchers)
            except Exception:
                # Their pages then say that they have lost contact, and keep trying.
                logger.exception("Could not update the viewers of a campaign")
                for watcher in watchers:
                    watcher.offer(None)
        del self.tasks[campaign_id]

    def _render(self, campaign_id: str, watchers: set[Watcher]) -> None:
        alike: dict[Viewer, list[Watcher]] = {}
        for watcher in watchers:
            alike.setdefault(watcher.viewer, []).append(watcher)
        # One of them who has yet to be sent anything needs it drawn for all.
        bases = {
            v: each[0].basis if all(w.basis is each[0].basis for w in each) else None
            for v, each in alike.items()
        }
        try:
            for viewer, message in messages_for(campaign_id, bases):
                for watcher in alike[viewer]:
                    self.loop.call_soon_threadsafe(watcher.offer, message)
        finally:
            close_old_connections()

"""The threads that send messages. They never poll: a campaign gets a turn when it changes, or when a wait is over."""

import logging
import threading
from math import inf
from time import monotonic

from django.db import Error, connection
from django.utils import timezone

from campaigns import notifications
from discord_posts.claims import Claims
from discord_posts.delivery import take_turn
from discord_posts.models import Webhook

logger = logging.getLogger(__name__)

MAX_AT_ONCE = 8
# A change gets its turn after this long, so that its response and the players' phones come first.
DELAY_SECONDS = 0.25
# How long to wait after finding a campaign claimed, after a database error, and after a fault of Woundbook's own.
CLAIMED_SECONDS, OUTAGE_SECONDS, FAULT_SECONDS = 0.5, 5, 300
# A laptop's monotonic clock stands still while it sleeps.
LONGEST_SLEEP_SECONDS = 600
STOP_WITHIN_SECONDS = 3


class Worker:
    """Runs each campaign's `take_turn` when it is due, on its own thread so that a slow webhook delays no other."""

    def __init__(self) -> None:
        self.changed = threading.Condition()
        self.with_webhook: set[str] = set()
        # When each campaign's next turn is. The turn of EVERY_CAMPAIGN finds those that have a webhook.
        self.due: dict[str, float] = {notifications.EVERY_CAMPAIGN: 0}
        self.busy: set[str] = set()
        self.stopped = False
        self.claims = Claims()

    def start(self) -> None:
        notifications.listeners.append(self.notify)
        threading.Thread(target=self._keep_giving_turns, name="discord", daemon=True).start()

    def stop(self) -> None:
        """Waits a little for requests that are on their way. One that is cut off is sent again after a restart."""
        with self.changed:
            self.stopped = True
            self.changed.notify_all()
            self.changed.wait_for(lambda: not self.busy, STOP_WITHIN_SECONDS)

    def notify(self, campaign_id: str) -> None:
        """Schedules a turn for a campaign that has changed, if it has a webhook."""
        if campaign_id in self.with_webhook or campaign_id == notifications.EVERY_CAMPAIGN:
            self._schedule(campaign_id, DELAY_SECONDS)

    def _schedule(self, campaign_id: str, seconds: float) -> None:
        with self.changed:
            when = monotonic() + min(max(seconds, 0), LONGEST_SLEEP_SECONDS)
            self.due[campaign_id] = min(when, self.due.get(campaign_id, inf))
            self.changed.notify_all()

    def _keep_giving_turns(self) -> None:
        with self.changed:
            while not self.stopped:
                first = min(self.due.keys() - self.busy, key=self.due.__getitem__, default=None)
                if first is None or len(self.busy) >= MAX_AT_ONCE:
                    self.changed.wait()
                elif (seconds := self.due[first] - monotonic()) > 0:
                    self.changed.wait(seconds)
                else:
                    del self.due[first]
                    self.busy.add(first)
                    threading.Thread(target=self._run_turn, args=[first], daemon=True).start()

    def _run_turn(self, campaign_id: str) -> None:
        try:
            if campaign_id == notifications.EVERY_CAMPAIGN:
                self._find_webhooks()
            else:
                self._send_for(campaign_id)
        except Error as error:
            logger.warning("Could not post to Discord, and will try again: %s", type(error).__name__)
            self._schedule(campaign_id, OUTAGE_SECONDS)
        except Exception:
            logger.exception("Could not post to Discord for campaign %s, and will try again.", campaign_id)
            self._schedule(campaign_id, FAULT_SECONDS)
        finally:
            with self.changed:
                self.busy.remove(campaign_id)
                self.changed.notify_all()
            connection.close()

    def _find_webhooks(self) -> None:
        self.with_webhook = set(Webhook.objects.values_list("campaign", flat=True))
        for campaign_id in self.with_webhook:
            self._schedule(campaign_id, 0)

    def _send_for(self, campaign_id: str) -> None:
        with self.claims.claim(campaign_id) as is_ours:
            if not is_ours:
                # The other process may be past this change already, or may die.
                self._schedule(campaign_id, CLAIMED_SECONDS)
            elif again := take_turn(campaign_id):
                self._schedule(campaign_id, (again - timezone.now()).total_seconds())

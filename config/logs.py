"""Keeping the log short, and secrets out of it."""

import logging
import re
from typing import Any

from django.core.exceptions import DisallowedHost, SuspiciousOperation

from config import outages

SECRET_LINK = re.compile(r"(/p|/join|/webhooks/[0-9]+)/[\w-]{8,}")


def shorten_refusal(record: logging.LogRecord) -> bool:
    """Drops the traceback of a request that Django refused, and rewords its message about an unknown host."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, SuspiciousOperation):
        record.exc_info = None
    if isinstance(error, DisallowedHost):
        record.msg = "Refused a request for the host %.100r. To serve at that name, put it in WOUNDBOOK_URL."
        record.args = (vars(record)["request"].headers.get("Host", ""),)
    return True


class WithoutSecrets(logging.Formatter):
    """Removes the secret from any player's link, invitation or Discord webhook in a log line."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1/…", super().format(record))

    def formatException(self, info: Any) -> str:
        """Returns only the cause for an outage, when every request fails alike, and otherwise the traceback."""
        return outages.cause_of(info[1]) if outages.is_outage(info[1]) else super().formatException(info)

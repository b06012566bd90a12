import logging
import re
from typing import Any

from django.core.exceptions import DisallowedHost, SuspiciousOperation

from config import outages

SECRET_LINK = re.compile(r"(/p|/join)/[\w-]{8,}")


def in_one_line(record: logging.LogRecord) -> bool:
    """Logs a request that Django refuses without a traceback, and an unknown host in Woundbook's own terms."""
    error = record.exc_info[1] if record.exc_info else None
    if isinstance(error, SuspiciousOperation):
        record.exc_info = None
    if isinstance(error, DisallowedHost):
        record.msg = "Refused a request for the host %.100r. To serve at that name, put it in WOUNDBOOK_URL."
        record.args = (vars(record)["request"].headers.get("Host", ""),)
    return True


class WithoutSecrets(logging.Formatter):
    """Players' links and invitations carry their secret in the path, which errors would otherwise print."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1/…", super().format(record))

    def formatException(self, info: Any) -> str:
        """In an outage every request fails alike, and the cause says more than a traceback does."""
        return outages.cause_of(info[1]) if outages.is_outage(info[1]) else super().formatException(info)

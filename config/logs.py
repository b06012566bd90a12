import logging
import re
from typing import Any

from config import trouble

SECRET_LINK = re.compile(r"(/p|/join)/[\w-]{8,}")


class WithoutSecrets(logging.Formatter):
    """Players' links and invitations carry their secret in the path, which errors would otherwise print."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1/…", super().format(record))

    def formatException(self, info: Any) -> str:
        """In an outage every request fails alike, and the cause says more than a traceback does."""
        return trouble.cause_of(info[1]) if trouble.is_trouble(info[1]) else super().formatException(info)

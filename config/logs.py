import logging
import re

SECRET_LINK = re.compile(r"(/p|/join)/[\w-]{8,}")


class WithoutSecrets(logging.Formatter):
    """Players' links and invitations carry their secret in the path, which errors would otherwise print."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_LINK.sub(r"\1/…", super().format(record))

"""Which webhook addresses are accepted. Nothing here connects to anything, and no message repeats an address."""

import re
from urllib.parse import SplitResult, parse_qsl, urlencode, urlsplit

from django.conf import settings

from rules.errors import Refused

DISCORD_HOSTS = {
    f"{build}{domain}" for build in ("", "ptb.", "canary.") for domain in ("discord.com", "discordapp.com")
}
DISCORD_PATH = re.compile(r"/api(/v[0-9]+)?/webhooks/[0-9]+/[\w-]+/?")
# What an address may have with no escaping. With nothing else in it, every parser reads the same host.
PLAIN = re.compile(r"[\w.~:/?#\[\]@!$&'()*+,;=%-]{1,2000}", re.ASCII)
USUAL_PORTS = {"http": 80, "https": 443}
HOW_TO_FIND = "In Discord, open the channel’s settings, then Integrations, Webhooks and Copy Webhook URL."


def checked(url: str) -> SplitResult:
    """Returns the address in parts, or raises `Refused` if Woundbook may not post to it."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, USUAL_PORTS[parts.scheme] if parts.port is None else parts.port
    except (KeyError, ValueError):
        host = None
    if not (host and PLAIN.fullmatch(url) and parts.scheme in USUAL_PORTS) or "@" in parts.netloc:
        raise Refused(f"That is not a webhook’s address. {HOW_TO_FIND}", "url")
    if {(host, None), (host, port)} & settings.WEBHOOK_HOSTS:
        return parts
    if host not in DISCORD_HOSTS or (parts.scheme, port) != ("https", 443):
        raise Refused(
            "Woundbook posts only to https://discord.com, and to hosts that its admin lists in "
            "WOUNDBOOK_WEBHOOK_HOSTS.",
            "url",
        )
    if not DISCORD_PATH.fullmatch(parts.path):
        raise Refused(f"That address is at Discord, but is not a webhook’s. {HOW_TO_FIND}", "url")
    return parts


def target(address: SplitResult, message_id: str) -> str:
    """Returns the path and query for editing or deleting a message, or for posting one if `message_id` is empty."""
    # The query may have a `thread_id`, which every request needs.
    query = [pair for pair in parse_qsl(address.query) if pair[0] != "wait"]
    if message_id:
        return f"{address.path.rstrip('/')}/messages/{message_id}?{urlencode(query)}".removesuffix("?")
    # Only with `wait` does Discord say whether it kept the message, and under which id.
    return f"{address.path or '/'}?{urlencode([*query, ('wait', 'true')])}"

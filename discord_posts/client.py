"""One request to a webhook, and what its response means.

A problem is told in Woundbook's own words, because a response or an exception could repeat the address.
"""

import json
import re
import socket
import ssl
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from importlib.metadata import version
from typing import Any
from urllib.parse import SplitResult

from discord_posts import addresses
from rules.errors import Refused

TIMEOUT_SECONDS = 20
MAX_RESPONSE_BYTES = 100_000
LONGEST_WAIT_SECONDS = 24 * 3_600
# Discord's message flag, with which a link in a name or a note gets no preview.
SUPPRESS_EMBEDS = 4
# Discord's error codes.
UNKNOWN_CHANNEL, UNKNOWN_WEBHOOK, FORUM_NEEDS_THREAD = 10003, 10015, 220001
REFUSALS = {
    "POST": "a message ({}), so it is left out. The channel’s moderation may have blocked a word in it.",
    "PATCH": "to edit a message ({}), so Woundbook deletes it instead.",
    "DELETE": "to delete a message that no longer holds ({}). Delete it by hand.",
}


class Outcome(Enum):
    DONE = auto()
    # Someone has deleted the message in Discord.
    MESSAGE_GONE = auto()
    # This one request will never work.
    REFUSED = auto()
    RATE_LIMITED = auto()
    # It may work later.
    FAILED = auto()
    # No request will work. Discord bans those who keep trying.
    UNUSABLE = auto()


@dataclass(frozen=True)
class Reply:
    outcome: Outcome
    problem: str = ""
    message_id: str = ""
    # The seconds to wait before the next request: to this webhook, or if `is_global` to any on its host.
    wait: float = 0
    is_global: bool = False


def send(url: str, message_id: str, text: str) -> Reply:
    """Edits the message to say `text`. With no `message_id` it posts a new one, and with no text it deletes it."""
    method = "POST" if not message_id else "PATCH" if text else "DELETE"
    try:
        # Checked again, because the admin may have taken its host off the list.
        address = addresses.checked(url)
        status, headers, body = _request(address, method, addresses.target(address, message_id), text)
    except Refused as refusal:
        return Reply(Outcome.UNUSABLE, refusal.message)
    except (OSError, HTTPException, UnicodeError) as error:
        return Reply(Outcome.FAILED, _why_unreached(error))
    reply = _interpret_response(method, status, body)
    if reply.outcome is Outcome.RATE_LIMITED:
        wait = max(_parse_wait(body.get("retry_after")), _parse_wait(headers.get("Retry-After"))) or 1
        return replace(reply, wait=wait, is_global=body.get("global") is True)
    if headers.get("X-RateLimit-Remaining") == "0":
        return replace(reply, wait=_parse_wait(headers.get("X-RateLimit-Reset-After")))
    return reply


def _request(
    address: SplitResult, method: str, target: str, text: str
) -> tuple[int, HTTPMessage, dict[str, Any]]:
    """Returns the response's status, headers and JSON object. `http.client` follows no redirect."""
    # An edit that leaves `allowed_mentions` out would mention people after all.
    fields = {"content": text, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    headers = {"User-Agent": _user_agent()} | ({"Content-Type": "application/json"} if text else {})
    connection = (
        HTTPSConnection(address.netloc, timeout=TIMEOUT_SECONDS, context=_tls_context())
        if address.scheme == "https"
        else HTTPConnection(address.netloc, timeout=TIMEOUT_SECONDS)
    )
    with closing(connection):
        connection.request(method, target, json.dumps(fields).encode() if text else None, headers)
        with connection.getresponse() as response:
            body = None
            # The status already says whether it worked, and a post that is sent again would show twice.
            with suppress(OSError, HTTPException, ValueError, RecursionError):
                body = json.loads(response.read(MAX_RESPONSE_BYTES))
            return response.status, response.headers, body if isinstance(body, dict) else {}


def _interpret_response(method: str, status: int, body: dict[str, Any]) -> Reply:
    """Returns the outcome that a response's status and body stand for, with any problem in words for the GM."""
    code = body.get("code")
    answer = f"status {status}" + (f", code {code}" if isinstance(code, int) and code else "")
    if 200 <= status < 300:
        id = str(body.get("id") or "")
        return Reply(Outcome.DONE, message_id=id if re.fullmatch(r"[\w-]{1,40}", id, re.ASCII) else "")
    if status == 429:
        return Reply(Outcome.RATE_LIMITED)
    if status == 404 and method != "POST" and code != UNKNOWN_WEBHOOK:
        return Reply(Outcome.MESSAGE_GONE)
    if code == FORUM_NEEDS_THREAD:
        advice = "Add ?thread_id= and the id of one of its posts to the address."
        return Reply(Outcome.UNUSABLE, f"The channel is a forum ({answer}). {advice}")
    if code == UNKNOWN_CHANNEL and method == "POST":
        return Reply(Outcome.UNUSABLE, f"Discord does not know the thread in the address ({answer}).")
    if status in (401, 404, 410):
        cause = "It has been deleted, or its address was not copied whole."
        return Reply(Outcome.UNUSABLE, f"Discord does not know this webhook ({answer}). {cause}")
    if status == 403 or (status == 405 and method == "POST"):
        return Reply(Outcome.UNUSABLE, f"Discord does not let Woundbook post there ({answer}).")
    if 300 <= status < 400:
        return Reply(
            Outcome.UNUSABLE, f"The address redirects ({answer}), and Woundbook follows no redirect."
        )
    if status == 408 or (status >= 500 and (status != 501 or method == "POST")):
        return Reply(Outcome.FAILED, f"Discord has a fault of its own ({answer}).")
    return Reply(Outcome.REFUSED, f"Discord refused {REFUSALS[method].format(answer)}")


def _why_unreached(error: Exception) -> str:
    match error:
        case TimeoutError():
            return f"Discord did not answer within {TIMEOUT_SECONDS} seconds."
        case socket.gaierror():
            return "Discord’s name could not be looked up. Is this machine online?"
        case ssl.SSLCertVerificationError():
            return "Discord’s certificate could not be verified. Check this machine’s clock and root certificates."
        case ConnectionRefusedError():
            return "Discord could not be reached: the connection was refused."
    return "Discord could not be reached: the connection failed."


def _parse_wait(value: Any) -> float:
    """Returns the seconds to wait that a header or a field gives, at most a day, or 0 if it is not valid."""
    with suppress(TypeError, ValueError, OverflowError):
        return min(float(value), LONGEST_WAIT_SECONDS) if float(value) > 0 else 0
    return 0


@cache
def _tls_context() -> ssl.SSLContext:
    """Returns the TLS context, which is cached because loading root certificates takes longer than a request."""
    return ssl.create_default_context()


@cache
def _user_agent() -> str:
    """Returns a User-Agent in the form that Discord requires."""
    return f"DiscordBot (Woundbook, {version('woundbook')})"

"""Ids that cannot be guessed, and secrets that are stored only as digests."""

import secrets
from hashlib import sha256


def new_id() -> str:
    return secrets.token_hex(6)


def new_secret() -> str:
    # Hex, so that a secret never starts with a dash, and survives a double click and a chat app's markup.
    return secrets.token_hex(20)


def digest(secret: str) -> str:
    """A secret is long and random, so a fast hash is enough."""
    return sha256(secret.encode(errors="replace")).hexdigest()

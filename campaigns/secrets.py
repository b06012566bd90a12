"""Ids that cannot be guessed, and secrets that are stored only as digests."""

import secrets
from hashlib import sha256


def new_id() -> str:
    return secrets.token_hex(6)


def new_secret() -> str:
    # Hex, so that a secret never starts with a dash, and survives a double click and a chat app's markup.
    return secrets.token_hex(20)


def digest(secret: str) -> str:
    """Returns the hash that is stored for a secret. A fast one is enough, because secrets are long and random."""
    return sha256(secret.encode(errors="replace")).hexdigest()

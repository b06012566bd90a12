"""Everything that is read from the environment. A wrong value stops start-up, and says how to fix it."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

# Threads that answer requests. The pool has a connection for each, and some for live updates.
THREADS = 8
MIN_SECRET_LENGTH = 50


def data_folder() -> Path:
    folder = Path(os.environ.get("WOUNDBOOK_DATA") or user_data_path("woundbook", appauthor=False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be made ({error.strerror}). Set WOUNDBOOK_DATA to one that can."
        ) from None
    return folder


def secret_key() -> str:
    if given := os.environ.get("WOUNDBOOK_SECRET_KEY"):
        if len(given) < MIN_SECRET_LENGTH:
            raise ImproperlyConfigured(
                f"WOUNDBOOK_SECRET_KEY needs {MIN_SECRET_LENGTH} characters or more. "
                "Make one with: python3 -c 'import secrets; print(secrets.token_urlsafe(48))'"
            )
        return given
    file = data_folder() / "secret-key"
    if not file.exists():
        file.touch(mode=0o600)
        file.write_text(secrets.token_urlsafe(48))
    return file.read_text()


def database() -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_folder() / "woundbook.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    if urlsplit(url).scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host:5432/name. Unset it to use SQLite."
        )
    config = dict(dj_database_url.parse(url))
    pool = {"min_size": 2, "max_size": THREADS + 4, "timeout": 5}
    return config | {"OPTIONS": {"pool": pool, **config.get("OPTIONS", {})}}  # type: ignore[dict-item]


def public_url() -> str:
    """The address of a hosted installation, or "" on a GM's own machine."""
    url = os.environ.get("WOUNDBOOK_URL", "").rstrip("/")
    parts = urlsplit(url)
    if url and not (parts.scheme in ("http", "https") and parts.hostname and url.endswith(parts.netloc)):
        raise ImproperlyConfigured(
            f"WOUNDBOOK_URL is “{url}”. It must be an address with no path, such as https://wounds.example.org"
        )
    return url

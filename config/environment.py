"""Reading settings from the environment. A wrong value stops start-up, with a message that says how to fix it."""

import os
import re
import secrets
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path

from config.atomic_file import atomic_file

# Threads that handle requests. The pool has a connection for each, and some for live updates.
THREADS = 8
SQLITE_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    # Without this, macOS leaves a commit in the drive's cache.
    "fullfsync=ON",
    # In kB. Every thread has a cache of its own, which is emptied whenever another one writes.
    "cache_size=-256",
)
MIN_SECRET_LENGTH = 50
ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
HOST = re.compile(r"(?:([a-z0-9_.-]+)|\[([0-9a-f:]+)\])(?::([0-9]{1,5}))?")
URL_HINT = (
    "DATABASE_URL must look like postgres://user:password@host:5432/name, with any of @ : / ? # % in the "
    "password percent-encoded. Unset it to use SQLite."
)


def data_folder() -> Path:
    """Returns the data folder, after making it if need be."""
    folder = Path(os.environ.get("WOUNDBOOK_DATA") or user_data_path("woundbook", appauthor=False))
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A folder that holds other things may be shared on purpose. Woundbook's own files are private anyway.
        if folder.stat().st_mode & 0o077 and not any(folder.iterdir()):
            with suppress(PermissionError):
                folder.chmod(0o700)
    except OSError as error:
        raise folder_error(folder, error) from None
    return folder.absolute()


def folder_error(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder}: {error.strerror}. "
        "Put that right, or set WOUNDBOOK_DATA to another folder."
    )


def secret_key() -> str:
    """Returns WOUNDBOOK_SECRET_KEY, or else the key in the data folder, which the first start makes."""
    if given := os.environ.get("WOUNDBOOK_SECRET_KEY"):
        if len(given) < MIN_SECRET_LENGTH:
            raise ImproperlyConfigured(
                f"WOUNDBOOK_SECRET_KEY needs {MIN_SECRET_LENGTH} characters or more. "
                "Make one with: python3 -c 'import secrets; print(secrets.token_urlsafe(48))'"
            )
        return given
    file = data_folder() / "secret-key"
    try:
        if not file.exists():
            _make_key(file)
        return file.read_text()
    except OSError as error:
        raise folder_error(file.parent, error) from None


def _make_key(file: Path) -> None:
    """Writes a new secret key, under a lock so that processes which start together share one."""
    with FileLock(file.with_suffix(".lock")):
        if not file.exists():
            with atomic_file(file) as draft:
                draft.write_text(secrets.token_urlsafe(48))


def database() -> dict[str, Any]:
    """Returns Django's settings for the database: Postgres if DATABASE_URL is set, or else SQLite."""
    if url := os.environ.get("DATABASE_URL"):
        return _postgres_settings(url)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder() / "woundbook.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "; ".join(f"PRAGMA {pragma}" for pragma in SQLITE_PRAGMAS),
        },
    }


def _postgres_settings(url: str) -> dict[str, Any]:
    try:
        config = dj_database_url.parse(url)
    except ValueError:
        raise ImproperlyConfigured(URL_HINT) from None
    if not (url.startswith(("postgres:", "postgresql:")) and config["NAME"]):
        raise ImproperlyConfigured(URL_HINT)
    try:
        import psycopg  # noqa: F401
    except ImportError:
        raise ImproperlyConfigured(
            "Postgres needs its client library, libpq, here. Install it, or unset DATABASE_URL to use SQLite."
        ) from None
    options = {
        # The pool's retries slow down without end. Giving up early lets the next request try afresh.
        "pool": {"min_size": 2, "max_size": THREADS + 4, "timeout": 5, "reconnect_timeout": 2},
        # A machine that has vanished sends no refusal, so only these notice it.
        "connect_timeout": 5,
        "keepalives_idle": 10,
        "keepalives_interval": 5,
        "tcp_user_timeout": 20_000,
    }
    return {**config, "CONN_HEALTH_CHECKS": True, "OPTIONS": options | config.get("OPTIONS", {})}


def public_url() -> str:
    """Returns the address of a hosted installation, or "" on a GM's own machine."""
    url = os.environ.get("WOUNDBOOK_URL", "").rstrip("/").lower()
    if url and not ORIGIN.fullmatch(url):
        raise ImproperlyConfigured(
            f"WOUNDBOOK_URL is “{url}”. It must be an address with no path, such as https://wounds.example.org"
        )
    return url


def proxies() -> list[str]:
    """Returns the networks whose X-Forwarded-For and X-Forwarded-Proto headers are trusted."""
    given = os.environ.get("WOUNDBOOK_PROXIES") or "127.0.0.1,::1"
    try:
        return [str(ip_network(each.strip())) for each in given.split(",")]
    except ValueError:
        raise ImproperlyConfigured(
            f"WOUNDBOOK_PROXIES is “{given}”. It must list addresses or networks, such as 10.0.0.5,172.16.0.0/12"
        ) from None


def webhook_hosts() -> set[tuple[str, int | None]]:
    """Returns the hosts that webhooks may be on besides Discord's, each with its port or with None for any."""
    given = os.environ.get("WOUNDBOOK_WEBHOOK_HOSTS", "")
    hosts = set()
    for each in given.lower().replace(",", " ").split():
        if not (found := HOST.fullmatch(each)):
            raise ImproperlyConfigured(
                "WOUNDBOOK_WEBHOOK_HOSTS must list hosts with no scheme or path, "
                "such as chat.example.org,10.0.0.5:8080,[::1]"
            )
        hosts.add((found[1] or found[2], int(found[3]) if found[3] else None))
    return hosts


def debug() -> bool:
    given = os.environ.get("WOUNDBOOK_DEBUG", "")
    if given not in ("", "0", "1"):
        raise ImproperlyConfigured(f"WOUNDBOOK_DEBUG is “{given}”. Set it to 1, or unset it.")
    return given == "1"

"""Serving: what `woundbook` does with no command."""

import argparse
import gc
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.db import connection

from config import copies, database, environment, locks
from config.lan import lan_address

# The most that macOS grants.
OPEN_FILES = 10_240


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open responses, and a stream never ends by itself.
        self.config.app.close()  # type: ignore[union-attr]
        await super().shutdown(sockets)


def serve(options: argparse.Namespace) -> None:
    listener = _listen(_host(options), options.port)
    if options.lan is not None or options.lan_login:
        _open_to_lan(options, listener.getsockname()[1])
    with locks.serving():
        database.prepare()
        copies.keep_making_daily()
        _allow_many_streams()
        _run(listener, open_browser=not options.no_browser)


def _run(listener: socket.socket, open_browser: bool) -> None:
    from django.urls import get_resolver

    from campaigns.deleting import keep_removing_discarded
    from config.asgi import application

    address = _announce(settings.PUBLIC_URL or f"http://localhost:{listener.getsockname()[1]}")
    connection.close()
    keep_removing_discarded()
    # Import every view now, not on the first request, and spare the collector from ever walking them.
    _ = get_resolver().url_patterns
    gc.freeze()
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    # There is no access log, because players' links have their secret in the path.
    config = uvicorn.Config(
        application,
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.PROXIES,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    with suppress(KeyboardInterrupt):
        Server(config).run([listener])


def _allow_many_streams() -> None:
    """Each is an open file, and a process starts with room for 1,024 of those, or 256 on macOS."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(most, OPEN_FILES)
        if 0 <= allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def _host(options: argparse.Namespace) -> str:
    if options.host and not environment.public_url():
        sys.exit(
            "--host is for a hosted installation: set WOUNDBOOK_URL to its address. At a table, use --lan."
        )
    return options.host or ("0.0.0.0" if options.lan is not None or options.lan_login else "127.0.0.1")


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        reason = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        sys.exit(
            f"Cannot serve on port {port}: {reason}. If Woundbook is not already running, try another --port."
        )
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _open_to_lan(options: argparse.Namespace, port: int) -> None:
    address = options.lan or lan_address()
    if not address:
        sys.exit("This machine is not on a network. Join one, or give its address: --lan 192.168.1.20")
    os.environ["WOUNDBOOK_LAN_URL"] = f"http://{address}:{port}"
    os.environ["WOUNDBOOK_LAN_LOGIN"] = "1" if options.lan_login else ""


def _announce(address: str) -> str:
    """Prints where to go, and returns it."""
    from campaigns.models import Invitation, User

    print(f"Woundbook is at {address}  (Ctrl-C stops it)")
    if settings.LAN_URL:
        who = "Other devices can log in, with no encryption," if settings.LAN_LOGIN else "Players' links work"
        print(f"{who} on this network at {settings.LAN_URL}")
    if not User.objects.filter(is_superuser=True).exists():
        address += Invitation.issue(Invitation.Kind.SETUP)
        print(f"There is no admin yet. This link makes one, and works once:\n{address}")
    sys.stdout.flush()
    return address

"""Serving: what `woundbook` does with no command."""

import argparse
import errno
import gc
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from django.conf import settings
from django.db import connection

from config import environment
from server import auto_backup, database, locks, resources
from server.connections import LimitedConnection
from server.lan import lan_addresses


class Server(uvicorn.Server):
    """Uvicorn's server, which also ends the open streams when it shuts down."""

    def __init__(self, config: uvicorn.Config, on_shutdown: Callable[[], None] = lambda: None) -> None:
        super().__init__(config)
        self.on_shutdown = on_shutdown

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Uvicorn waits for open responses, and a stream never ends by itself.
        self.config.app.close()  # type: ignore[union-attr]
        await super().shutdown(sockets)
        # Not after `run`, which never returns from a SIGTERM.
        self.on_shutdown()


def serve(options: argparse.Namespace) -> None:
    """Opens the port, migrates the database and serves until it is stopped."""
    if options.host and not environment.public_url():
        sys.exit(
            "--host is for a hosted installation: set WOUNDBOOK_URL to its address. At a table, use --lan."
        )
    on_lan = options.lan is not None or options.lan_login
    listener = _listen(options.host or ("0.0.0.0" if on_lan else "127.0.0.1"), options.port)
    other_addresses = _open_to_lan(options, listener.getsockname()[1]) if on_lan else []
    resources.tune_malloc()
    with locks.serving():
        database.prepare()
        resources.release_memory()
        auto_backup.keep_making_daily()
        resources.raise_open_file_limit()
        _run(listener, other_addresses, open_browser=not options.no_browser)


def _run(listener: socket.socket, other_addresses: list[str], open_browser: bool) -> None:
    """Loads the application, prints its address and runs uvicorn."""
    from django.urls import get_resolver

    from campaigns.deleting import keep_removing_discarded
    from config.asgi import application
    from discord_posts.worker import Worker

    address = _announce(
        settings.PUBLIC_URL or f"http://localhost:{listener.getsockname()[1]}", other_addresses
    )
    connection.close()
    keep_removing_discarded()
    # Import every view now, not on the first request, and spare the collector from ever walking them.
    _ = get_resolver().url_patterns
    resources.release_memory()
    gc.freeze()
    discord = Worker()
    discord.start()
    # Beside long work, a request waits this long for the GIL after each query. The default is 5 ms.
    sys.setswitchinterval(0.0002)
    if open_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    # There is no access log, because players' links have their secret in the path.
    config = uvicorn.Config(
        application,
        # Windows' default loop stops listening for good after one failed accept (python/cpython#93821).
        loop="asyncio:SelectorEventLoop",
        http=LimitedConnection,
        ws="none",
        log_config=None,
        access_log=False,
        server_header=False,
        forwarded_allow_ips=settings.PROXIES,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=5,
    )
    with suppress(KeyboardInterrupt):
        Server(config, discord.stop).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    """Returns a listening socket, or exits with the reason why there can be none."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            sys.exit(
                f"Cannot serve on port {port}: it is in use. If Woundbook is not already running, try another --port."
            )
        sys.exit(f"Cannot serve on port {port} of {host}: {error}")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _open_to_lan(options: argparse.Namespace, port: int) -> list[str]:
    """Puts the LAN address where the settings will read it, and returns this machine's other addresses."""
    addresses = [options.lan] if options.lan else lan_addresses()
    if not addresses:
        sys.exit("This machine is not on a network. Join one, or give its address: --lan 192.168.1.20")
    os.environ["WOUNDBOOK_LAN_URL"] = f"http://{addresses[0]}:{port}"
    os.environ["WOUNDBOOK_LAN_LOGIN"] = "1" if options.lan_login else ""
    return addresses[1:]


def _announce(address: str, other_addresses: list[str]) -> str:
    """Prints the addresses, and returns the one to open: the set-up link if there is no admin yet."""
    from campaigns.models import Invitation, User

    print(f"Woundbook is at {address}  (Ctrl-C stops it)")
    if settings.LAN_URL:
        who = "Other devices can log in, with no encryption," if settings.LAN_LOGIN else "Players' links work"
        print(f"{who} on this network at {settings.LAN_URL}")
        print("If the firewall asks whether Python may accept connections, allow it.")
    if other_addresses:
        choices = " or ".join(f"--lan {other}" for other in other_addresses)
        print(f"If phones cannot reach that address, start again with {choices}")
    if not User.objects.has_admin():
        address += Invitation.issue(Invitation.Kind.SETUP)
        print(f"There is no admin yet. This link makes one, and works once:\n{address}")
    sys.stdout.flush()
    return address

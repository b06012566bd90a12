"""The `woundbook` command: it serves, or runs one of the management commands in `server.management`."""

import argparse
import atexit
import gc
import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import load_command_class

from config import outages

# Listed here, so that `--help` shows none of Django's own and imports none of ours.
COMMANDS = {
    "token": "print a new API token",
    "reset-password": "print a link that sets an account's password",
    "backup": "write the whole installation to one file",
    "restore": "fill an empty database from a backup",
    "read-table": "print the wound tables in a file, as JSON",
}


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "woundbook", description="An injury tracker. With no command, it serves."
    )
    parser.add_argument("--port", type=int, default=8000, help="the port to serve on (default: 8000)")
    parser.add_argument(
        "--host", help="the address to listen on, for a hosted installation (needs WOUNDBOOK_URL)"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--lan",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="also serve players' pages to the local network, at this machine's address there",
    )
    parser.add_argument(
        "--lan-login", action="store_true", help="as --lan, and let other devices log in, over plain HTTP"
    )
    commands = parser.add_subparsers(title="commands")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary)
        if name in sys.argv:
            command = load_command_class("server", name.replace("-", "_"))
            command.add_arguments(subparser)  # type: ignore[arg-type]
            subparser.description = command.help
            subparser.set_defaults(handle=command.handle)
    return parser


def main() -> None:
    # Otherwise Python walks every imported object as it exits, which takes a quarter of a short command's time.
    atexit.register(gc.freeze)
    # At its default of 700 new objects, the collector takes a tenth of the time of starting and of long work.
    gc.set_threshold(5_000)
    options = parser().parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # The database and its side files are for their owner alone.
    os.umask(0o077)
    try:
        if "handle" in options:
            options.handle(**vars(options))
        else:
            # Imported here, so that the other commands do not wait for uvicorn.
            from server.serving import serve

            serve(options)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except BrokenPipeError:
        # The reader of the output has gone, as `head` does. Python would flush to it again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except Exception as error:
        if not outages.is_outage(error):
            raise
        sys.exit(outages.advice_for(error))
    except KeyboardInterrupt:
        sys.exit("Stopped.")

"""The `woundbook` command."""

import argparse
import json
import os
import sys
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

from config import outages


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "woundbook", description="An injury tracker. With no command, it serves."
    )
    parser.set_defaults(run=serve)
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

    command = commands.add_parser("token", help="print a new API token")
    command.add_argument("name", help="the account")
    command.add_argument("--create", action="store_true", help="make an ordinary account if there is none")
    command.set_defaults(run=token)

    command = commands.add_parser("reset-password", help="print a link that sets an account's password")
    command.add_argument("name", help="the account")
    command.set_defaults(run=reset_password)

    command = commands.add_parser("backup", help="write the whole installation to one file")
    command.add_argument("file", type=Path, help="the file to make, or - for standard output")
    command.add_argument("--force", action="store_true", help="replace the file if there is one")
    command.set_defaults(run=backup)

    command = commands.add_parser("restore", help="fill an empty database from a backup")
    command.add_argument("file", type=Path, help="a backup or an automatic copy, or - for standard input")
    command.set_defaults(run=restore)

    command = commands.add_parser("read-table", help="print the wound tables in a file, as JSON")
    command.add_argument("file", type=Path)
    command.set_defaults(run=read_table)
    return parser


def main() -> None:
    options = parser().parse_args()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    # The database and its side files are for their owner alone.
    os.umask(0o077)
    try:
        options.run(options)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except Exception as error:
        if not outages.is_outage(error):
            raise
        sys.exit(outages.outage_in_words(error))
    except KeyboardInterrupt:
        sys.exit("Stopped.")


# Each command imports what it needs, so that none waits for another's libraries.


def serve(options: argparse.Namespace) -> None:
    from server.serving import serve

    serve(options)


def token(options: argparse.Namespace) -> None:
    from server import accounts

    print(accounts.new_token(options.name, create=options.create))


def reset_password(options: argparse.Namespace) -> None:
    from server import accounts

    print(accounts.reset_link(options.name, options.port))


def backup(options: argparse.Namespace) -> None:
    from server.backups.saving import back_up

    back_up(options.file, replace=options.force)


def restore(options: argparse.Namespace) -> None:
    from server.backups.restoring import restore

    restore(options.file)


def read_table(options: argparse.Namespace) -> None:
    from rules.values import MAX_UPLOAD_BYTES
    from tables.importers import Unreadable, read_file, summary

    try:
        with options.file.open("rb") as file:
            readings = read_file(file.read(MAX_UPLOAD_BYTES + 1), options.file.name)
    except OSError as error:
        sys.exit(f"{options.file}: {error.strerror}.")
    except Unreadable as error:
        sys.exit(f"{options.file}: {error}")
    print(json.dumps(summary(readings), indent=2))

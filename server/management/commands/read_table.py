"""`woundbook read-table`."""

import json
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from rules.values import MAX_UPLOAD_BYTES
from tables.importers import Unreadable, read_file, summary


class Command(BaseCommand):
    help = "Prints the wound tables in a file, as JSON. It needs no database."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        try:
            with file.open("rb") as opened:
                tables = read_file(opened.read(MAX_UPLOAD_BYTES + 1), file.name)
        except OSError as error:
            sys.exit(f"{file}: {error.strerror}.")
        except Unreadable as error:
            sys.exit(f"{file}: {error}")
        print(json.dumps(summary(tables), indent=2))

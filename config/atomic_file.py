"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

UNFINISHED = ".unfinished-"


@contextmanager
def atomic_file(target: Path) -> Iterator[Path]:
    """Yields an empty private file to fill, which replaces `target` once it is safely on the disk."""
    # A folder, so that SQLite's side files go away with it.
    with TemporaryDirectory(prefix=UNFINISHED, dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.touch(mode=0o600)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(target)
    if os.name == "posix":
        parent = os.open(target.parent, os.O_RDONLY)
        os.fsync(parent)
        os.close(parent)

"""How much may be typed into a draft, so that it stays quick to read and its export can be imported."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.errors import Refused
from tables.drafts.draft import Draft
from tables.importers.limits import length_of

MAX_BYTES = 2_500_000
MAX_LENGTH = 800_000


@contextmanager
def within_limits(draft: Draft) -> Iterator[None]:
    """Refuses a change that takes the draft past a limit. One that is already past it may be shortened."""
    size, length = _measures(draft)
    yield
    new_size, new_length = _measures(draft)
    if new_size > max(size, MAX_BYTES) or new_length > max(length, MAX_LENGTH):
        raise Refused("The table would be too long. Shorten it, or move some rows to another table.")


def _measures(draft: Draft) -> tuple[int, int]:
    """Its bytes, and the length of the cells that are read for their meaning, which is all but Text."""
    lines = (draft.head, *draft.rows)
    cells = [cell for line in lines for cell in line.cells.items()]
    clashing = [text for line in lines for texts in line.clashes.values() for text in texts.values()]
    size = len("".join([*(text for _, text in cells), *clashing]).encode(errors="replace"))
    return size, length_of(text for column, text in cells if column != "text")

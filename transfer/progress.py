"""How far a download or an upload has got, for the page that waits for it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")
# Takes what is being done, how much of it is done, and how much there is.
Report = Callable[[str, int, int], None]

# Progress by account and idempotency key. A poll that reaches another process finds nothing, and is repeated.
running: dict[tuple[int, str], tuple[str, int, int]] = {}


def unreported(doing: str, done: int, total: int) -> None:
    """Does nothing. It is the default `Report`, for when no page shows progress."""


@contextmanager
def reporting(user_id: int, key: str) -> Iterator[Report]:
    """Gives a `Report` that keeps its progress in `running` until the block ends."""

    def report(doing: str, done: int, total: int) -> None:
        running[user_id, key] = doing, done, total

    try:
        yield report
    finally:
        running.pop((user_id, key), None)


def counted(items: Iterable[Item], total: int, doing: str, report: Report) -> Iterator[Item]:
    """Yields the items, and reports how many are done."""
    for done, item in enumerate(items):
        report(doing, done, total)
        yield item

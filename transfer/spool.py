"""A list that is kept in a temporary file, so that a large campaign need not fit in memory."""

import pickle
import weakref
from array import array
from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Generic, TypeVar

from campaigns.batches import batches

Item = TypeVar("Item")

MAX_BYTES_IN_MEMORY = 1_000_000
# A system call for each item would keep other threads from the GIL: it is taken back before they wake.
BUFFER_BYTES = 256_000


class Spool(Generic[Item]):
    """An append-only list of pickled items. It unpickles only what it has pickled itself."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(MAX_BYTES_IN_MEMORY, buffering=BUFFER_BYTES)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._offsets = array("q", [0])
        self._is_at_end = True

    def append(self, item: Item) -> None:
        # Seeking empties the buffer.
        if not self._is_at_end:
            self._file.seek(self._offsets[-1])
            self._is_at_end = True
        self._offsets.append(self._offsets[-1] + self._file.write(pickle.dumps(item)))

    def __len__(self) -> int:
        return len(self._offsets) - 1

    def __getitem__(self, index: int) -> Item:
        self._file.seek(self._offsets[index])
        self._is_at_end = False
        item: Item = pickle.loads(self._file.read(self._size_of(index)))
        return item

    def __iter__(self) -> Iterator[Item]:
        return map(self.__getitem__, range(len(self)))

    def batches(self) -> Iterator[list[Item]]:
        """Yields the items in lists that are small enough to store in one short transaction."""
        return ([self[index] for index in batch] for batch in batches(range(len(self)), self._size_of))

    def _size_of(self, index: int) -> int:
        return self._offsets[index + 1] - self._offsets[index]

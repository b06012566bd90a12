"""One instance, and one stored text, for equal values that many wounds and snapshots hold.

Every wound holds copies of its table's rows, and a journal holds the same few thousands of times. Sharing them
saves most of the time and memory that reading, writing and comparing characters would take.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, TypeVar

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema, from_json, to_json

from rules.stored import Stored
from rules.validation import Model

T = TypeVar("T")
# These bound each cache. Longer values are rare, and are not shared.
MAX_SHARED = 256
MAX_SHARED_LENGTH = 8_000


def cached_if_short(function: Callable[..., T]) -> Callable[..., T]:
    """Wraps a function in an LRU cache, which is skipped when its first argument, a stored text, is long."""
    cached = lru_cache(MAX_SHARED)(function)
    return lambda text, *rest: (cached if len(text) <= MAX_SHARED_LENGTH else function)(text, *rest)


class Shared(Generic[T]):
    """Reads and writes an immutable type through caches. In `Annotated`, it does so for a field."""

    def __init__(self, kind: type[T]) -> None:
        self.stored = Stored(kind)
        self.read = cached_if_short(self.stored.read)
        # By `id`. The value is kept too, so that no other takes its id.
        self.texts: dict[int, tuple[T, str]] = {}

    def write(self, value: T) -> str:
        """Returns the value as stored JSON text."""
        if known := self.texts.get(id(value)):
            return known[1]
        text = self.stored.write(value)
        if len(self.texts) >= MAX_SHARED:
            self.texts.clear()
        if len(text) <= MAX_SHARED_LENGTH:
            self.texts[id(value)] = value, text
        return text

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        serializer = core_schema.plain_serializer_function_ser_schema(
            self._serialize, info_arg=True, when_used="json"
        )
        return core_schema.with_info_before_validator_function(
            self._validate, handler(source), serialization=serializer
        )

    def _serialize(self, value: T, info: core_schema.SerializationInfo[Any]) -> Any:
        """Returns the value's data, or within `write_lines` the number of its line."""
        text, lines = self.write(value), info.context
        return from_json(text) if lines is None else lines.setdefault(text, len(lines) + 1)

    def _validate(self, data: Any, info: core_schema.ValidationInfo[Any]) -> Any:
        """Returns the cached instance for a line's number or a model's data. Other data is passed on unchanged."""
        if isinstance(data, int) and info.context:
            return self.read(info.context[data])
        # A dataclass is left to its owner, who says whether it may have unknown keys.
        if isinstance(data, dict) and issubclass(self.stored.kind, Model):
            return self.read(to_json(data).decode())
        return data


def write_lines(stored: Stored[T], value: T) -> str:
    """Returns the value as a line of JSON, followed by a line for each different shared value in it.

    The first line has the number of such a line in place of its value, and counts itself as 0.
    """
    lines: dict[str, int] = {}
    return "\n".join([stored.write(value, lines), *lines])


def read_lines(stored: Stored[T], text: str) -> T:
    """Returns the value that `write_lines` wrote."""
    lines = text.split("\n")
    return stored.read(lines[0], lines)

"""Parsing a large JSON object one part at a time. Parsed whole, it would take up to 70 times its size."""

import codecs
import json
from collections.abc import Callable, Iterator, Mapping
from typing import IO, Any, NamedTuple

import ijson

MAX_PART_BYTES = 20_000_000
MAX_PART_VALUES = 500_000
MAX_DEPTH = 30
READ_BYTES = 128 * 1024


class Malformed(ValueError):
    """Says in a sentence why the text is not JSON, or is not of a size to parse."""


class Split(NamedTuple):
    """Has each item of a list or an object passed to `take`, with its index or key, and not kept."""

    take: Callable[[Any, Any], None]
    # The fields of an item that are split in their turn.
    inner: Mapping[str, "Split"] = {}


class Parser:
    def __init__(self, source: IO[bytes], on_read: Callable[[], None]) -> None:
        encoding = json.detect_encoding(source.read(4))
        source.seek(0)
        self.text, self.on_read = codecs.getreader(encoding)(source), on_read
        # What the present part has taken so far.
        self.size = self.values = 0
        self.events: Iterator[tuple[str, Any]] = ijson.basic_parse(self, buf_size=READ_BYTES, use_float=True)

    def parse_into(self, found: dict[str, Any], splits: Mapping[str, Split]) -> None:
        """Fills `found` as it goes. A field that is split is left there as an empty list or object."""
        try:
            if next(self.events)[0] != "start_map":
                raise Malformed("It is not a JSON object.")
            for key, event, value in self._items("start_map"):
                found[key] = self._value(event, value, 1, splits.get(key))
            next(self.events, None)
        except (ijson.JSONError, UnicodeError):
            raise Malformed("It is not valid JSON.") from None

    def read(self, size: int) -> bytes:
        """For ijson, which takes UTF-8."""
        data = self.text.read(size).encode()
        self.size += len(data)
        if self.size > MAX_PART_BYTES:
            raise Malformed(f"A character, a table or an entry is at most {MAX_PART_BYTES // 10**6} MB.")
        self.on_read()
        return data

    def _items(self, opening: str) -> Iterator[tuple[Any, str, Any]]:
        """The index or key of each item in the list or object that has just opened, and its first event."""
        for index, (event, value) in enumerate(self.events):
            if event in ("end_map", "end_array"):
                return
            yield (value, *next(self.events)) if opening == "start_map" else (index, event, value)

    def _value(
        self, event: str, value: Any, depth: int, split: Split | None = None, inner: Mapping[str, Split] = {}
    ) -> Any:
        self.values += 1
        if self.values > MAX_PART_VALUES:
            raise Malformed(f"A character, a table or an entry has at most {MAX_PART_VALUES:,} values.")
        if event not in ("start_map", "start_array"):
            return value
        if depth > MAX_DEPTH:
            raise Malformed("It is nested too deeply.")
        if split:
            self._split(event, depth, split)
            return {} if event == "start_map" else []
        if event == "start_array":
            return [self._value(each, item, depth + 1) for _, each, item in self._items(event)]
        return {k: self._value(each, item, depth + 1, inner.get(k)) for k, each, item in self._items(event)}

    def _split(self, opening: str, depth: int, split: Split) -> None:
        outer = self.size, self.values
        for key, event, value in self._items(opening):
            self.size = self.values = 0
            split.take(key, self._value(event, value, depth + 1, inner=split.inner))
        self.size, self.values = outer

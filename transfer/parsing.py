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
    """The text is not valid JSON, or is past a limit. The message is a sentence for the user."""


class Streamed(NamedTuple):
    """A list or object whose items are each passed to `take`, with their index or key, and not kept."""

    take: Callable[[Any, Any], None]
    # The fields within each item that are streamed too.
    inner: Mapping[str, "Streamed"] = {}


class Parser:
    """Parses JSON from a file, with limits on the size and depth of each item."""

    def __init__(self, source: IO[bytes], on_read: Callable[[], None]) -> None:
        encoding = json.detect_encoding(source.read(4))
        source.seek(0)
        self.text, self.on_read = codecs.getreader(encoding)(source), on_read
        # The bytes and the values read so far in the current item.
        self.size = self.values = 0
        self.events: Iterator[tuple[str, Any]] = ijson.basic_parse(self, buf_size=READ_BYTES, use_float=True)

    def parse_into(self, found: dict[str, Any], streamed_fields: Mapping[str, Streamed]) -> None:
        """Parses the top-level object into `found`. A streamed field is left there as an empty list or object."""
        try:
            if next(self.events)[0] != "start_map":
                raise Malformed("It is not a JSON object.")
            for key, event, value in self._items("start_map"):
                found[key] = self._value(event, value, 1, streamed_fields.get(key))
            next(self.events, None)
        except (ijson.JSONError, UnicodeError):
            raise Malformed("It is not valid JSON.") from None

    def read(self, size: int) -> bytes:
        """Returns the next piece of the file as UTF-8. ijson calls this."""
        data = self.text.read(size).encode()
        self.size += len(data)
        if self.size > MAX_PART_BYTES:
            raise Malformed(f"A character, a table or an entry is at most {MAX_PART_BYTES // 10**6} MB.")
        self.on_read()
        return data

    def _items(self, opening: str) -> Iterator[tuple[Any, str, Any]]:
        """Yields the index or key, and the first parser event, of each item in the list or object just opened."""
        for index, (event, value) in enumerate(self.events):
            if event in ("end_map", "end_array"):
                return
            yield (value, *next(self.events)) if opening == "start_map" else (index, event, value)

    def _value(
        self,
        event: str,
        value: Any,
        depth: int,
        streamed: Streamed | None = None,
        inner: Mapping[str, Streamed] = {},
    ) -> Any:
        """Returns the JSON value that begins with that parser event."""
        self.values += 1
        if self.values > MAX_PART_VALUES:
            raise Malformed(f"A character, a table or an entry has at most {MAX_PART_VALUES:,} values.")
        if event not in ("start_map", "start_array"):
            return value
        if depth > MAX_DEPTH:
            raise Malformed("It is nested too deeply.")
        if streamed:
            self._stream(event, depth, streamed)
            return {} if event == "start_map" else []
        if event == "start_array":
            return [self._value(each, item, depth + 1) for _, each, item in self._items(event)]
        return {k: self._value(each, item, depth + 1, inner.get(k)) for k, each, item in self._items(event)}

    def _stream(self, opening: str, depth: int, streamed: Streamed) -> None:
        """Passes on each item of the list or object just opened. The limits apply to each item separately."""
        outer = self.size, self.values
        for key, event, value in self._items(opening):
            self.size = self.values = 0
            streamed.take(key, self._value(event, value, depth + 1, inner=streamed.inner))
        self.size, self.values = outer

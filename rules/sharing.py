"""Reading equal values as one object.

Every wound holds copies of its table's rows, and a journal holds the same few thousands of times. Sharing them
saves most of the time and memory that reading and comparing wounds would take.
"""

from functools import lru_cache
from typing import Any

from pydantic import BeforeValidator
from pydantic_core import to_json

from rules.values import Value

# Larger values are rare, and are not kept, which bounds the cache.
MAX_SHARED_BYTES = 8_000


def shared(model: type[Value]) -> BeforeValidator:
    """Returns a validator that gives the same instance of `model` for equal data."""

    @lru_cache(maxsize=256)
    def read(text: bytes) -> Value:
        return model.model_validate_json(text)

    def validate(data: Any) -> Any:
        if isinstance(data, dict) and len(text := to_json(data)) <= MAX_SHARED_BYTES:
            return read(text)
        return data

    return BeforeValidator(validate)

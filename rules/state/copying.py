"""Quick shallow copies of the state's dataclasses."""

from dataclasses import fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

Copied = TypeVar("Copied")


def shallow_copy(value: Copied) -> Copied:
    """Returns a shallow copy. Every action copies the whole roster, and `copy.copy` takes five times as long."""
    cls: Any = type(value)
    copied: Copied = cls(*_getter_of_fields(cls)(value))
    return copied


def copy_with(value: Copied, **changes: object) -> Copied:
    """Returns a copy with those fields changed. It is a faster `dataclasses.replace`, for unfrozen dataclasses."""
    copied = shallow_copy(value)
    for name, changed in changes.items():
        setattr(copied, name, changed)
    return copied


@cache
def _getter_of_fields(cls: Any) -> "attrgetter[Any]":
    return attrgetter(*(each.name for each in fields(cls)))

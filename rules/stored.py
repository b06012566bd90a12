"""Values as they are stored: JSON that leaves defaults out, and yet does not depend on today's defaults.

What a missing field means is pinned for good in `data/stored_defaults.json`. Where today's default is another,
writing states the field, and reading fills in the pinned value.
"""

import json
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Generic, NamedTuple, TypeVar, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import to_json, to_jsonable_python

from rules.validation import Model

T = TypeVar("T")
# By class, and then by field.
Defaults = Mapping[type, Mapping[str, Any]]

PINNED: dict[str, dict[str, Any]] = json.loads((files("rules") / "data/stored_defaults.json").read_bytes())
# Within these fields, what is left out stays as it is, and takes no default.
PARTIAL = {("ChangeSettings", "settings")}
ANY_JSON: TypeAdapter[Any] = TypeAdapter(Any)


class Stored(Generic[T]):
    """Writes and reads the stored form of one type. A `context` is for `rules.sharing`."""

    def __init__(self, kind: type[T]) -> None:
        self.kind: Any = kind

    @property
    def _adapter(self) -> TypeAdapter[T]:
        return _adapter_for(self.kind)

    @property
    def _changed_defaults(self) -> Defaults:
        return changed_defaults(self.kind)

    def write(self, value: T, context: Any = None) -> str:
        """Returns the value as stored JSON text."""
        if self._changed_defaults:
            return to_json(self.dump(value, context)).decode()
        return self._adapter.dump_json(value, exclude_defaults=True, context=context).decode()

    def read(self, text: str | bytes, context: Any = None) -> T:
        """Returns the value that stored JSON text holds."""
        if self._changed_defaults:
            text = to_json(self.filled(ANY_JSON.validate_json(text)))
        return self._adapter.validate_json(text, context=context)

    def dump(self, value: T, context: Any = None) -> Any:
        """Returns the value as stored JSON data."""
        return self.stated(
            self._adapter.dump_python(value, mode="json", exclude_defaults=True, context=context)
        )

    def load(self, data: Any) -> T:
        """Returns the value that stored JSON data holds."""
        return self._adapter.validate_python(self.filled(data))

    def stated(self, data: Any) -> Any:
        """Prepares data for storing, by writing out each omitted field whose default today is not the pinned one."""
        if not self._changed_defaults:
            return data
        todays = {
            cls: {n: defaults_of(cls)[n] for n in names} for cls, names in self._changed_defaults.items()
        }
        return _with_defaults(todays, self.kind, data)

    def filled(self, data: Any) -> Any:
        """Prepares stored data for reading, by filling in each pinned default that differs from today's."""
        return _with_defaults(self._changed_defaults, self.kind, data) if self._changed_defaults else data


@cache
def _adapter_for(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


@cache
def changed_defaults(kind: Any) -> Defaults:
    """Returns the pinned defaults within that type that differ from today's."""
    changed: dict[type, dict[str, Any]] = {}
    for cls in classes_in(kind):
        today = defaults_of(cls)
        for name, pinned in PINNED.get(cls.__name__, {}).items():
            if name in today and not _is_same(today[name], pinned):
                changed.setdefault(cls, {})[name] = pinned
    return changed


class FieldSpec(NamedTuple):
    """A field of a model or a dataclass."""

    annotation: Any
    default: Any


@cache
def _fields_of(cls: Any) -> dict[str, FieldSpec]:
    if issubclass(cls, Model):
        return {
            name: FieldSpec(
                f.annotation, MISSING if f.is_required() else f.get_default(call_default_factory=True)
            )
            for name, f in cls.model_fields.items()
        }
    hints = get_type_hints(cls)
    return {
        f.name: FieldSpec(hints[f.name], f.default if f.default_factory is MISSING else f.default_factory())
        for f in fields(cls)
    }


def defaults_of(cls: type) -> dict[str, Any]:
    """Returns today's default of each field that has one, as JSON data."""
    specs = _fields_of(cls).items()
    return {name: to_jsonable_python(spec.default) for name, spec in specs if spec.default is not MISSING}


def classes_in(annotation: Any) -> set[type]:
    """Returns every model and dataclass that a value of that type can hold, at any depth."""
    found: set[type] = set()
    waiting = [annotation]
    while waiting:
        for cls in set(filter(_has_fields, _types_in(waiting.pop()))) - found:
            found.add(cls)
            waiting += [spec.annotation for spec in _fields_of(cls).values()]
    return found


def _types_in(annotation: Any) -> Iterator[Any]:
    """Yields an annotation's type and all the types within it."""
    yield get_origin(annotation) or annotation
    for argument in get_args(annotation):
        yield from _types_in(argument)


def _has_fields(cls: Any) -> bool:
    """Returns whether `cls` is a pydantic model or a dataclass."""
    return isinstance(cls, type) and (is_dataclass(cls) or issubclass(cls, Model))


def _is_same(today: Any, pinned: Any) -> bool:
    """Returns whether two defaults are equal, ignoring fields that were added since one was pinned."""
    if pinned and isinstance(pinned, dict) and isinstance(today, dict):
        today = {name: today.get(name) for name in pinned}
    return bool(today == pinned)


def _with_defaults(defaults: Defaults, annotation: Any, data: Any) -> Any:
    """Returns the data of a value of that type, with those defaults wherever their fields are missing."""
    types = list(_types_in(annotation))
    cls = next(filter(_has_fields, types), None)
    if cls is None or not isinstance(data, list | dict):
        return data
    if isinstance(data, list):
        return [_with_defaults(defaults, annotation, item) for item in data]
    if dict in types:
        return {key: _with_defaults(defaults, cls, item) for key, item in data.items()}
    data = {**defaults.get(cls, {}), **data}
    for name, spec in _fields_of(cls).items():
        if name in data and (cls.__name__, name) not in PARTIAL:
            data[name] = _with_defaults(defaults, spec.annotation, data[name])
    return data

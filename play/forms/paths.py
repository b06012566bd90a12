"""The paths to an action's fields, those within nested values included. Each path has one field in its form."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from pydantic.fields import FieldInfo

from play.forms import numbers
from play.forms.adapter import parts_of
from rules.action_base import Action, ChoiceOf
from rules.state import State
from rules.tables.table import Healing
from rules.values import Value

Path = tuple[str, ...]


@lru_cache(maxsize=1_024)
def field_name(*path: str) -> str:
    """Returns the name of the form field for the path. It is URL-quoted, because a stat or track can have any name."""
    return quote("_".join(path), safe="")


def action_fields(
    model: type[Value], state: State, is_asked: Callable[[str], bool], *outer: str
) -> Iterator[tuple[Path, FieldInfo]]:
    """Yields the path and definition of each of the model's fields, nested ones included, that `is_asked` accepts."""
    for name, info in model.model_fields.items():
        if (name in Action.model_fields and not outer) or not is_asked(field_name(*outer, name)):
            continue
        parts = parts_of(info)
        inner = [p for p in parts if isinstance(p, type) and issubclass(p, Value) and p is not Healing]
        if name in numbers.BY_NAME:
            yield from numbers.number_fields(name, state)
        elif inner and not any(isinstance(part, ChoiceOf) for part in parts):
            yield from action_fields(inner[0], state, is_asked, name)
        else:
            yield (*outer, name), info


def stated_values(action: Action) -> dict[Path, Any]:
    """Returns each value that the action was given, by its path."""
    values: dict[Path, Any] = {}
    for name, value in action.stated().items():
        values[name,] = value
        if isinstance(value, Value):
            values |= {(name, inner): getattr(value, inner) for inner in value.model_fields_set}
        elif isinstance(value, dict):
            values |= {(name, key): each for key, each in value.items()}
    return values

"""A form's fields for a character's numbers: one for each of the ruleset's stats and tracks."""

from collections.abc import Iterator
from typing import Any, TypeVar

from pydantic.fields import Field, FieldInfo

from rules import tracks
from rules.actions import numbers
from rules.state import State
from rules.values import Value
from rules.words import capital

# The fields of an action that hold numbers by name.
BY_NAME = ("numbers", "tracks")
OWN_FIELDS = {*numbers.SHEET_FIELDS, *numbers.TRACK_FIELDS}

V = TypeVar("V", bound=Value)


def labels_of(field: str, state: State) -> dict[str, str]:
    """Returns the label of each number that `numbers` or `tracks` can hold here, by its name."""
    if field == "tracks":
        return {track.name: capital(track.label) for track in tracks.in_use(state)}
    maxima = {track.name: f"Maximum {track.label}" for track in state.ruleset.sheet_tracks}
    return maxima | {name: capital(stat.label) for name, stat in state.ruleset.stats.items()}


def number_fields(field: str, state: State) -> Iterator[tuple[tuple[str, ...], FieldInfo]]:
    """Yields a path and a definition for each stat or track that `field` can hold, as if it were an action's field."""
    for name, label in labels_of(field, state).items():
        yield (field, name), FieldInfo.from_annotated_attribute(int, Field(None, title=label))


def with_numbers_by_name(value: V, state: State) -> V:
    """Returns the action or sheet with fixed fields such as `max_hp` moved into its `numbers` and `tracks`."""
    if type(value).model_fields.keys().isdisjoint(BY_NAME):
        return value
    stated: dict[str, Any] = {name: getattr(value, name) for name in value.model_fields_set - OWN_FIELDS}
    for field, given in ("numbers", numbers.sheet_numbers(value)), ("tracks", numbers.track_values(value)):
        if given:
            known = labels_of(field, state)
            stated[field] = {each.name: each.value for each in given if each.name in known}
    return type(value).model_validate(stated)

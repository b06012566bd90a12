"""A character's numbers as actions give them: by name, or in the API's own fields for a few common ones."""

from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, Field

from rules import tracks
from rules.errors import Refused, require
from rules.ruleset import Track
from rules.state import MAX_NUMBERS, Character, Number, State
from rules.values import Name, Value
from rules.words import capital, join_names, normalized


def _in_lower_case(numbers: dict[str, int]) -> dict[str, int]:
    return {normalized(name): number for name, number in numbers.items()}


NumbersByName = Annotated[dict[Name, Number], Field(max_length=MAX_NUMBERS), AfterValidator(_in_lower_case)]
# The API's own fields, each with the stat or the track that it stands for.
SHEET_FIELDS = {"max_hp": "hp", "con": "con", "fort": "fort", "heal": "heal", "level": "level"}
TRACK_FIELDS = {"hp": "hp", "con_damage": "con_damage", "fatigue": "fatigue"}
# A sheet could always have these, so they are passed over where the ruleset has no such stat.
OPTIONAL_FIELDS = frozenset({"con", "fort", "heal", "level"})


class GivenNumber(NamedTuple):
    """A value that an action gives for a stat or a track."""

    name: str
    value: int
    # The action's field that it came in, such as "max_hp" or "numbers.grit".
    field: str


def sheet_numbers(action: Value) -> list[GivenNumber]:
    """Returns the stats, and the maxima of sheet tracks, that an action gives."""
    return list(_given_numbers(action, SHEET_FIELDS, "numbers"))


def track_values(action: Value) -> list[GivenNumber]:
    """Returns the values of tracks that an action gives."""
    return list(_given_numbers(action, TRACK_FIELDS, "tracks"))


def _given_numbers(action: Value, own_fields: Mapping[str, str], by_name: str) -> Iterator[GivenNumber]:
    """Yields the numbers in the action's `own_fields`, and then those in its dictionary field called `by_name`."""
    for field, name in own_fields.items():
        if (value := getattr(action, field, None)) is not None:
            yield GivenNumber(name, value, field)
    # Postgres does not keep the order of an object's keys, and a replay has to read the same.
    for name, value in sorted((getattr(action, by_name, None) or {}).items()):
        yield GivenNumber(name, value, f"{by_name}.{name}")


def write_on_sheet(character: Character, given: GivenNumber, state: State) -> str:
    """Sets a stat or a sheet track's maximum. Returns the change in words, or "" if there is none."""
    ruleset, (name, value, field) = state.ruleset, given
    if stat := ruleset.stats.get(name):
        _require_within(stat.label, value, stat.min, stat.max, field)
        was, character.stats = character.stats.get(name), character.stats | {name: value}
        return "" if was == value else f"{stat.label} {value}"
    if (track := ruleset.tracks.get(name)) and track.is_on_sheet:
        _require_within(f"maximum {track.label}", value, ruleset.lowest_maximum(track), None, field)
        # Someone who was unhurt stays unhurt.
        was, was_full = (
            character.maxima.get(name),
            tracks.value_of(character, track) == tracks.max_of(character, track),
        )
        tracks.set_max(character, track, value)
        if was_full and track.start == "max":
            tracks.set_value(character, track, value)
        return "" if was == value else f"maximum {track.label} {value}"
    if field in OPTIONAL_FIELDS:
        return ""
    known = [*(track.name for track in ruleset.sheet_tracks), *ruleset.stats]
    raise Refused(f"A sheet here has no “{name}”.{f' It has {join_names(known)}.' if known else ''}", field)


def track_named(name: str, state: State, field: str) -> Track:
    """Returns the track with that name, or raises `Refused`."""
    known = state.ruleset.tracks
    if name not in known:
        raise Refused(
            f"This campaign has no track “{name}”.{f' It has {join_names(known)}.' if known else ''}", field
        )
    return known[name]


def set_track(character: Character, given: GivenNumber, state: State) -> Track:
    """Sets a track's value and returns the track, or raises `Refused` if the value is out of its bounds."""
    track = track_named(given.name, state, given.field)
    reading = tracks.reading_of(character, track, state)
    if reading is None:
        raise Refused(f"This campaign does not track {track.label}. Turn it on in the settings.", given.field)
    _require_within(track.label, given.value, track.min, reading.max, given.field)
    tracks.set_value(character, track, given.value)
    return track


def _require_within(label: str, value: int, lowest: int, highest: int | None, field: str) -> None:
    require(value >= lowest, f"{capital(label)} cannot be below {lowest}.", field)
    require(highest is None or value <= highest, f"{capital(label)} cannot be above {highest}.", field)

"""Reading and changing a character's tracks and stats. Nothing here emits an event or runs a rule."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeVar

from rules.ruleset import Ruleset, Stat, Track
from rules.state import Character, State
from rules.values import MAX_POINTS

T = TypeVar("T")


def stat_of(character: Character, stat: Stat) -> int:
    return character.stats.get(stat.name, stat.default)


def max_of(character: Character, track: Track) -> int | None:
    """Returns the track's maximum for the character, or None if it has none."""
    if track.name in character.maxima:
        return character.maxima[track.name]
    if track.max == "sheet":
        # The ruleset gained this track after their sheet was written.
        return max(0, track.min, 0 if track.start == "max" else track.start)
    return track.max


def bounded(character: Character, track: Track, value: int) -> int:
    """Returns the value, kept between the track's minimum and its maximum."""
    highest = max_of(character, track)
    highest = MAX_POINTS if highest is None else highest
    return value if track.min <= value <= highest else max(track.min, min(value, highest))


def start_of(character: Character, track: Track) -> int:
    """Returns the value at which the track starts for the character."""
    return bounded(character, track, MAX_POINTS if track.start == "max" else track.start)


def value_of(character: Character, track: Track) -> int:
    value = character.tracks.get(track.name)
    return start_of(character, track) if value is None else value


def set_value(character: Character, track: Track, value: int) -> int:
    """Sets the track, within its bounds, and returns by how much it has risen."""
    before = value_of(character, track)
    character.tracks[track.name] = after = bounded(character, track, value)
    return after - before


def set_max(character: Character, track: Track, highest: int) -> None:
    """Sets the track's maximum, and keeps its value within that."""
    value = value_of(character, track)
    character.maxima[track.name] = max(0, track.min, min(highest, MAX_POINTS))
    character.tracks[track.name] = bounded(character, track, value)


def lower(character: Character, chain: tuple[Track, ...], amount: int) -> dict[str, int]:
    """Lowers the chain's first track, and the next by what is left. Returns what it took from each."""
    lost = {}
    for track in chain:
        value = value_of(character, track)
        if (taken := min(amount, value - track.min)) > 0:
            character.tracks[track.name], lost[track.name] = value - taken, taken
            amount -= taken
    return lost


def rekeyed(by_name: Mapping[str, T], renamed: Mapping[str, str]) -> dict[str, T]:
    """Returns the mapping with its keys renamed. A value is dropped if another is renamed to its key."""
    kept = (name for name in by_name if name in renamed or name not in renamed.values())
    return {renamed.get(name, name): by_name[name] for name in kept}


def rename(character: Character, renamed: Mapping[str, str]) -> None:
    """Moves the character's numbers to the new names of their tracks and stats."""
    character.stats, character.tracks = rekeyed(character.stats, renamed), rekeyed(character.tracks, renamed)
    character.maxima, character.unseen = (
        rekeyed(character.maxima, renamed),
        rekeyed(character.unseen, renamed),
    )
    for wound in character.wounds:
        wound.drained = rekeyed(wound.drained, renamed)


def fit_to_ruleset(character: Character, ruleset: Ruleset) -> None:
    """Gives the character exactly the ruleset's stats and tracks, each within its bounds.

    The spans and counts of any rule that the ruleset no longer has are dropped.
    """
    character.stats = {n: max(s.min, min(stat_of(character, s), s.max)) for n, s in ruleset.stats.items()}
    kept = (track for track in ruleset.tracks.values() if track.is_on_sheet or track.name in character.maxima)
    character.maxima = {track.name: max(track.min, max_of(character, track) or 0) for track in kept}
    character.unseen = {name: amount for name, amount in character.unseen.items() if name in ruleset.tracks}
    kept_rules = {
        name: ruleset.condition(name).rules if name else ruleset.rules for name in character.progress
    }
    character.progress = {
        name: {
            key: character.progress[name][key] for key, _ in rules.keyed if key in character.progress[name]
        }
        for name, rules in kept_rules.items()
        if rules
    }
    character.tracks = {n: bounded(character, t, value_of(character, t)) for n, t in ruleset.tracks.items()}


class Reading(NamedTuple):
    """A track as pages and the API show it. `max` is None if it has none."""

    track: Track
    value: int
    max: int | None


def reading_of(character: Character, track: Track, state: State) -> Reading | None:
    """Returns the track as it is shown, or None if the campaign's settings leave it out of use."""
    value, highest = value_of(character, track), max_of(character, track)
    for procedure in state.ruleset.procedures:
        if (by_settings := procedure.highest(track.name, state.settings)) == 0:
            return None
        highest = by_settings or highest
        value = procedure.shown(track.name, value, character, state.settings)
    return Reading(track, value, highest)


def readings(character: Character, state: State) -> list[Reading]:
    """Returns every track that is in use, in the ruleset's order."""
    return [r for track in state.ruleset.tracks.values() if (r := reading_of(character, track, state))]


def in_use(state: State) -> list[Track]:
    """Returns the ruleset's tracks, less any that the campaign's settings leave out of use."""
    return [reading.track for reading in readings(Character("", 0, ""), state)]


def starts_full(track: Track) -> bool:
    return track.start in ("max", track.max)


def _signed_losses(character: Character, ruleset: Ruleset) -> Iterator[tuple[Track, int]]:
    """Yields each track with how much worse it is than at its start, which is negative if it is better."""
    for track in ruleset.tracks.values():
        value, start = value_of(character, track), start_of(character, track)
        # One that hits lower is lost below its start. Nobody needs to sleep off temporary hit points.
        falls = starts_full(track) or track.overflows or track.name in ruleset.hit_tracks
        yield track, start - value if falls else value - start


def losses(character: Character, ruleset: Ruleset) -> dict[str, int]:
    """Returns, by track, how much worse it is than at its start: lower if it is one that falls, or else higher."""
    return {track.name: amount for track, amount in _signed_losses(character, ruleset) if amount > 0}

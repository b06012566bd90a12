"""A character's tracks, as bars, pips or plain numbers."""

from typing import NamedTuple

from rules.ruleset import Track
from rules.state import Character, State
from rules.tracks import readings

MAX_PIPS = 10
# A row has room for this many full bars. If the ruleset has more, it shows only the main one until they drop.
MAX_FULL_BARS = 2


class Gauge(NamedTuple):
    track: Track
    value: int
    max: int | None
    # True if a row shows it even at its starting value.
    is_main: bool
    # True if it is the ruleset's only bar, and so needs no label.
    is_only_bar: bool

    @property
    def is_at_rest(self) -> bool:
        """True if the track is at its starting value."""
        return self.value == (self.max if self.track.start == "max" else self.track.start)

    @property
    def is_empty(self) -> bool:
        """True if it starts full, and has run out."""
        return self.track.start == "max" and self.value <= 0 < (self.max or 0)

    @property
    def percent(self) -> int:
        return max(0, 100 * self.value // (self.max or 1))

    @property
    def pips(self) -> str:
        """A filled or an empty circle for each point, or "" if it is drawn as a bar or a number."""
        if self.max and not _is_bar(self.track, self.max):
            return "●" * self.value + "○" * (self.max - self.value)
        return ""


def _is_bar(track: Track, highest: int | None) -> bool:
    return highest is not None and (track.start == "max" or track.min != 0 or not 0 < highest <= MAX_PIPS)


def gauges_of(character: Character, state: State) -> list[Gauge]:
    """Returns a gauge for each track that is in use, in the ruleset's order."""
    found = readings(character, state)
    bars = [each.track.name for each in found if _is_bar(each.track, each.max)]
    full = [each.track.name for each in found if each.track.start == "max"]
    main = full if len(full) <= MAX_FULL_BARS else []
    if first := state.ruleset.healed_track or next((each.track for each in found if each.max), None):
        main = [*main, first.name]
    return [Gauge(*each, each.track.name in main, bars == [each.track.name]) for each in found]

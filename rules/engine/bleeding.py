"""Bleeding, which lowers the ruleset's first track for hits. Uneventful rounds are applied in one step."""

from bisect import bisect_left
from collections.abc import Iterator

from rules import tracks
from rules.engine.death import die, is_minor_and_dropped
from rules.engine.runner import runner_of
from rules.events import EventKind
from rules.hooks import Looking
from rules.scene import Scene
from rules.state import Character, State, Wound
from rules.status import bleeding_of
from rules.time import MINUTE, ROUND, intervals_between, next_morning


def may_bleed(character: Character, state: State) -> bool:
    """Returns False if none of the character's wounds can bleed, now or once a push ends. It is very quick."""
    for wound in character.wounds if state.ruleset.hit_tracks else ():
        for effect in (
            wound.kind.until_healed if wound.treated else wound.kind.until_treated + wound.kind.until_healed
        ):
            if effect.kind == "bleeding":
                return True
    return False


def bleed(scene: Scene, character: Character, start: int, end: int) -> None:
    """Lowers the first track for hits by what the character's wounds bleed after `start`, up to and including `end`."""
    ruleset = scene.state.ruleset
    for wound in character.wounds:
        if (points := bleeding_of(wound, scene.state)) and character.has_open(wound):
            first = ruleset.hit_tracks[0]
            lost = tracks.lower(character, ruleset.chains[first], points * _times_bled(wound, start, end))
            for name, amount in lost.items():
                scene.tally(EventKind.BLED, character, wound, amount, track=ruleset.tracks[name].label)
            if is_minor_and_dropped(character, ruleset) and _times_bled(wound, start, end):
                die(scene, character)
            if lost:
                scene.mark_changed(character)
                runner_of(scene, character).update_track(first)


def moments(character: Character, state: State, looking: Looking) -> Iterator[int]:
    """Yields when the clock must next stop for bleeding: when it could empty a track, change a level or run a rule."""
    rates = [(wound, rate) for wound in character.wounds if (rate := bleeding_of(wound, state))]
    if not rates:
        return
    now, points = state.now, min(_points_to_notice(character, state, looking), default=0)
    if not points:
        # There is nothing left to lose, until a night gives something back.
        yield from () if looking == "skip" else [next_morning(now)]
        return
    # Even a held wound takes a point a minute.
    ends = range(now + ROUND, now + points * MINUTE + ROUND, ROUND)
    rounds = bisect_left(ends, points, key=lambda end: sum(n * _times_bled(w, now, end) for w, n in rates))
    yield now + ROUND * (rounds + 1)


def _points_to_notice(character: Character, state: State, looking: Looking) -> Iterator[int]:
    """Yields each number of points whose loss would empty a track, change its level, kill or set off a rule."""
    ruleset, first = state.ruleset, state.ruleset.hit_tracks[0]
    track = next((t for t in ruleset.chains[first] if tracks.value_of(character, t) > t.min), None)
    if is_minor_and_dropped(character, ruleset):
        yield 1
    if track is None:
        return
    value = tracks.value_of(character, track)
    edges = [track.min, *(edge for level in track.levels for edge in (level.high, level.low - 1))]
    yield from (value - edge for edge in edges if edge < value)
    yield from filter(None, (each.points_to_death(character, state.settings) for each in ruleset.procedures))
    is_watched = ruleset.when_rules_of[first] or ruleset.has_spans_with_tests
    if looking != "skip" and (is_watched or any(r.tests for w in character.wounds for _, r in w.rules.timed)):
        yield 1


def _times_bled(wound: Wound, start: int, end: int) -> int:
    """Returns how often the wound bleeds between two moments: each round, or each minute if held."""
    if wound.pressure:
        return intervals_between(start, end, wound.pressure.since, MINUTE)
    return (end - start) // ROUND

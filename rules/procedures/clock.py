"""Time passing. The clock jumps from one moment that matters to the next, and plays that round in full."""

from bisect import bisect_left
from collections.abc import Callable, Iterator

from rules.checks import dc_of, fortitude_save
from rules.errors import Refused
from rules.events import EventKind
from rules.procedures import first_aid
from rules.procedures.carers import Carers
from rules.procedures.consequences import apply_consequences
from rules.procedures.morning import Nights, end_timer, morning
from rules.scene import Scene
from rules.settings import Settings
from rules.state import Character, Wound
from rules.status import bleeding_of, death_point, shock_of
from rules.time import (
    DAY,
    MINUTE,
    ROUND,
    TEN_MINUTES,
    beats_between,
    next_beat,
    next_morning,
    on_beat,
    span_in_words,
)
from rules.workload import Workload


def run(
    scene: Scene,
    until: int,
    nights: Nights,
    done: Callable[[], bool] = lambda: False,
    ten_minute_saves: bool = True,
    limited: bool = False,
) -> None:
    """Moves time on to `until`, or to the first round after which `done` holds.

    If `limited`, refuses an advance that takes more work than `rules.workload` allows.
    """
    state, start, workload = scene.state, scene.state.now, Workload(scene)
    restless, carers, told = state.living, Carers(state), len(scene.events)
    while state.now < until and not done():
        if limited and workload.is_over_limit:
            most = span_in_words(state.now - start)
            raise Refused(f"With so many characters and wounds, one advance is at most {most}.", "count")
        moments = {
            c.id: min(turning_points(c, state.now, state.settings, ten_minute_saves), default=None)
            for c in restless
        }
        restless = [c for c in restless if c.in_play and moments[c.id] is not None]
        stop = min(until, next_morning(state.now), *(moments[c.id] or until for c in restless))
        _bleed_and_drain(scene, restless, state.now, stop - ROUND)
        state.now = stop
        _end_round(scene, restless)
        if stop % DAY == 0:
            # Nobody becomes able or unable to give care without an event.
            if len(scene.events) != told:
                carers, told = Carers(state), len(scene.events)
            workload.count_night(state.living)
            restless += _wake(scene, nights, carers, restless)
        workload.count_round(restless)


def _wake(scene: Scene, nights: Nights, carers: Carers, restless: list[Character]) -> list[Character]:
    """Plays the morning, and returns those whom it has given something to watch, as when a push ends."""
    morning(scene, scene.state.living, nights, carers)
    watched = {character.id for character in restless}
    stirred = [character for id, character in scene.changed.items() if id not in watched]
    apply_consequences(scene)
    return stirred


def turning_points(
    character: Character, now: int, settings: Settings, ten_minute_saves: bool = True
) -> Iterator[int]:
    """Yields when the character next has a roll or a wound that ends, or collapses or dies."""
    for wound in character.wounds:
        if wound.treatment:
            yield first_aid.treatment_ends_at(wound.treatment)
        if ten_minute_saves and not wound.treated:
            yield next_beat(now, wound.since, TEN_MINUTES)
        if wound.due_at is not None and not wound.kind.healing.ends_on_a_morning:
            yield wound.due_at
    if character.hp is None:
        return
    if rates := [(wound, rate) for wound in character.wounds if (rate := bleeding_of(character, wound))]:
        threshold = next((hp for hp in (0, -1) if hp < character.hp), death_point(character, settings))
        points = character.hp - threshold
        # Even a held wound takes a point a minute.
        ends = range(now + ROUND, now + points * MINUTE + ROUND, ROUND)
        yield now + ROUND * (
            1 + bisect_left(ends, points, key=lambda end: sum(n * _times_bled(w, now, end) for w, n in rates))
        )
    if shock := shock_of(character):
        yield next_beat(now, shock.since, MINUTE) + MINUTE * (character.con - character.con_damage - 1)


def _times_bled(wound: Wound, start: int, end: int) -> int:
    if wound.pressure:
        return beats_between(start, end, wound.pressure.since, MINUTE)
    return (end - start) // ROUND


def _end_round(scene: Scene, characters: list[Character]) -> None:
    now = scene.state.now
    for character, wound in _wounds_of(characters):
        if wound.treatment and first_aid.treatment_ends_at(wound.treatment) == now:
            first_aid.finish_treatment(
                scene, scene.state.characters[wound.treatment.healer], character, wound
            )
    _bleed_and_drain(scene, characters, now - ROUND, now)
    apply_consequences(scene)
    for character, wound in _wounds_of(characters):
        if not wound.treated and on_beat(now, wound.since, TEN_MINUTES):
            _ten_minute_save(scene, character, wound)
    for character, wound in _wounds_of(characters):
        if wound.due_at is not None and wound.due_at <= now and not wound.kind.healing.ends_on_a_morning:
            end_timer(scene, character, wound)
    apply_consequences(scene)


def _wounds_of(characters: list[Character]) -> list[tuple[Character, Wound]]:
    return [
        (character, wound) for character in characters if not character.dead for wound in character.wounds
    ]


def _bleed_and_drain(scene: Scene, characters: list[Character], start: int, end: int) -> None:
    """Takes what bleeding and shock cost after `start`, up to and including `end`."""
    for character in characters if end > start else ():
        if character.hp is None or character.dead:
            continue
        for wound in character.wounds:
            if points := bleeding_of(character, wound) * _times_bled(wound, start, end):
                character.hp -= points
                scene.tally(EventKind.BLED, character, wound, points)
                scene.mark_changed(character)
        _drain(scene, character, start, end)


def _drain(scene: Scene, character: Character, start: int, end: int) -> None:
    shock = shock_of(character)
    if shock and (points := beats_between(start, end, shock.since, MINUTE)):
        character.con_damage += points
        event = scene.tally(EventKind.DRAINED, character, shock.wound, points)
        if shock.wound:
            shock.wound.con_drained += points
        elif shock.hidden:
            character.con_unseen += points
            event.unseen += points
        scene.mark_changed(character)


def _ten_minute_save(scene: Scene, character: Character, wound: Wound) -> None:
    save = fortitude_save(character, dc_of(wound), scene.state.settings)
    about = f"ten-minute save for {wound.name}{scene.which_try(EventKind.SAVE_FAILED, character, wound)}"
    saved, working = scene.attempt(character, "natural", save, about)
    if saved:
        first_aid.mark_treated(scene, EventKind.CLOSED_ITSELF, character, wound, working)
    else:
        scene.tally(EventKind.SAVE_FAILED, character, wound, 1, working)

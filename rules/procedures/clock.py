"""The clock, which jumps to each moment at which something happens and plays that round in full."""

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
    intervals_between,
    is_interval_end,
    next_interval_end,
    next_morning,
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
    # `active` holds those to whom something may happen before the next morning.
    active, carers, events_seen = state.living, Carers(state), len(scene.events)
    while state.now < until and not done():
        if limited and workload.is_over_limit:
            most = span_in_words(state.now - start)
            raise Refused(f"With so many characters and wounds, one advance is at most {most}.", "count")
        moments = {
            c.id: min(coming_moments(c, state.now, state.settings, ten_minute_saves), default=None)
            for c in active
        }
        active = [c for c in active if c.in_play and moments[c.id] is not None]
        stop = min(until, next_morning(state.now), *(moments[c.id] or until for c in active))
        _bleed_and_drain(scene, active, state.now, stop - ROUND)
        state.now = stop
        _end_round(scene, active)
        if stop % DAY == 0:
            # Nobody becomes able or unable to give care without an event.
            if len(scene.events) != events_seen:
                carers, events_seen = Carers(state), len(scene.events)
            workload.count_night(state.living)
            active += _play_morning(scene, nights, carers, active)
        workload.count_round(active)


def _play_morning(scene: Scene, nights: Nights, carers: Carers, active: list[Character]) -> list[Character]:
    """Plays the morning, and returns those whom it changed and who were not already active."""
    morning(scene, scene.state.living, nights, carers)
    watched = {character.id for character in active}
    woken = [character for id, character in scene.changed.items() if id not in watched]
    apply_consequences(scene)
    return woken


def coming_moments(
    character: Character, now: int, settings: Settings, ten_minute_saves: bool = True
) -> Iterator[int]:
    """Yields when the character next has a roll or a wound that ends, or collapses or dies."""
    for wound in character.wounds:
        if wound.treatment:
            yield first_aid.treatment_ends_at(wound.treatment)
        if ten_minute_saves and not wound.treated:
            yield next_interval_end(now, wound.since, TEN_MINUTES)
        if wound.due_at is not None and not wound.kind.healing.ends_on_a_morning:
            yield wound.due_at
    if character.hp is None:
        return
    if rates := [(wound, rate) for wound in character.wounds if (rate := bleeding_of(character, wound))]:
        threshold = next((hp for hp in (0, -1) if hp < character.hp), death_point(character, settings))
        points = character.hp - threshold
        # Even a held wound takes a point a minute.
        ends = range(now + ROUND, now + points * MINUTE + ROUND, ROUND)
        rounds = bisect_left(
            ends, points, key=lambda end: sum(n * _times_bled(w, now, end) for w, n in rates)
        )
        yield now + ROUND * (rounds + 1)
    if shock := shock_of(character):
        yield next_interval_end(now, shock.since, MINUTE) + MINUTE * (
            character.con - character.con_damage - 1
        )


def _times_bled(wound: Wound, start: int, end: int) -> int:
    """Returns how often the wound bleeds between two moments: each round, or each minute if held."""
    if wound.pressure:
        return intervals_between(start, end, wound.pressure.since, MINUTE)
    return (end - start) // ROUND


def _end_round(scene: Scene, characters: list[Character]) -> None:
    """Plays the end of a round: treatments, bleeding and shock, ten-minute saves, then short timers."""
    now = scene.state.now
    for character, wound in _wounds_of(characters):
        if wound.treatment and first_aid.treatment_ends_at(wound.treatment) == now:
            healer = scene.state.characters[wound.treatment.healer]
            first_aid.finish_treatment(scene, healer, character, wound)
    _bleed_and_drain(scene, characters, now - ROUND, now)
    apply_consequences(scene)
    for character, wound in _wounds_of(characters):
        if not wound.treated and is_interval_end(now, wound.since, TEN_MINUTES):
            _ten_minute_save(scene, character, wound)
    for character, wound in _wounds_of(characters):
        if wound.due_at is not None and wound.due_at <= now and not wound.kind.healing.ends_on_a_morning:
            end_timer(scene, character, wound)
    apply_consequences(scene)


def _wounds_of(characters: list[Character]) -> list[tuple[Character, Wound]]:
    """Returns each open wound of those who are alive, with whose it is."""
    return [(each, wound) for each in characters if not each.dead for wound in each.wounds]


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
    """Takes the Constitution that shock costs between two moments."""
    shock = shock_of(character)
    if shock and (points := intervals_between(start, end, shock.since, MINUTE)):
        character.con_damage += points
        event = scene.tally(EventKind.DRAINED, character, shock.wound, points)
        if shock.wound:
            shock.wound.con_drained += points
        elif shock.hidden:
            character.con_unseen += points
            event.unseen += points
        scene.mark_changed(character)


def _ten_minute_save(scene: Scene, character: Character, wound: Wound) -> None:
    """Rolls the save with which an untreated wound counts as treated."""
    save = fortitude_save(character, dc_of(wound), scene.state.settings)
    about = f"ten-minute save for {wound.name}{scene.try_suffix(EventKind.SAVE_FAILED, character, wound)}"
    saved, working = scene.attempt(character, "natural", save, about)
    if saved:
        first_aid.mark_treated(scene, EventKind.CLOSED_ITSELF, character, wound, working)
    else:
        scene.tally(EventKind.SAVE_FAILED, character, wound, 1, working)

"""The clock, which jumps to each moment at which something happens and plays that round in full."""

from collections.abc import Callable

from rules.engine import added, bleeding
from rules.engine.carers import Carers
from rules.engine.consequences import apply_consequences
from rules.engine.morning import Nights, is_rested, morning
from rules.engine.runner import runner_of
from rules.engine.wound_steps import end_timer
from rules.errors import Refused
from rules.hooks import Looking
from rules.scene import Scene
from rules.state import Character, State
from rules.time import DAY, ROUND, next_morning, span_in_words
from rules.workload import Workload


def run(
    scene: Scene,
    until: int,
    nights: Nights,
    done: Callable[[], bool] = lambda: False,
    looking: Looking = "play",
) -> None:
    """Moves time on to `until`, or to the first round after which `done` holds.

    In play, it refuses an advance that takes more work than `rules.workload` allows.
    """
    state, start, workload = scene.state, scene.state.now, Workload(scene)
    # Something may happen to the `active` before the next morning, and to the `unrested` on it.
    active = unrested = state.living
    carers, events_seen = Carers(state), len(scene.events)
    while state.now < until and not done():
        if looking == "play" and workload.is_over_limit:
            most = span_in_words(state.now - start)
            raise Refused(f"With so many characters and wounds, one advance is at most {most}.", "count")
        scene.budget.count_steps(1)
        stop = min(until, next_morning(state.now))
        if active:
            active, stop = _next_stop(state, active, stop, looking)
        if active and stop - ROUND > state.now:
            _apply_losses(scene, active, state.now, stop - ROUND)
        state.now = stop
        if active or scene.changed:
            _end_round(scene, active)
        if unrested and stop % DAY == 0:
            # Nobody becomes able or unable to give care without an event.
            if len(scene.events) != events_seen:
                carers.forget()
                events_seen = len(scene.events)
            unrested = _still_unrested(state, unrested, active, nights)
            workload.count_night(unrested)
            active = _play_morning(scene, unrested, nights, carers, active)
        workload.count_round(active)


def _next_stop(
    state: State, characters: list[Character], latest: int, looking: Looking
) -> tuple[list[Character], int]:
    """Returns the characters who have something coming, and when the clock must next stop, at most `latest`."""
    active, stop = [], latest
    for character in characters:
        if not character.dead and (moments := coming_moments(character, state, looking)):
            active.append(character)
            stop = min(stop, *moments)
    # A timer is overdue if its character died in the very round in which it was due, and has been revived.
    return active, max(stop, state.now + ROUND)


def _still_unrested(
    state: State, characters: list[Character], active: list[Character], nights: Nights
) -> list[Character]:
    """Returns the living characters whom another night could still change."""
    living = [character for character in characters if not character.dead]
    if nights.travel or state.ruleset.own_rules:
        return living
    watched = {character.id for character in active}
    return [c for c in living if c.wounds or c.id in watched or not is_rested(c, state)]


def _play_morning(
    scene: Scene, characters: list[Character], nights: Nights, carers: Carers, active: list[Character]
) -> list[Character]:
    """Plays the morning, and returns the characters to keep watching: the `active`, and any whom it changed."""
    morning(scene, characters, nights, carers)
    if not (active or scene.changed):
        return []
    watched = {character.id for character in active} | scene.changed.keys()
    apply_consequences(scene)
    return [character for character in characters if character.id in watched]


def coming_moments(character: Character, state: State, looking: Looking) -> list[int]:
    """Returns the times of the character's coming rolls, due rules, expiring conditions and wounds, and collapse."""
    found = [progress.due_at for progress in character.all_progress if progress.due_at is not None]
    for applied in character.marks:
        if applied.ends_at is not None:
            found.append(applied.ends_at)
    for wound in character.wounds:
        if wound.due_at is not None and not wound.kind.healing.ends_on_a_morning:
            found.append(wound.due_at)
    if bleeding.may_bleed(character, state):
        found += bleeding.moments(character, state, looking)
    for procedure in state.ruleset.procedures:
        found += procedure.moments(character, state, looking)
    return found


def _end_round(scene: Scene, characters: list[Character]) -> None:
    """Plays the end of a round. Each step runs for all of the characters before the next."""
    now, procedures = scene.state.now, scene.state.ruleset.procedures
    for procedure in procedures:
        procedure.before_bleeding(scene, characters)
    _apply_losses(scene, characters, now - ROUND, now)
    apply_consequences(scene)
    for procedure in procedures:
        procedure.after_bleeding(scene, characters)
    for character in characters:
        if character.progress or any(wound.progress for wound in character.wounds):
            runner_of(scene, character).run_due()
    for character in characters:
        if character.marks and not character.dead and added.end_due(scene, character):
            runner_of(scene, character).update()
    for character in characters:
        _end_short_timers(scene, character)
    apply_consequences(scene)


def _end_short_timers(scene: Scene, character: Character) -> None:
    """Heals the character's wounds that are timed in less than days, and are due."""
    for wound in character.wounds:
        is_due = wound.due_at is not None and wound.due_at <= scene.state.now
        if is_due and not wound.kind.healing.ends_on_a_morning and character.has_open(wound):
            end_timer(runner_of(scene, character), wound)


def _apply_losses(scene: Scene, characters: list[Character], start: int, end: int) -> None:
    """Applies the losses from bleeding and from procedures, such as shock, after `start`, up to and including `end`."""
    for character in characters:
        if not character.dead:
            if bleeding.may_bleed(character, scene.state):
                bleeding.bleed(scene, character, start, end)
            for procedure in scene.state.ruleset.procedures:
                procedure.apply_losses(scene, character, start, end)

"""Death, and the timers that stand still for the dead and the retired."""

from dataclasses import replace

from rules.events import EventKind
from rules.ruleset import Ruleset
from rules.scene import Scene
from rules.state import Character, Death, Wound
from rules.status import cause_of_death
from rules.time import DAY, day_of, morning_of
from rules.tracks import value_of

HITS = EventKind.DAMAGED, EventKind.HALVED, EventKind.WOUNDED


def die(
    scene: Scene, character: Character, *working: str, cause: str = "", wound: Wound | None = None
) -> None:
    """Kills the character, and stops their timers. `cause` follows "dies" in the report, as in "of the Fever"."""
    character.dead = True
    character.death = (
        Death(wound.id) if wound else Death(how=cause) if cause else _death_by_last_harm(scene, character)
    )
    stop_time(character, scene.state.now)
    scene.emit(EventKind.DIED, character, text=cause, working=working)


def _death_by_last_harm(scene: Scene, character: Character) -> Death | None:
    """Returns a `Death` that blames the character's last visible hit or bleeding in this action, if there is one."""
    for event in reversed(scene.events):
        if event.character == character.id and not event.was_hidden:
            if event.kind == EventKind.BLED:
                return Death(event.wound)
            if event.kind in HITS:
                return Death(cause=event.cause) if event.cause else None
    return None


def die_of_numbers(scene: Scene, character: Character) -> None:
    """Kills a character in play if a procedure finds their numbers fatal, such as -10 hit points."""
    if character.in_play and (working := cause_of_death(character, scene.state)) is not None:
        die(scene, character, *working)


def is_minor_and_dropped(character: Character, ruleset: Ruleset) -> bool:
    """Returns whether the character is a minor foe whose first sheet track is at its minimum."""
    return character.minor and any(value_of(character, t) <= t.min for t in ruleset.sheet_tracks[:1])


def current_time_of(character: Character, now: int) -> int:
    """Returns `now`, or for someone dead or retired the moment at which their timers stopped."""
    return now if character.stopped_at is None else character.stopped_at


def stop_time(character: Character, now: int) -> None:
    """Stops the character's timers, if they have not stopped already."""
    character.stopped_at = current_time_of(character, now)


def restart_time(character: Character, now: int) -> None:
    """Restarts the timers of a character who is back in play, delaying each by as long as it was stopped."""
    if not character.in_play:
        return
    stopped_at, character.stopped_at = current_time_of(character, now), None
    seconds, whole_days = now - stopped_at, (day_of(now) - day_of(stopped_at)) * DAY

    def moved(due_at: int, in_days: bool) -> int:
        # A timer that was already due when the character died is due now, and not in the past.
        return max(due_at + whole_days, morning_of(day_of(now))) if in_days else max(due_at + seconds, now)

    if character.recovery_at is not None:
        character.recovery_at = moved(character.recovery_at, in_days=True)
    for wound in character.wounds:
        wound.since += seconds
        if wound.due_at is not None:
            wound.due_at = moved(wound.due_at, wound.kind.healing.ends_on_a_morning)
    for progress in character.all_progress:
        if progress.due_at is not None:
            progress.due_at = moved(progress.due_at, progress.in_days)
    character.marks = tuple(
        each if each.ends_at is None else replace(each, ends_at=moved(each.ends_at, each.in_days))
        for each in character.marks
    )

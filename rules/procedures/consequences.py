"""What follows from a change: deaths, conditions that come and go, and healers who have to let go."""

from dataclasses import replace

from rules import fatigue
from rules.events import EventKind
from rules.procedures.conditions import emit_condition_changes, prune_cleared
from rules.procedures.first_aid import end_needless_aid, let_go
from rules.scene import Scene
from rules.settings import Settings
from rules.state import Care, Character, State
from rules.status import should_die
from rules.time import DAY, after, day_of
from rules.visibility import has_hidden, without_hidden


def apply_consequences(scene: Scene) -> None:
    """Applies deaths, conditions and letting go for every character who has changed."""
    unable = {id for id, character in list(scene.changed.items()) if not _apply_to(scene, character)}
    if unable:
        let_go(scene, unable)
    scene.changed.clear()


def _apply_to(scene: Scene, character: Character) -> bool:
    """Applies one character's consequences, and returns whether they are able to act."""
    state = scene.state
    if character.in_play and should_die(character, state.settings):
        why = ["No Constitution left"] if character.con_damage >= character.con else []
        die(scene, character, *why)
    for wound in character.wounds:
        end_needless_aid(character, wound)
    _cap_numbers(character, state.settings)
    original = _before_action(scene, character)
    _schedule_recovery(state, character, original)
    if character.care_unseen:
        _end_care_that_would_show(scene, character)
    if not character.in_play:
        return False
    if character.cleared:
        prune_cleared(scene, character, original)
    status = scene.status(character)
    emit_condition_changes(scene, character, status)
    return status.able


def _before_action(scene: Scene, character: Character) -> Character:
    """Returns the character as they were before this action, with what it revealed counted as visible."""
    original = scene.before.characters.get(character.id, character)
    if not has_hidden(original):
        return original
    visible = {injury.id for injury in character.injuries if not injury.hidden}
    return replace(
        original,
        wounds=[replace(wound, hidden=False) if wound.id in visible else wound for wound in original.wounds],
        lasting=tuple(
            replace(lasting, hidden=False) if lasting.id in visible else lasting
            for lasting in original.lasting
        ),
    )


def _cap_numbers(character: Character, settings: Settings) -> None:
    """Keeps fatigue on its track, and the hidden parts of fatigue and Constitution damage within the whole."""
    visible = fatigue.capped(character.visible_fatigue, settings)
    character.fatigue = fatigue.capped(character.fatigue, settings)
    character.fatigue_unseen = character.fatigue - visible
    character.con_unseen = min(character.con_unseen, character.con_damage)
    left = character.con_damage - character.con_unseen
    for wound in character.wounds:
        wound.con_drained = min(wound.con_drained, left if wound.hidden else character.con_damage)
        left -= wound.con_drained if wound.hidden else 0


def _has_visible_weekly(character: Character) -> bool:
    return any(wound.heals_weekly and not wound.hidden for wound in character.wounds)


def _schedule_recovery(state: State, character: Character, original: Character) -> None:
    """Sets the next weekly roll. The week starts with the first weekly wound, and the first visible one."""
    if not any(wound.heals_weekly for wound in character.wounds):
        character.recovery_at = None
    elif character.recovery_at is None or (
        _has_visible_weekly(character) and not _has_visible_weekly(original)
    ):
        now = current_time_of(character, state.now)
        character.recovery_at = after(now, 1, "week", state.settings.days_per_month)


def _end_care_that_would_show(scene: Scene, character: Character) -> None:
    """Ends care that went on only for a hidden wound, before it helps with anything that players can see."""
    visible = without_hidden(character)
    if visible.wounds or visible.fatigue or visible.con_damage:
        if character.care != Care() or character.downtime_rest:
            rest = "in downtime they rest as the party does again" if character.downtime_rest else ""
            scene.emit(EventKind.UNSEEN_CARE_ENDED, character, text=rest, was_hidden=True)
        end_care(character)


def end_care(character: Character) -> None:
    character.care, character.care_unseen, character.downtime_rest = Care(), False, None


def die(scene: Scene, character: Character, *working: str) -> None:
    """Kills the character, and stops their timers."""
    character.dead = True
    stop_time(character, scene.state.now)
    scene.emit(EventKind.DIED, character, working=working)


def current_time_of(character: Character, now: int) -> int:
    """Returns `now`, or for someone dead or retired the moment at which their timers stopped."""
    return now if character.stopped_at is None else character.stopped_at


def stop_time(character: Character, now: int) -> None:
    """Stops the character's timers, if they have not stopped already."""
    character.stopped_at = current_time_of(character, now)


def restart_time(character: Character, now: int) -> None:
    """Moves the timers of someone who is back in play on by as long as they stood still."""
    if not character.in_play:
        return
    stopped_at, character.stopped_at = current_time_of(character, now), None
    seconds, whole_days = now - stopped_at, (day_of(now) - day_of(stopped_at)) * DAY
    if character.recovery_at is not None:
        character.recovery_at += whole_days
    for wound in character.wounds:
        wound.since += seconds
        if wound.due_at is not None:
            wound.due_at += whole_days if wound.kind.healing.ends_on_a_morning else seconds

"""What follows from a change: deaths, conditions that come and go, and healers who have to let go."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from rules import fatigue
from rules.events import Kind
from rules.scene import Scene
from rules.state import Character, Wound
from rules.status import bleeding_of, is_past_living, status_of
from rules.time import DAY, after, day_of


def settle(scene: Scene) -> None:
    """Brings everyone who has had news up to date."""
    unable = {id for id, character in list(scene.unsettled.items()) if not _settle_one(scene, character)}
    if unable:
        let_go(scene, unable)
    scene.unsettled.clear()


def _settle_one(scene: Scene, character: Character) -> bool:
    """Returns whether they are able to act."""
    state = scene.state
    if character.in_play and is_past_living(character, state.settings):
        why = ["No Constitution left"] if character.con_damage >= character.con else []
        die(scene, character, *why)
    character.fatigue = fatigue.capped(character.fatigue, state.settings)
    for wound in character.wounds:
        _end_needless_jobs(character, wound)
        wound.con_drained = min(wound.con_drained, character.con_damage)
    character.con_unseen = min(character.con_unseen, character.con_damage)
    if not any(wound.heals_weekly for wound in character.wounds):
        character.recovery_at = None
    elif character.recovery_at is None:
        character.recovery_at = after(
            present_of(character, state.now), 1, "week", state.settings.days_per_month
        )
    if not character.in_play:
        return False
    if character.cleared:
        _forget_cleared(scene, character)
    status = scene.status(character)
    _tell_conditions(scene, character, status.conditions)
    return status.able


def _end_needless_jobs(character: Character, wound: Wound) -> None:
    if wound.pressure and not (character.in_play and bleeding_of(character, wound)):
        wound.pressure = None
    if wound.treated or not character.in_play:
        wound.treatment = None


def _forget_cleared(scene: Scene, character: Character) -> None:
    """A cleared condition stays away while its cause lasts, and comes back with a new one."""
    caused = scene.status(replace(character, cleared=())).conditions
    character.cleared = tuple(name for name in character.cleared if name in caused)


def _tell_conditions(scene: Scene, character: Character, now: Mapping[str, str | None]) -> None:
    if character.id not in scene.settled:
        original = scene.before.characters.get(character.id)
        had = status_of(original, scene.before.settings).conditions if original and not original.dead else {}
        scene.settled[character.id] = had
    before, scene.settled[character.id] = scene.settled[character.id], now
    for kind, these, those in (Kind.CONDITION_LOST, before, now), (Kind.CONDITION_GAINED, now, before):
        for name, wound in these.items():
            # Going from disabled to unconscious is no relief.
            if name not in those and not (name == "disabled" and "unconscious" in those):
                scene.tell(kind, character, name=name, wound=wound)


def let_go(scene: Scene, healers: Collection[str], keep: Wound | None = None) -> None:
    for patient in scene.state.characters.values():
        for wound in patient.wounds:
            if wound is not keep and (wound.pressure or wound.treatment):
                _release(scene, healers, patient, wound)


def _release(scene: Scene, healers: Collection[str], patient: Character, wound: Wound) -> None:
    leaving = {job.healer: None for job in (wound.pressure, wound.treatment) if job and job.healer in healers}
    if wound.pressure and wound.pressure.healer in leaving:
        wound.pressure = None
    if wound.treatment and wound.treatment.healer in leaving:
        wound.treatment = None
    for healer in leaving:
        scene.tell(Kind.LET_GO, patient, wound, healer=healer)


def die(scene: Scene, character: Character, *working: str) -> None:
    character.dead = True
    stop_time(character, scene.state.now)
    scene.tell(Kind.DIED, character, working=working)


def present_of(character: Character, now: int) -> int:
    """The moment that the character's own timers have reached."""
    return now if character.stopped_at is None else character.stopped_at


def stop_time(character: Character, now: int) -> None:
    character.stopped_at = present_of(character, now)


def restart_time(character: Character, now: int) -> None:
    """Moves the timers of someone who is back in play on by as long as they stood still."""
    if not character.in_play:
        return
    stopped_at, character.stopped_at = present_of(character, now), None
    seconds, whole_days = now - stopped_at, (day_of(now) - day_of(stopped_at)) * DAY
    if character.recovery_at is not None:
        character.recovery_at += whole_days
    for wound in character.wounds:
        wound.since += seconds
        if wound.due_at is not None:
            wound.due_at += whole_days if wound.kind.healing.ends_on_a_morning else seconds

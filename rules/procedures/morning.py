"""What a morning brings: the night's rest, timed wounds, and weekly recovery."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Self

from rules.checks import Check, recovery_check, recovery_queue
from rules.events import EventKind
from rules.procedures import care, wounds
from rules.procedures.carers import Carers
from rules.scene import Scene
from rules.state import Care, Character, Rest, Wound
from rules.time import DAY, WEEK_DAYS
from rules.words import join_names

# How many times over a night gives back a level of fatigue, a level's hit points and a point of Constitution.
REST_MULTIPLIER = {"none": 0, "sleep": 1, "full": 2}


@dataclass(frozen=True)
class Nights:
    """How everyone spends the nights of an advance."""

    rest: Rest = "sleep"
    rest_for: Mapping[str, Rest] = field(default_factory=dict)

    @classmethod
    def remembered(cls, character: Character) -> Self:
        """Returns the rest that the downtime form offers for that character, which dates and odds assume."""
        return cls(rest_for={character.id: character.downtime_rest} if character.downtime_rest else {})

    def of(self, character: Character) -> Rest:
        """Returns how that character rests."""
        return self.rest_for.get(character.id) or ("full" if character.care.bed_rest else self.rest)


def morning(scene: Scene, living: list[Character], nights: Nights, carers: Carers) -> None:
    """Plays one morning: rest, then timed wounds, then weekly recovery."""
    now = scene.state.now
    # Before anyone rests: a carer who comes round this morning has missed the night.
    given = {character.id: carers.care_given(character) for character in living if character.wounds}
    for character in living:
        _rest(scene, character, REST_MULTIPLIER[nights.of(character)])
        end_fight_effects(scene, character)
    for character in living:
        if character.wounds and given[character.id].carer:
            care.record_tending(character.wounds, scene.state.day)
        for wound in character.wounds:
            if wound.due_at is not None:
                _count_night(scene, character, wound, given[character.id])
    for character in living:
        # Overdue for someone who died in the last round before it, and has been revived.
        if character.recovery_at is not None and character.recovery_at <= now:
            _weekly_recovery(scene, character, given[character.id])


def _rest(scene: Scene, character: Character, multiplier: int) -> None:
    """Gives back the fatigue, hit points and Constitution of one night's rest."""
    if levels := min(multiplier, character.fatigue):
        event = scene.tally(EventKind.RESTED_FATIGUE, character, None, levels)
        event.unseen += max(0, levels - character.visible_fatigue)
        character.fatigue -= levels
        scene.mark_changed(character)
    if character.hp is None or character.max_hp is None or not scene.state.settings.natural_healing:
        return
    if points := min(multiplier * character.level, character.max_hp - character.hp):
        if character.hp <= 0:
            scene.mark_changed(character)
        character.hp += points
        scene.tally(EventKind.RESTED_HP, character, None, points).total = character.hp
    if points := min(multiplier, character.con_damage):
        event = scene.tally(EventKind.RESTED_CON, character, None, points)
        event.unseen += max(0, points - character.visible_con_damage)
        character.con_damage -= points
        scene.mark_changed(character)


def end_fight_effects(scene: Scene, character: Character) -> None:
    """Ends what lasts only until the fight is over, or the next morning."""
    if character.marks:
        character.marks = tuple(applied for applied in character.marks if not applied.passing)
        scene.mark_changed(character)
    for wound in character.wounds:
        if wound.pushed:
            wound.pushed = False
            scene.emit(EventKind.PUSH_ENDED, character, wound)


def _count_night(scene: Scene, character: Character, wound: Wound, given: Care) -> None:
    """Records a night for a timed wound, and heals the wound if it is due."""
    state, had_lapsed, due_at = scene.state, wound.record.lapsed, wound.due_at
    care.record_night(wound, given)
    if wound.record.lapsed and not had_lapsed:
        scene.emit(EventKind.LAPSED, character, wound, day=state.day)
    if wound.due_at != due_at:
        scene.tally(EventKind.STALLED, character, wound, 1)
    if wound.due_at is not None and wound.due_at <= state.now:
        end_timer(scene, character, wound)


def end_timer(scene: Scene, character: Character, wound: Wound) -> None:
    """Heals a timed wound that is due, rolling its care check if it has earned one."""
    check = care.care_check(wound)
    if check is None:
        why = "care lapsed" if wound.record.lapsed else "it never had a carer"
        total, working = None, [f"No care check: {why}"] if wound.kind.healing.care else []
    else:
        extras = f", with {join_names(check.advantages)}" if check.advantages else ""
        label = f"care check for {wound.name}{extras}"
        rolled = scene.roll(character, "care", check.dice, label, {"skill": check.skill})
        total, working = rolled.total, [rolled.working]
    wounds.heal(scene, character, wound, wound.kind.left_by(total), *working)


def _weekly_recovery(scene: Scene, character: Character, given: Care) -> None:
    """Makes the weekly roll for the first wound in the queue, and schedules the next."""
    wound = recovery_queue(character)[0]
    character.recovery_at = scene.state.now + WEEK_DAYS * DAY
    recover(scene, character, wound, recovery_check(character, wound, given, scene.state.settings))


def recover(scene: Scene, character: Character, wound: Wound, check: Check) -> None:
    """Rolls a recovery check, and heals the wound if it succeeds."""
    about = f"recovery from {wound.name}{scene.try_suffix(EventKind.RECOVERY_FAILED, character, wound)}"
    recovered, working = scene.attempt(character, "recovery", check, about)
    if recovered:
        wounds.heal(scene, character, wound, wound.kind.left_by(None), working)
    else:
        scene.tally(EventKind.RECOVERY_FAILED, character, wound, 1, working)

"""Weekly recovery: one roll a week against a wound's DC, and spells that give one more."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from rules.action_base import CharacterAction, WoundId
from rules.checks import Check, dc_of
from rules.engine import wounds
from rules.engine.death import current_time_of
from rules.engine.runner import runner_of
from rules.errors import require
from rules.events import EventKind
from rules.hooks import Procedure
from rules.procedures.fortitude import FORT, fortitude_save
from rules.scene import Scene, require_in_play
from rules.settings import Settings
from rules.state import Bonus, Care, Character, State, Wound
from rules.tables.table import Healing
from rules.time import DAY, WEEK_DAYS, after


def skill_check(skill: int, dc: int) -> Check:
    """Returns a Heal check with a stated bonus, for a carer or a caster."""
    return Check("Heal check", dc, {"skill": skill})


def recovery_queue(character: Character) -> list[Wound]:
    """Returns the wounds that weekly rolls go to, in order: visible first, then lowest DC, then oldest."""
    weekly = (wound for wound in character.wounds if wound.heals_weekly)
    return sorted(weekly, key=lambda wound: (wound.hidden, dc_of(wound)))


def recovery_check(character: Character, wound: Wound, care: Care, state: State) -> Check:
    """Returns the weekly roll: the carer's Heal check on bed rest, unless the patient's save is likelier."""
    save = fortitude_save(character, dc_of(wound), state)
    if not (care.carer and care.bed_rest):
        return save
    return max(skill_check(care.skill, save.dc), save, key=lambda check: check.chance)


def recover(scene: Scene, character: Character, wound: Wound, check: Check) -> None:
    """Rolls a recovery check, and heals the wound if it succeeds."""
    about = f"recovery from {wound.name}{scene.try_suffix(EventKind.RECOVERY_FAILED, character, wound)}"
    recovered, working = scene.attempt(character, "recovery", check, about)
    if recovered:
        runner_of(scene, character).heal(wound, wound.kind.left_by(None), working)
    else:
        scene.tally(EventKind.RECOVERY_FAILED, character, wound, 1, working)


def _has_visible_weekly_wound(character: Character) -> bool:
    return any(wound.heals_weekly and not wound.hidden for wound in character.wounds)


class WeeklyRecovery(Procedure):
    name = "weekly recovery"
    about = "Each week, a character rolls against the DC of one wound that has no healing time."
    stats = (FORT,)

    def form_fields(self, settings: Settings) -> tuple[str, ...]:
        return ("dc", "skill")

    def after_change(self, scene: Scene, character: Character, original: Character) -> None:
        """Schedules the weekly roll for a week after the first weekly wound, and again after the first visible one."""
        if not any(wound.heals_weekly for wound in character.wounds):
            character.recovery_at = None
        elif character.recovery_at is None or (
            _has_visible_weekly_wound(character) and not _has_visible_weekly_wound(original)
        ):
            now = current_time_of(character, scene.state.now)
            character.recovery_at = after(now, 1, "week", scene.state.settings.days_per_month)

    def while_off(self, character: Character) -> None:
        character.recovery_at = None
        for wound in character.wounds:
            if wound.heals_weekly:
                wound.kind = wounds.changed(wound.kind, healing=Healing(by="gm"))

    def end_morning(self, scene: Scene, characters: list[Character], given: Mapping[str, Care]) -> None:
        """Makes the weekly roll for the first queued wound of each character who is due one."""
        now = scene.state.now
        for character in characters:
            # Overdue for someone who died in the last round before it, and has been revived.
            if character.recovery_at is not None and character.recovery_at <= now and not character.dead:
                character.recovery_at = now + WEEK_DAYS * DAY
                for wound in recovery_queue(character)[:1]:
                    check = recovery_check(character, wound, given[character.id], scene.state)
                    recover(scene, character, wound, check)


class Restoration(CharacterAction):
    title, summary = "Restoration", "Restoration on {who}"
    purposes = ("recovery",)
    procedure = WeeklyRecovery.name
    type: Literal["restoration"] = "restoration"
    wound: WoundId | None = Field(
        None, description="Leave empty for the one that the weekly roll would pick."
    )
    skill: Bonus | None = Field(
        None, title="Caster’s Heal bonus", description="Leave empty for a Fortitude save."
    )

    @classmethod
    def require_available(cls, state: State, character: Character) -> None:
        require_in_play(character)
        queue = recovery_queue(character)
        require(queue, f"{character.name} has no wound that heals by recovery rolls.", "character")

    def play(self, scene: Scene) -> None:
        character = scene.character(self.character)
        wound = self._chosen_wound(scene, character)
        dc = dc_of(wound)
        save = fortitude_save(character, dc, scene.state)
        recover(scene, character, wound, save if self.skill is None else skill_check(self.skill, dc))

    def _chosen_wound(self, scene: Scene, character: Character) -> Wound:
        """Returns the named wound, which may be any with a DC, or else the next in line for recovery."""
        if self.wound is None:
            return recovery_queue(self.target(scene))[0]
        patient, wound = scene.wound(self.wound)
        require(patient is character, f"{wound.name} is not {character.name}’s wound.", "wound")
        require(wound.kind.dc, f"{wound.name} has no DC to roll against.", "wound")
        return wound

"""Actions that help the wounded: pressure, treatment, spells and long-term care."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from rules import checks
from rules.actions.base import Action, CharacterAction, CharacterId, WoundAction, WoundId
from rules.errors import require
from rules.events import EventKind
from rules.procedures import first_aid
from rules.procedures.care import care_in_words
from rules.procedures.carers import Carers
from rules.procedures.morning import recover
from rules.scene import Scene, require_in_play
from rules.state import Bonus, Care, Character, State, Wound


class Pressure(WoundAction):
    title, summary = "Apply pressure", "pressure on {who}"
    purposes = ("pressure",)
    type: Literal["pressure"] = "pressure"
    healer: CharacterId

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        require_in_play(patient, "wound")
        first_aid.require_can_hold(patient, wound)

    def play(self, scene: Scene) -> None:
        patient, wound = self.target(scene)
        first_aid.hold(scene, scene.actor(self.healer, "healer"), patient, wound)


class Treat(WoundAction):
    title, summary = "Start treatment", "treatment of {who}"
    type: Literal["treat"] = "treat"
    healer: CharacterId

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        require_in_play(patient, "wound")
        first_aid.require_can_treat(wound)

    def play(self, scene: Scene) -> None:
        patient, wound = self.target(scene)
        first_aid.start_treatment(scene, scene.actor(self.healer, "healer"), patient, wound)


class LetGo(CharacterAction):
    title, summary = "Let go", "{who} letting go"
    type: Literal["let_go"] = "let_go"

    @classmethod
    def is_available(cls, state: State, character: Character) -> bool:
        # Letting go of nothing is not refused, but there is no point in offering it.
        return character.id in first_aid.busy_healers(state)

    def play(self, scene: Scene) -> None:
        first_aid.let_go(scene, [self.target(scene).id])


class Restoration(CharacterAction):
    title, summary = "Restoration", "Restoration on {who}"
    purposes = ("recovery",)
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
        queue = checks.recovery_queue(character)
        require(queue, f"{character.name} has no wound that heals by recovery rolls.", "character")

    def play(self, scene: Scene) -> None:
        character = scene.character(self.character)
        wound = self._chosen_wound(scene, character)
        dc = checks.dc_of(wound)
        save = checks.fortitude_save(character, dc, scene.state.settings)
        recover(scene, character, wound, save if self.skill is None else checks.skill_check(self.skill, dc))

    def _chosen_wound(self, scene: Scene, character: Character) -> Wound:
        """Returns the named wound, which may be any with a DC, or else the next in line for recovery."""
        if self.wound is None:
            return checks.recovery_queue(self.target(scene))[0]
        patient, wound = scene.wound(self.wound)
        require(patient is character, f"{wound.name} is not {character.name}’s wound.", "wound")
        require(wound.kind.dc, f"{wound.name} has no DC to roll against.", "wound")
        return wound


class SetCare(Care, Action):
    """Replaces the whole plan."""

    title, summary = "Care", "{who}’s care"
    type: Literal["set_care"] = "set_care"
    character: CharacterId

    def play(self, scene: Scene) -> None:
        character = scene.character(self.character)
        give_care(scene, character, self)
        character.care_unseen = False


def give_care(scene: Scene, character: Character, plan: Care) -> None:
    """Sets the character's care plan, and emits an event if that changes it."""
    care = Care(**{field: getattr(plan, field) for field in Care.model_fields})
    if care != character.care:
        character.care = care
        scene.emit(EventKind.CARE_SET, character, text=care_in_words(care))


def remove_retired_carers(scene: Scene, retired: Iterable[str]) -> None:
    """Removes retired foes as carers from every care plan, because foes' names are used again."""
    leaving = (scene.state.characters[id] for id in retired)
    names, carers = {c.name.casefold() for c in leaving if c.kind == "foe"}, Carers(scene.state)
    for patient in scene.state.roster:
        plan = patient.care
        if plan.carer and plan.carer.casefold() in names and not carers.named(plan.carer):
            give_care(scene, patient, plan.without_carer())

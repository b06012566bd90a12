"""What others do for the wounded: pressure, treatment, spells and long-term care."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from rules import checks
from rules.actions.base import Action, CharacterId, WoundId, require
from rules.events import EventKind
from rules.procedures.care import care_in_words
from rules.procedures.carers import Carers
from rules.procedures.consequences import let_go
from rules.procedures.morning import recover
from rules.scene import Scene
from rules.state import Bonus, Care, Character, FirstAid, Wound
from rules.status import bleeding_of


class Pressure(Action):
    title, summary = "Apply pressure", "pressure on {who}"
    purposes = ("pressure",)
    type: Literal["pressure"] = "pressure"
    wound: WoundId
    healer: CharacterId

    def play(self, scene: Scene) -> None:
        patient, wound = scene.wound(self.wound)
        healer = scene.actor(self.healer, "healer")
        require(bleeding_of(patient, wound), f"{wound.name} is not bleeding.", "wound")
        require(not wound.pressure, f"Someone is already holding {wound.name}.", "wound")
        require(wound.kind.dc, f"{wound.name} has no DC to roll against. Give it one first.", "wound")
        let_go(scene, [healer.id], keep=wound)
        check = checks.heal_check(
            healer, scene.status(healer), checks.pressure_dc(healer, patient, checks.dc_of(wound))
        )
        held, working = scene.attempt(patient, "pressure", check, f"{wound.name}, held by {healer.name}")
        wound.pressure = FirstAid(healer.id, scene.state.now) if held else None
        scene.emit(
            EventKind.HELD if held else EventKind.HOLD_FAILED,
            patient,
            wound,
            healer=healer.id,
            working=(working,),
        )


class Treat(Action):
    title, summary = "Start treatment", "treatment of {who}"
    type: Literal["treat"] = "treat"
    wound: WoundId
    healer: CharacterId

    def play(self, scene: Scene) -> None:
        patient, wound = scene.wound(self.wound)
        healer = scene.actor(self.healer, "healer")
        require(not wound.treated, f"{wound.name} has nothing left to treat.", "wound")
        require(not wound.treatment, f"Someone is already treating {wound.name}.", "wound")
        let_go(scene, [healer.id], keep=wound)
        wound.treatment = FirstAid(healer.id, scene.state.now)
        scene.emit(EventKind.TREATING, patient, wound, healer=healer.id)


class LetGo(Action):
    title, summary = "Let go", "{who} letting go"
    type: Literal["let_go"] = "let_go"
    character: CharacterId

    def play(self, scene: Scene) -> None:
        let_go(scene, [scene.character(self.character).id])


class Restoration(Action):
    title, summary = "Restoration", "Restoration on {who}"
    purposes = ("recovery",)
    type: Literal["restoration"] = "restoration"
    character: CharacterId
    wound: WoundId | None = Field(
        None, description="Leave empty for the one that the weekly roll would pick."
    )
    skill: Bonus | None = Field(
        None, title="Caster’s Heal bonus", description="Leave empty for a Fortitude save."
    )

    def play(self, scene: Scene) -> None:
        character = scene.character(self.character)
        wound = self._wound(scene, character)
        dc = checks.dc_of(wound)
        save = checks.fortitude_save(character, dc, scene.state.settings)
        recover(scene, character, wound, save if self.skill is None else checks.skill_check(self.skill, dc))

    def _wound(self, scene: Scene, character: Character) -> Wound:
        if self.wound is None:
            queue = checks.recovery_queue(character)
            require(queue, f"{character.name} has no wound that heals by recovery rolls.", "character")
            return queue[0]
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
    care = Care(**{field: getattr(plan, field) for field in Care.model_fields})
    if care != character.care:
        character.care = care
        scene.emit(EventKind.CARE_SET, character, text=care_in_words(care))


def dismiss_retired_foes(scene: Scene, retired: Iterable[str]) -> None:
    """Takes those who are foes off every care plan. Foes' names are used again, so none is kept for a retired one."""
    leaving = (scene.state.characters[id] for id in retired)
    names, carers = {c.name.casefold() for c in leaving if c.kind == "foe"}, Carers(scene.state)
    for patient in scene.state.roster:
        plan = patient.care
        if plan.carer and plan.carer.casefold() in names and not carers.named(plan.carer):
            give_care(scene, patient, plan.without_carer())

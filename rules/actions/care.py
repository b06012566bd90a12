"""The action that sets a character's long-term care."""

from collections.abc import Iterable
from typing import Literal

from rules.action_base import Action, CharacterId
from rules.engine.care import care_in_words
from rules.engine.carers import Carers
from rules.events import EventKind
from rules.scene import Scene
from rules.state import Care, Character


class SetCare(Care, Action):
    """Replaces the character's whole plan of care."""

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

"""Actions with which the GM worsens, treats, heals, hides or removes a wound by hand."""

from typing import Annotated, Literal

from pydantic import Field

from rules.action_base import ChoiceOf, Hidden, WoundAction
from rules.actions.wound_fields import TableRow
from rules.engine import wounds
from rules.engine.runner import runner_of
from rules.errors import require
from rules.events import EventKind
from rules.scene import Scene
from rules.state import Character, State, Wound
from rules.tables.table import Grade


class WorsenWound(WoundAction):
    """Turns a wound into another from today. It keeps its id, its location and any name that the GM gave."""

    title, summary = "Worsen or ease a wound", "the change to {who}’s wound"
    purposes = ("duration",)
    type: Literal["worsen_wound"] = "worsen_wound"
    like: Annotated[TableRow, ChoiceOf("row")] = Field(title="It becomes")

    def play(self, scene: Scene) -> None:
        character, wound = self.target(scene)
        table, row, _ = self.like.find(scene)
        wound.becomes = wounds.rows_to_become(table, row)
        wounds.become(scene, EventKind.BECAME, character, wound, row)
        runner_of(scene, character).start_rules(wound)


class TreatWound(WoundAction):
    title, summary = "Count as treated", "treating {who}’s wound"
    type: Literal["treat_wound"] = "treat_wound"

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        wounds.require_untreated(wound)

    def play(self, scene: Scene) -> None:
        wounds.mark_treated(scene, EventKind.TREATED, *self.target(scene))


class HealWound(WoundAction):
    title, summary = "Heal a wound now", "healing {who}’s wound"
    type: Literal["heal_wound"] = "heal_wound"
    leaves: Grade | Literal["nothing", "usual"] = Field(
        "usual", title="It leaves", description="The usual is what the best care would leave."
    )

    def play(self, scene: Scene) -> None:
        character, wound = self.target(scene)
        leaves = wound.kind.usually_leaves if self.leaves == "usual" else self.leaves
        runner_of(scene, character).heal(wound, None if leaves == "nothing" else leaves)


class RemoveWound(WoundAction):
    """As if it had never been: it leaves nothing, and is not in the character's history."""

    title, summary = "Remove a wound", "removing {who}’s wound"
    type: Literal["remove_wound"] = "remove_wound"

    def play(self, scene: Scene) -> None:
        character, wound = self.target(scene)
        character.marks = tuple(applied for applied in character.marks if applied.wound != wound.id)
        wounds.close(scene, character, wound, "removed")
        scene.emit(EventKind.WOUND_REMOVED, character, wound)


class HideWound(WoundAction):
    title, summary = "Hide or show a wound", "hiding or showing {who}’s wound"
    type: Literal["hide_wound"] = "hide_wound"
    hidden: Hidden = True

    def play(self, scene: Scene) -> None:
        character, wound = self.target(scene)
        was_hidden, wound.hidden = wound.hidden, self.hidden
        if was_hidden and not self.hidden:
            wounds.reveal(scene, character, wound)
        else:
            kind = EventKind.WOUND_HIDDEN if self.hidden else EventKind.WOUND_SHOWN
            scene.emit(kind, character, wound, secret=True)


class WaiveLapse(WoundAction):
    title, summary = "Waive a missed checkup", "waiving {who}’s missed checkup"
    type: Literal["waive_lapse"] = "waive_lapse"

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        require(wound.record.lapsed, f"Care of {wound.name} has not lapsed.", "wound")

    def play(self, scene: Scene) -> None:
        character, wound = self.target(scene)
        wound.record.lapsed = False
        scene.emit(EventKind.LAPSE_WAIVED, character, wound)

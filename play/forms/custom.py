"""The forms that differ from the generated ones only in their initial values or their choices."""

from typing import Any

from play.forms.base import ActionForm
from play.forms.fields import PickManyField
from rules.words import join_names


class AdvanceForm(ActionForm):
    omitted = ("rest_for",)

    def is_relevant(self, name: str) -> bool:
        return name != "travel" and (name != "rest" or self.context.relevance.rest_matters)

    def initial_values(self) -> dict[str, Any]:
        return {"count": 1, "unit": "minute"}

    def adjust_fields(self) -> None:
        resting = [character.name for character in self.context.state.living if character.care.bed_rest]
        if resting and "rest" in self.fields:
            self.fields["rest"].help_text = f"On bed rest, whatever you pick here: {join_names(resting)}."
            self.fields["rest"].short = False  # type: ignore[attr-defined]


class EndFightForm(ActionForm):
    starts_on_button = True

    def initial_values(self) -> dict[str, Any]:
        state = self.context.state
        foes = [] if self.original else [c.id for c in state.roster if c.kind == "foe"]
        return {"characters": [character.id for character in state.active_party], "retire": foes}

    def adjust_fields(self) -> None:
        foes = [(c.id, c.name) for c in self.context.state.roster if c.kind == "foe"]
        self.set_choices("retire", foes)
        if not foes:
            del self.fields["retire"]

    def is_stated(self, name: str, value: Any) -> bool:
        # Nobody ticked means nobody, and not the default of the whole party.
        return name == "characters" or bool(value)


class RetireForm(ActionForm):
    def adjust_fields(self) -> None:
        self.fields["characters"] = PickManyField(choices=[(c.id, c.name) for c in self.context.state.roster])

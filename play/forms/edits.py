"""Forms that change something which already exists."""

from typing import Any

from django import forms

from play.forms.base import SUBJECTS, ActionForm
from rules.actions.roster import Sheet
from rules.time import day_of


class EditForm(ActionForm):
    """Shows how things stand, and sends only what the GM changed, so that two GMs never overwrite each other."""

    button = "Save"
    may_be_emptied = ("location", "location_table", "dc", "text", "until_treated", "until_healed", "effects")

    def adjust(self) -> None:
        for name in self.places.keys() - set(SUBJECTS):
            field = self.fields[name]
            field.show_hidden_initial = True
            had_a_value = bool(self.data.get(f"initial-{name}")) and not isinstance(field, forms.BooleanField)
            field.required = had_a_value and name not in self.may_be_emptied

    def is_stated(self, name: str, value: Any) -> bool:
        return name in SUBJECTS or name in self.changed_data or self._was_stated(*self.places[name][0])

    def _was_stated(self, name: str, inner: str | None = None) -> bool:
        stated = self._original_values()
        return name in stated and (inner is None or inner in stated[name].model_fields_set)

    def values(self) -> dict[str, Any]:
        return {
            name: None if value == "" and name != "text" else value
            for name, value in super().values().items()
        }


class EditCharacterForm(EditForm):
    def suggested(self) -> dict[str, Any]:
        character = self.context.character
        return {name: getattr(character, name) for name in Sheet.model_fields} if character else {}


class NumbersForm(EditForm):
    def suggested(self) -> dict[str, Any]:
        character = self.context.character
        return (
            {name: getattr(character, name) for name in ("hp", "con_damage", "fatigue")} if character else {}
        )


class EditWoundForm(EditForm):
    def suggested(self) -> dict[str, Any]:
        wound = self.context.wound
        if not wound:
            return {}
        dates = {"taken_day": day_of(wound.taken_at), "due_day": wound.due_at and day_of(wound.due_at)}
        own = {name: getattr(wound, name) for name in ("name", "location", "text", "treated")}
        return dict(wound.kind) | own | dates

    def adjust(self) -> None:
        super().adjust()
        if self.context.wound and self.context.wound.due_at is None:
            self.fields["move_end"].widget = forms.HiddenInput()


class EditLastingForm(EditForm):
    def suggested(self) -> dict[str, Any]:
        scar = self.context.lasting
        names = ("name", "grade", "location", "text", "effects", "hidden")
        return (
            {name: getattr(scar, name) for name in names} | {"since_day": day_of(scar.since)} if scar else {}
        )


class SettingsForm(EditForm):
    THRESHOLD = "settings_wound_threshold"

    def suggested(self) -> dict[str, Any]:
        return {f"settings_{name}": value for name, value in self.context.state.settings}

    def adjust(self) -> None:
        """The threshold is a choice or a number, which takes two fields."""
        present = self.initial[self.THRESHOLD]
        self.offer(self.THRESHOLD, [*self.fields[self.THRESHOLD].choices, ("number", "The number below")])  # type: ignore[attr-defined]
        self.fields["number"] = forms.IntegerField(
            label="Threshold number", required=False, min_value=1, show_hidden_initial=True
        )
        if isinstance(present, int):
            self.initial.update({self.THRESHOLD: "number", "number": present})
        order = [name for name in self.fields if name != "number"]
        order.insert(order.index(self.THRESHOLD) + 1, "number")
        self.order_fields(order)
        super().adjust()

    def is_stated(self, name: str, value: Any) -> bool:
        return super().is_stated(name, value) or (name == self.THRESHOLD and "number" in self.changed_data)

    def values(self) -> dict[str, Any]:
        settings, number = super().values().get("settings", {}), self.cleaned_data["number"]
        if settings.get("wound_threshold") == "number" or (number and "number" in self.changed_data):
            settings["wound_threshold"] = number
            if not number:
                self.add_error("number", "Give the damage above which a hit wounds.")
                del settings["wound_threshold"]
        return {"settings": settings}

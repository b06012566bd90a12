"""The forms that edit a wound, a lasting effect or the settings."""

from typing import Any

from django import forms

from play.forms.base import SUBJECTS, ActionForm
from play.forms.paths import stated_values
from rules.time import day_of


def attribute_values(subject: object, *names: str) -> dict[str, Any]:
    return {name: getattr(subject, name) for name in names} if subject else {}


class EditForm(ActionForm):
    """Shows the current values, and sends only the changed ones, so that one GM does not overwrite another's edit."""

    button = "Save"
    may_be_emptied = (
        "location",
        "cause",
        "location_table",
        "dc",
        "text",
        "until_treated",
        "until_healed",
        "effects",
        "rules",
    )

    def adjust_fields(self) -> None:
        """Remembers each field's shown value, and forbids emptying it unless it is in `may_be_emptied`."""
        for name in self.paths.keys() - set(SUBJECTS):
            field = self.fields[name]
            field.show_hidden_initial = True
            had_a_value = bool(self.data.get(f"initial-{name}")) and not isinstance(field, forms.BooleanField)
            field.required = had_a_value and name not in self.may_be_emptied

    def is_stated(self, name: str, value: Any) -> bool:
        was_stated = self.original is not None and self.paths[name][0] in stated_values(self.original)
        return name in SUBJECTS or name in self.changed_data or was_stated

    def action_values(self) -> dict[str, Any]:
        """Returns the values, with None for each emptied field except `text`."""
        return {
            name: None if value == "" and name != "text" else value
            for name, value in super().action_values().items()
        }


class EditWoundForm(EditForm):
    def is_relevant(self, name: str) -> bool:
        wound = self.context.wound
        return name != "dc" or self.context.relevance.procedure_reads("dc") or bool(wound and wound.kind.dc)

    def initial_values(self) -> dict[str, Any]:
        wound = self.context.wound
        if not wound:
            return {}
        dates = {"taken_day": day_of(wound.taken_at), "due_day": wound.due_at and day_of(wound.due_at)}
        return (
            dict(wound.kind)
            | attribute_values(wound, "name", "location", "cause", "text", "rules", "treated")
            | dates
        )

    def adjust_fields(self) -> None:
        super().adjust_fields()
        if self.context.wound and self.context.wound.due_at is None:
            self.fields["move_end"].widget = forms.HiddenInput()


class EditLastingForm(EditForm):
    def initial_values(self) -> dict[str, Any]:
        lasting = self.context.lasting
        values = attribute_values(lasting, "name", "grade", "location", "cause", "text", "effects", "hidden")
        return values | {"since_day": day_of(lasting.since)} if lasting else {}


class SettingsForm(EditForm):
    THRESHOLD = "settings_wound_threshold"

    def is_relevant(self, name: str) -> bool:
        """Returns False for a setting that only procedures read, if none of those is on."""
        ruleset, setting = self.context.state.ruleset, name.removeprefix("settings_")
        is_on, is_off = (
            any(setting in each.settings for each in procedures)
            for procedures in (ruleset.procedures, ruleset.procedures_off)
        )
        return is_on or not is_off

    def initial_values(self) -> dict[str, Any]:
        return {f"settings_{name}": value for name, value in self.context.state.settings}

    def adjust_fields(self) -> None:
        """Splits the wound threshold into two fields, because it is either a choice or a number."""
        if self.THRESHOLD not in self.fields:
            super().adjust_fields()
            return
        present = self.initial[self.THRESHOLD]
        self.set_choices(self.THRESHOLD, [*self.choices_of(self.THRESHOLD), ("number", "The number below")])
        self.fields["number"] = forms.IntegerField(
            label="Threshold number", required=False, min_value=1, show_hidden_initial=True
        )
        if isinstance(present, int):
            self.initial.update({self.THRESHOLD: "number", "number": present})
        order = [name for name in self.fields if name != "number"]
        order.insert(order.index(self.THRESHOLD) + 1, "number")
        self.order_fields(order)
        super().adjust_fields()

    def is_stated(self, name: str, value: Any) -> bool:
        return super().is_stated(name, value) or (name == self.THRESHOLD and "number" in self.changed_data)

    def action_values(self) -> dict[str, Any]:
        settings, number = super().action_values().get("settings", {}), self.cleaned_data.get("number")
        if settings.get("wound_threshold") == "number" or (number and "number" in self.changed_data):
            settings["wound_threshold"] = number
            if not number:
                self.add_error("number", "Give the damage above which a hit wounds.")
                del settings["wound_threshold"]
        return {"settings": settings}

"""How long, and one remembered row of care and rest for each patient."""

from typing import Any, NamedTuple

from django import forms
from pydantic import ValidationError

from healing.care_comparison import compare_care
from healing.words import RESTS
from play.forms import adapter
from play.forms.base import ActionForm
from play.forms.care import fit_care_fields
from play.forms.fields import DayField
from rules.actions.downtime import Downtime, Plan
from rules.procedures.fitness import is_fit
from rules.state import Care, Character


class Box(NamedTuple):
    """A field of a patient's row. Django's widgets would take most of the time that a large party's form does."""

    field: forms.BoundField
    value: Any
    # What it held when the form was opened.
    was: Any


class Row(NamedTuple):
    character: Character
    boxes: list[Box]
    odds: list[str]


class DowntimeForm(ActionForm):
    layout = "play/forms/downtime.html"
    button = "Let it pass"
    omitted = ("plans", "day", "until")

    def suggested(self) -> dict[str, Any]:
        return {} if self.original else {"discharge": True}

    def adjust(self) -> None:
        original = self.original if isinstance(self.original, Downtime) else Downtime()
        self.fields["count"].label, self.fields["rest"].label = "How long", "Everyone else’s nights"
        self.fields["until"] = forms.ChoiceField(
            label="Let time pass",
            required=False,
            choices={
                "time": "For that long",
                "recovery": "Until the next recovery",
                "fit": "Until all are fit",
            },
            initial="time" if original.until == "day" else original.until,
            widget=forms.RadioSelect,
        )
        self.fields["day"] = DayField(
            self.context.dates, label="Or to a date", required=False, initial=original.day
        )
        self.plans = {
            character.id: original.plans.get(character.id)
            or Plan(**dict(character.care), rest=character.downtime_rest)
            for character in self.context.state.party
            if character.id in original.plans
            or _is_patient(character)
            or f"{character.id}-skill" in self.data
        }
        for id, plan in self.plans.items():
            for name, info in Plan.model_fields.items():
                field = self.fields[f"{id}-{name}"] = adapter.field_for(name, info, self.context)
                field.initial, field.show_hidden_initial, field.help_text = getattr(plan, name), True, ""
            fit_care_fields(self, self.context.state.characters[id], f"{id}-")

    def clean(self) -> dict[str, Any] | None:
        if self.cleaned_data.get("until") in ("recovery", "fit"):
            # The page hides these boxes then, so whatever is in them does not count.
            for name in ("count", "unit", "day"):
                self.errors.pop(name, None)
                self.cleaned_data[name] = None
        return super().clean()

    def values(self) -> dict[str, Any]:
        day = self.cleaned_data["day"]
        until = self.cleaned_data["until"] or "time"
        until = "day" if day and until == "time" else until
        return super().values() | {
            "until": until,
            "day": day,
            "plans": {id: self._plan(id) for id in self.plans},
        }

    def _plan(self, id: str) -> dict[str, Any]:
        """What the GM left alone stays as it is now, even if another GM has changed it meanwhile."""
        changed = {name for name in Plan.model_fields if f"{id}-{name}" in self.changed_data}
        plan = dict(self.plans[id]) | {name: self.cleaned_data[f"{id}-{name}"] for name in changed}
        return {name: value for name, value in plan.items() if value}

    @property
    def rows(self) -> list[Row]:
        state, rows = self.context.state, []
        for id in self.plans:
            names = (f"{id}-{name}" for name in Plan.model_fields)
            rows.append(
                Row(
                    state.characters[id],
                    [self._box(name) for name in names if name in self.fields],
                    self._odds(id),
                )
            )
        return rows

    def _odds(self, id: str) -> list[str]:
        state, plan = self.context.state, self._shown_plan(id)
        if plan is None:
            return []
        everyones = self.cleaned_data.get("rest") if self.is_bound else self.initial["rest"]
        rest = plan.rest or (None if plan.bed_rest or everyones not in RESTS else everyones)
        return compare_care(state, state.characters[id], plan, rest, self.context.dates)

    def _shown_plan(self, id: str) -> Plan | None:
        """Returns the plan that the patient's row holds, or None if it has a mistake."""
        if not self.is_bound:
            return self.plans[id]
        if any(name.startswith(f"{id}-") for name in self.errors):
            return None
        try:
            return Plan(**self._plan(id))
        except ValidationError:
            return None

    def _box(self, name: str) -> Box:
        field = self[name]
        return Box(field, field.value(), self.data.get(field.html_initial_name, field.initial))


def _is_patient(character: Character) -> bool:
    return not is_fit(character) or character.care != Care()

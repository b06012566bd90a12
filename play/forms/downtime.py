"""The one dialog for time: how long, the kind of days, and a row of care and rest for each patient."""

from dataclasses import replace
from typing import Any

from django import forms
from pydantic import ValidationError

from healing.care_comparison import compare_care
from healing.words import RESTS
from play.forms import adapter
from play.forms.base import ActionForm
from play.forms.care import adjust_care_fields, edited_plan, shown_values
from play.forms.fields import DayField
from play.forms.patient_rows import PatientRow, PlanField, lapse_of
from rules.actions.downtime import Downtime, Plan
from rules.actions.time import Advance
from rules.engine.carers import Carers
from rules.engine.fitness import is_fit
from rules.engine.morning import HARD_TRAVEL, Nights
from rules.engine.pace import slowed_by
from rules.state import Care, Character, Rest, State
from rules.time import SHORT_UNITS

UNTIL = {"time": "For that long", "recovery": "Until the next recovery", "fit": "Until all are fit"}
# Every key except "travel" is a kind of rest.
KINDS_OF_DAYS = {"full": "Rest", "sleep": "Ordinary", "travel": "Hard travel", "none": "No sleep"}


class DowntimeForm(ActionForm):
    """Gives an `Advance` if the unit is shorter than a day and no care has changed, and otherwise a `Downtime`."""

    layout = "play/forms/downtime.html"
    button = "Let it pass"
    omitted = ("plans", "day", "until", "rest", "travel")

    def initial_values(self) -> dict[str, Any]:
        return {} if self.original else {"discharge": True}

    def adjust_fields(self) -> None:
        self.before = self.original if isinstance(self.original, Downtime) else Downtime()
        self._add_time_fields(self.before)
        self.plans = {
            character.id: self.before.plans.get(character.id)
            or Plan(**dict(character.care), rest=character.downtime_rest)
            for character in self.context.state.party
            if character.id in self.before.plans
            or _is_patient(character, self.context.state)
            or any(f"initial-{character.id}-{name}" in self.data for name in Plan.model_fields)
        }
        for id, plan in self.plans.items():
            for name, value in shown_values(plan).items():
                field = adapter.field_for(name, Plan.model_fields[name], self.context)
                field.initial, field.show_hidden_initial, field.help_text = value, True, ""
                self.fields[f"{id}-{name}"] = field
            self.fields[f"{id}-rest"].label = "Their own kind of days"
            self.set_choices(
                f"{id}-rest", [("", "As usual"), *((rest, KINDS_OF_DAYS[rest]) for rest in RESTS)]
            )
            adjust_care_fields(self, self.context.state.characters[id], f"{id}-")

    def _add_time_fields(self, before: Downtime) -> None:
        self.fields["count"].label = "How long"
        self.fields["day"] = DayField(
            self.context.dates, label="Or to a date", required=False, initial=before.day
        )
        until = "time" if before.until == "day" else before.until
        self.fields["until"] = _radio_field("Let time pass", UNTIL, until)
        kind = "travel" if before.travel else before.rest
        offered = KINDS_OF_DAYS if self.context.relevance.rest_matters else ("sleep", "travel", kind)
        kinds = {name: words for name, words in KINDS_OF_DAYS.items() if name in offered}
        self.fields["rest"] = _radio_field("Kind of days", kinds, kind)

    def clean(self) -> dict[str, Any] | None:
        data = self.cleaned_data
        if data.get("until") in ("recovery", "fit"):
            # The page hides these boxes then, so whatever is in them does not count.
            for name in ("count", "unit", "day"):
                self.errors.pop(name, None)
                data[name] = None
        is_short = data.get("unit") in SHORT_UNITS and not data.get("day")
        if is_short and not self.original and not any(map(self._is_plan_edited, self.plans)):
            self.action_class = Advance
        return super().clean()

    def action_values(self) -> dict[str, Any]:
        data = self.cleaned_data
        travel = data["rest"] == "travel"
        # A program may have recorded hard travel without sleep, which a fix keeps.
        rest = (self.before.rest if self.before.travel else "sleep") if travel else data["rest"] or "sleep"
        nights = {"rest": rest, "travel": travel}
        if self.action_class is Advance:
            return nights | {"count": data["count"] or 1, "unit": data["unit"], "rest_for": self._own_rests}
        until = data["until"] or "time"
        until = "day" if data["day"] and until == "time" else until
        plans = {id: self._edited_plan_of(id) for id in self.plans}
        return super().action_values() | nights | {"until": until, "day": data["day"], "plans": plans}

    @property
    def _own_rests(self) -> dict[str, Rest]:
        """By id, the rest of each patient who does not take the party's."""
        return {id: plan.rest for id, plan in self.plans.items() if plan.rest}

    def _edited_plan_of(self, id: str) -> dict[str, Any]:
        return edited_plan(self, dict(self.plans[id]), f"{id}-")

    def _is_plan_edited(self, id: str) -> bool:
        return self.is_bound and any(f"{id}-{name}" in self.changed_data for name in Plan.model_fields)

    # For the template

    @property
    def heading(self) -> str:
        return "Pass time"

    @property
    def offers_care(self) -> bool:
        """Whether any patient's row has a field for their care."""
        return any(f"{id}-{name}" in self.fields for id in self.plans for name in Care.model_fields)

    @property
    def travel_tires(self) -> bool:
        """Whether any rule or procedure makes hard travel tiring."""
        relevance = self.context.relevance
        return relevance.hears(HARD_TRAVEL) or relevance.procedure_reads("travel")

    @property
    def slowing(self) -> list[tuple[str, str]]:
        """The name of each character who would slow the party's travel, with the reasons."""
        state = self.context.state
        nights = Nights(rest_for=self._own_rests)
        found = ((each.name, slowed_by(each, state, nights.of(each))) for each in state.active_party)
        return [(name, "; ".join(causes)) for name, causes in found if causes]

    @property
    def rows(self) -> list[PatientRow]:
        carers = Carers(self.context.state)
        return [self._patient_row(self.context.state.characters[id], carers) for id in self.plans]

    def _patient_row(self, patient: Character, carers: Carers) -> PatientRow:
        id, plan = patient.id, self._shown_plan(patient.id)
        fields = (self[f"{id}-{name}"] for name in Plan.model_fields if f"{id}-{name}" in self.fields)
        return PatientRow(
            patient,
            self.plans[id],
            [PlanField(f, f.value(), self.data.get(f.html_initial_name, f.initial)) for f in fields],
            is_open=plan is None or self._is_plan_edited(id),
            carers=self.context.carers.buttons_for(patient) if f"{id}-carer" in self.fields else [],
            odds=self._care_comparison(patient, plan) if plan else [],
            lapse=lapse_of(patient, self.context.state.now),
            is_tended=bool(plan and carers.care_given(replace(patient, care=plan)).carer),
        )

    def _care_comparison(self, patient: Character, plan: Plan) -> list[str]:
        """Returns sentences on what the care in the patient's row would be worth."""
        kind = self["rest"].value()
        rest = plan.rest or (None if plan.bed_rest or patient.benched or kind not in RESTS else kind)
        return compare_care(self.context.state, patient, plan, rest, self.context.dates)

    def _shown_plan(self, id: str) -> Plan | None:
        """Returns the plan that the patient's row holds, or None if it has a mistake."""
        if not self.is_bound:
            return self.plans[id]
        if any(name.startswith(f"{id}-") for name in self.errors):
            return None
        try:
            return Plan(**self._edited_plan_of(id))
        except ValidationError:
            return None


def _radio_field(label: str, choices: dict[str, str], initial: str) -> forms.ChoiceField:
    widget = forms.RadioSelect(adapter.CHIPS)
    return forms.ChoiceField(label=label, choices=choices, initial=initial, required=False, widget=widget)


def _is_patient(character: Character, state: State) -> bool:
    """Returns whether the character is not fit or has a care plan, and so gets a row."""
    return not is_fit(character, state) or character.care != Care()

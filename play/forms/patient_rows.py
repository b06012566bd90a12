"""A patient's row in the dialog for time: one line, which opens to their care."""

from typing import Any, NamedTuple

from django import forms

from healing.words import RESTS
from play.forms.carers import Carer
from rules.actions.downtime import Plan
from rules.engine.care import care_in_words, nights_to_lapse
from rules.state import Care, Character
from rules.words import capital, count_of, join_names, with_the


class PlanField(NamedTuple):
    """A field in a patient's row. The template renders it, because Django's widgets are slow for a large party."""

    field: forms.BoundField
    value: Any
    # What it held when the form was opened.
    was: Any


class Lapse(NamedTuple):
    """What the patient would lose without a carer, and after how many nights."""

    nights: int
    words: str


class PatientRow(NamedTuple):
    character: Character
    # The plan as it is stored.
    plan: Plan
    fields: list[PlanField]
    is_open: bool
    carers: list[Carer]
    odds: list[str]
    lapse: Lapse | None
    # True if the carer in the row would really give care.
    is_tended: bool

    @property
    def care(self) -> str:
        """The stored plan in words, or "" if the row has no fields for care."""
        has_care = self._has_field("carer") or self.plan.bed_rest
        parts = [care_in_words(self.plan) * has_care, RESTS[self.plan.rest] if self.plan.rest else ""]
        return capital(", ".join(filter(None, parts)))

    @property
    def has_both_rests(self) -> bool:
        """Whether the row has both a field for bed rest and one for the patient's own kind of days."""
        return self._has_field("bed_rest") and self._has_field("rest")

    def _has_field(self, name: str) -> bool:
        return any(each.field.name == f"{self.character.id}-{name}" for each in self.fields)


def lapse_of(patient: Character, now: int) -> Lapse | None:
    """Returns a warning of how soon the patient would lose a care check with no carer, or None if they would not."""
    checked = (wound for wound in patient.wounds if wound.kind.healing.care)
    coming = [(nights, wound.name) for wound in checked if (nights := nights_to_lapse(wound, Care(), now))]
    if not coming:
        return None
    first = min(nights for nights, _ in coming)
    names = join_names(dict.fromkeys(with_the(name) for nights, name in coming if nights == first))
    return Lapse(first, f"With no carer, care for {names} lapses for good after {count_of(first, 'night')}.")

"""What some actions' forms start with, or offer, beyond what the adapter gives them."""

from typing import Any, cast

from django import forms

from play.cards import cards_for_gm
from play.forms.base import ActionForm
from play.forms.care import fit_care_fields
from play.forms.fields import PickField, PickManyField
from play.triage import Triage
from rules.procedures.first_aid import AidKind
from rules.state import Care
from rules.words import join_names


class AdvanceForm(ActionForm):
    omitted = ("rest_for",)

    def suggested(self) -> dict[str, Any]:
        return {"count": 1, "unit": "minute"}

    def adjust(self) -> None:
        if abed := [character.name for character in self.context.state.living if character.care.bed_rest]:
            self.fields["rest"].help_text = f"On bed rest, whatever you pick here: {join_names(abed)}."
            self.fields["rest"].short = False  # type: ignore[attr-defined]


class FatigueForm(ActionForm):
    button = "Tire them"

    def suggested(self) -> dict[str, Any]:
        return {"characters": [character.id for character in self.context.state.party], "amount": 1}


class ExertForm(ActionForm):
    def adjust(self) -> None:
        field = self.fields["buys"]
        assert isinstance(field, forms.ChoiceField)
        if not self.context.state.settings.fatigue_buys_melee:
            field.choices = list(field.choices)[:1]  # type: ignore[arg-type]


class EndFightForm(ActionForm):
    def suggested(self) -> dict[str, Any]:
        state = self.context.state
        foes = [] if self.original else [c.id for c in state.roster if c.kind == "foe"]
        return {"characters": [character.id for character in state.party], "retire": foes}

    def adjust(self) -> None:
        foes = [(c.id, c.name) for c in self.context.state.roster if c.kind == "foe"]
        self.offer("retire", foes)
        if not foes:
            del self.fields["retire"]

    def is_stated(self, name: str, value: Any) -> bool:
        # Nobody ticked means nobody, and not the default of the whole party.
        return name == "characters" or bool(value)


class RetireForm(ActionForm):
    def adjust(self) -> None:
        self.fields["characters"] = PickManyField(choices=[(c.id, c.name) for c in self.context.state.roster])


class FirstAidForm(ActionForm):
    """Offers the healers by their chance, the best first."""

    def adjust(self) -> None:
        cards = cards_for_gm(self.context.state, self.context.dates)
        wound = next(
            (each for card in cards for each in card.wounds if each.wound is self.context.wound), None
        )
        chances = Triage(cards).all_chances(wound, cast(AidKind, self.action_type)) if wound else []
        healers = {
            c.healer.id: f"{c.healer.name}: {c.words}{', and lets go of another' * c.is_busy}"
            for c in chances
        }
        # The other side may help too, and comes last.
        for card in cards:
            if card.status.able:
                healers.setdefault(card.character.id, card.character.name)
        self.fields["healer"] = PickField(choices=list(healers.items()))


class CareForm(ActionForm):
    layout = "play/forms/care.html"
    button = "Save"

    def suggested(self) -> dict[str, Any]:
        return dict(self.context.character.care) if self.context.character and not self.original else {}

    def adjust(self) -> None:
        for name in Care.model_fields:
            self.fields[name].show_hidden_initial = True
        fit_care_fields(self, self.context.character)

    def values(self) -> dict[str, Any]:
        """What the GM left alone stays as it is now, even if another GM has changed it meanwhile."""
        left_alone = {name: self.initial[name] for name in Care.model_fields if name not in self.changed_data}
        return {name: value for name, value in (super().values() | left_alone).items() if value}

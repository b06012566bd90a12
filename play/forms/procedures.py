"""The forms of the actions that procedures add."""

from typing import Any, cast

from play.cards import cards_for_gm
from play.forms.base import ActionForm
from play.forms.fields import PickField
from play.triage import Triage
from rules.procedures.fatigue import Exert
from rules.procedures.first_aid import AidKind


class FatigueForm(ActionForm):
    button = "Tire them"
    starts_on_button = True

    def initial_values(self) -> dict[str, Any]:
        return {"characters": [character.id for character in self.context.state.active_party], "amount": 1}


class ExertForm(ActionForm):
    def adjust_fields(self) -> None:
        on_offer = Exert.on_offer(self.context.state)
        self.set_choices("buys", [choice for choice in self.choices_of("buys") if choice[0] in on_offer])


class FirstAidForm(ActionForm):
    """Offers the healers by their chance, the best first."""

    def adjust_fields(self) -> None:
        cards = cards_for_gm(self.context.state, self.context.dates)
        wound = next((w for card in cards for w in card.wounds if w.wound is self.context.wound), None)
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

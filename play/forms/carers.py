"""The carers whom a form offers: the party, each with their own skill, and the healers of earlier care."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from rules.engine.carers import Carers
from rules.procedures.first_aid import heal_bonus
from rules.state import Character, State

# At most this many of the party, and this many healers, have a button. The carer's box suggests them all.
MAX_BUTTONS = 5


class Carer(NamedTuple):
    name: str
    skill: int


class CarerChoices:
    """The carers to offer: all who could give care now. `remembered` has the skills of earlier carers, by name."""

    def __init__(self, state: State, remembered: Mapping[str, int]) -> None:
        carers = Carers(state)
        present = [(each.care.carer, each.care.skill) for each in state.roster if each.care.carer]
        known: dict[str, Carer] = {}
        for name, skill in (*present, *remembered.items()):
            known.setdefault(name.casefold(), Carer(name, skill))

        def as_carer(member: Character) -> Carer:
            earlier = known.get(member.name.casefold())
            return Carer(member.name, heal_bonus(member) or (earlier.skill if earlier else 0))

        able = [each for each in state.party if not carers.absence(each.name)]
        self.party = sorted(map(as_carer, able), key=lambda carer: -carer.skill)
        self.healers = [c for c in known.values() if not (carers.named(c.name) or carers.absence(c.name))]
        self.all = [*self.party, *self.healers]
        # For the page's script, as JSON: the names, in lower case, of those who would give no care.
        names = [*(each.name for each in state.roster), *state.all_retired_party.values()]
        self.absent = json.dumps([name.lower() for name in names if carers.absence(name)])

    def buttons_for(self, patient: Character | None) -> list[Carer]:
        """Returns the most skilled of the patient's companions, and the latest healers."""
        others = [each for each in self.party[: MAX_BUTTONS + 1] if not patient or each.name != patient.name]
        return [*others[:MAX_BUTTONS], *self.healers[:MAX_BUTTONS]]

    def skill_of(self, name: str) -> int:
        """Returns the skill of the carer with that name, ignoring case, or 0 if there is no such carer."""
        return next((each.skill for each in self.all if each.name.casefold() == name.casefold()), 0)

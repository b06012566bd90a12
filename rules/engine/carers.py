"""The care that a character really gets, which depends on whether their carer is able to give it."""

from collections import defaultdict
from functools import cached_property

from rules.state import Care, Character, State
from rules.status import status_of


class Carers:
    """Matches carers' names to the campaign's characters. A name that matches nobody is an outsider's.

    It remembers its answers, so call `forget` when someone's conditions have changed.
    """

    def __init__(self, state: State) -> None:
        self.state = state
        self.absences: dict[str | None, str | None] = {}

    @cached_property
    def _by_name(self) -> dict[str, list[Character]]:
        found = defaultdict(list)
        for character in self.state.roster:
            found[character.name.casefold()].append(character)
        return found

    @cached_property
    def _retired_names(self) -> set[str]:
        return {name.casefold() for name in self.state.all_retired_party.values()}

    def forget(self) -> None:
        """Clears the cached answers about which carers are absent."""
        self.absences.clear()

    def named(self, name: str | None) -> list[Character]:
        """Returns the roster's characters who have that name, ignoring case."""
        return self._by_name.get((name or "").casefold(), [])

    def absence(self, name: str | None) -> str | None:
        """Returns why that carer gives no care: "retired", or a condition. None if they give it."""
        if name not in self.absences:
            if namesakes := self.named(name):
                reasons = [self._inability(character) for character in namesakes]
                self.absences[name] = reasons[0] if all(reasons) else None
            else:
                self.absences[name] = "retired" if name and name.casefold() in self._retired_names else None
        return self.absences[name]

    def absence_in_words(self, name: str | None, patient: Character) -> str:
        """Says why an absent carer gives the patient no care, without a full stop."""
        reason = self.absence(name)
        return f"{name} {'has' if reason == 'fainted' else 'is'} {reason}, and cannot care for {patient.name}"

    def care_given(self, patient: Character) -> Care:
        """Returns the patient's plan, less the carer if they are absent."""
        plan = patient.care
        return plan.without_carer() if plan.carer and self.absence(plan.carer) else plan

    def _inability(self, character: Character) -> str | None:
        """Returns the condition that stops the character from acting, if any does."""
        conditions, unable = status_of(character, self.state).conditions, self.state.ruleset.unable
        return next((name for name in conditions if name in unable), None)


def care_given(state: State, patient: Character) -> Care:
    """Returns the care that the patient gets tonight. For many patients, one `Carers` is quicker."""
    return Carers(state).care_given(patient) if patient.care.carer else patient.care

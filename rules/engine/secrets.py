"""Tells whether a rule runs only because of something that is hidden from players."""

from dataclasses import replace
from functools import cached_property

from rules.engine.hit import Origin
from rules.engine.sources import Source
from rules.engine.values import Values
from rules.notation.amounts import Amount
from rules.notation.rule import Rule
from rules.state import State, Wound
from rules.status import status_of
from rules.visibility import without_hidden


class Secrets:
    """Finds the hidden cause of a rule. Make a new one when the character's wounds or conditions change."""

    def __init__(self, true: Values, state: State) -> None:
        self.true, self.state = true, state

    @cached_property
    def _visible_values(self) -> Values:
        # Always a copy, because `_visible_now` replaces its tracks.
        return Values.of(replace(without_hidden(self.true.character)), self.state)

    @cached_property
    def _causes(self) -> dict[str, str]:
        """By condition, the id of the open wound that brings it."""
        character = self.true.character
        ids, conditions = (
            {wound.id for wound in character.wounds},
            status_of(character, self.state).conditions,
        )
        return {name: cause for name, cause in conditions.items() if cause and cause in ids}

    def _visible_now(self) -> Values:
        """Returns the values that players see, with the present tracks and hit."""
        true, visible = self.true, self._visible_values
        visible.character.tracks = {name: true.character.visible(name) for name in true.character.tracks}
        visible.hit = true.hit
        return visible

    def hidden_part(self, amount: Amount, wound: Wound | None) -> int:
        """Returns how much of the amount is due to something hidden: its true value less the one that players see."""
        named = Amount(tuple(term for term in amount.terms if term.name))
        return max(0, self.true.amount(named, wound) - self._visible_now().amount(named, wound))

    def hidden_origin(self, source: Source, rule: Rule) -> Origin | None:
        """Returns a hidden origin if players do not see the rule's condition, or what makes its tests hold."""
        if source.condition and source.condition not in self._visible_values.conditions:
            return Origin(self._causes.get(source.condition), hidden=True)
        if tests := (*rule.tests, rule.watched) if rule.watched else rule.tests:
            true, visible = self.true, self._visible_now()
            if any(visible.holds(test, source.wound) != true.holds(test, source.wound) for test in tests):
                return Origin(hidden=True)
        return None

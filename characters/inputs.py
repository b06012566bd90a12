"""What a character's forecasts, odds and status depend on, so that they can be kept while others change."""

from rules.engine.carers import Carers
from rules.state import Character, State


def inputs_of(character: Character, state: State, carers: Carers | None = None) -> tuple[object, ...]:
    """Returns the parts of the state that affect the character, to cache by. Passing `carers` saves finding them."""
    care, helpers = character.care, []
    if care.carer:
        carers = carers or Carers(state)
        care, helpers = carers.care_given(character), carers.named(care.carer)
    # A helper may in turn be helped by anyone.
    is_helped = helpers or any(wound.first_aid for wound in character.wounds)
    others = list(state.characters.values()) if is_helped else []
    table_set = state.has_rules_for(character) and state.table_set
    return state.now, character, others, care, state.ruleset, state.settings, table_set

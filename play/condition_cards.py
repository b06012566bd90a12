"""What pages show of a condition: a chip with its stacks and time left, and what it means."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.effects import summed
from rules.engine.conditions import time_left
from rules.engine.death import current_time_of
from rules.notation.sentences import rule_in_words
from rules.ruleset import Ruleset
from rules.state import Character, State
from rules.status import Status, stacking_in, status_of
from rules.time import span_in_words
from rules.words import capital, join_names


class ConditionCard(NamedTuple):
    name: str
    is_grave: bool
    # 0 if it does not stack.
    stacks: int
    # In words, or "" if it has no end.
    time_left: str
    explanation: tuple[str, ...]


def condition_cards(character: Character, status: Status, state: State) -> list[ConditionCard]:
    """Returns a card for each of the character's conditions, the worst first."""
    return [
        ConditionCard(
            name,
            _is_grave(state.ruleset, name),
            status.stacks.get(name, 0),
            _time_left(character, name, state),
            (*_meaning_in_words(state.ruleset, name), *_source_in_words(character, name, status, state)),
        )
        for name in status.conditions
    ]


def _is_grave(ruleset: Ruleset, name: str) -> bool:
    """Returns whether the condition is `dying`, or leaves a character unable to act."""
    brought = (effect.condition for effect in ruleset.condition(name).effects)
    return name == "dying" or not ruleset.unable.isdisjoint([name, *brought])


def _time_left(character: Character, name: str, state: State) -> str:
    """Returns how long an added condition has left, or "" if it has no end or another cause would keep it."""
    left = time_left(character, name, current_time_of(character, state.now))
    if not left:
        return ""
    others = tuple(applied for applied in character.marks if applied.name != name)
    return (
        "" if name in status_of(replace(character, marks=others), state).conditions else span_in_words(left)
    )


@lru_cache(maxsize=1_024)
def _meaning_in_words(ruleset: Ruleset, name: str) -> tuple[str, ...]:
    """Returns what the ruleset says of the condition: its text, its effects and its rules, as sentences."""
    condition = ruleset.condition(name)
    effects = [
        f"{effect}{' for each stack' * (condition.stacks and effect.kind == 'modifier')}".rstrip(".")
        for effect in summed(condition.effects)
    ]
    sentences = (
        condition.text,
        "Cannot act." * (condition.unable and not condition.text),
        f"Brings: {'; '.join(effects)}." if effects else "",
        *(rule_in_words(rule, stacking_in(ruleset)) for rule in condition.rules),
    )
    return tuple(filter(None, sentences))


def _source_in_words(character: Character, name: str, status: Status, state: State) -> Iterator[str]:
    """Yields sentences on what brings the condition, and on whether it ends with the fight."""
    if causes := dict.fromkeys(source.name for source in status.sources if source.effect.condition == name):
        yield f"From {join_names(map(capital, causes))}."
    elif marks := [applied for applied in character.marks if applied.name == name]:
        if all(applied.passing for applied in marks):
            yield "Ends with the fight, or on the next morning."
        elif not _meaning_in_words(state.ruleset, name):
            yield "A reminder: it changes no numbers."

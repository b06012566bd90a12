"""Finds what is allowed in a rule but is probably not meant, such as a misspelt name."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache

from rules.actions.events import AUTOMATIC, OF_HEALING
from rules.notation.amounts import ONE
from rules.notation.rule import Rule
from rules.notation.steps import Add, Remove, Step
from rules.ruleset import Condition, Ruleset
from rules.tables.table import Row

# How alike two names are, from 0 to 1, for one to be taken as a slip for the other.
ALIKE = 0.85


def doubts_about(rule: Rule, ruleset: Ruleset, beside: Iterable[Step] = ()) -> Iterator[str]:
    """Yields a warning for each likely slip in the rule. `beside` has steps of related rules outside the ruleset."""
    events = {*ruleset.events, *AUTOMATIC, *OF_HEALING}
    if rule.event not in events and (guess := _did_you_mean(rule.event, events)):
        yield f"The ruleset has no event “{rule.event}”.{guess}"
    known, added = {*ruleset.meanings, *ruleset.conditions}, _conditions_added_by((*rule.all_steps, *beside))
    for name in sorted((rule.labels | rule.numbers) - known - ruleset.lacks(rule)):
        guess = _did_you_mean(name, known)
        if name not in added and name not in _conditions_given_by(ruleset):
            yield f"“{name}” is not a tag, a track or a stat, and no rule adds it as a condition.{guess}"
        elif guess:
            yield f"The ruleset has no condition “{name}”.{guess}"
    for step in rule.all_steps:
        if isinstance(step, Add | Remove) and step.condition not in ruleset.conditions:
            name, _, last = step.condition.rpartition(" ")
            if name and last[0].isdigit():
                yield f"“{step.condition}” is read as one name. Stacks go before it: {last} {name}"
        if (
            isinstance(step, Add | Remove)
            and step.stacks not in (None, ONE)
            and not ruleset.condition(step.condition).stacks
        ):
            yield f"“{step.condition}” does not stack in this ruleset, so its stacks are not counted."


def _did_you_mean(name: str, known: Collection[str]) -> str:
    """Returns a sentence that suggests the closest known name, or "" if none is close."""
    return "".join(f" Did you mean “{each}”?" for each in get_close_matches(name, known, 1, ALIKE))


def _conditions_added_by(steps: Iterable[Step]) -> set[str]:
    return {step.condition for step in steps if isinstance(step, Add)}


@lru_cache(maxsize=16)
def _conditions_given_by(ruleset: Ruleset) -> set[str]:
    """Returns the conditions that the ruleset's rules and effects can give a character."""
    rows = ruleset.rows
    holders: list[Row | Condition] = [*rows, *ruleset.conditions.values()]
    added = _conditions_added_by(
        step for each in (ruleset.rules, *(h.rules for h in holders)) for step in each.steps
    )
    brought = {effect.condition for holder in holders for effect in holder.effects}
    return added.union(brought, *(track.conditions for track in ruleset.tracks.values()))

"""The rules that time alone will run for a character, as things stand."""

from typing import NamedTuple

from rules.engine.morning import night_events
from rules.engine.sources import Source, runnable_rules, source_of
from rules.engine.values import Values
from rules.notation.amounts import Presence
from rules.notation.rule import Rule
from rules.notation.rule_list import KeyedRule
from rules.notation.steps import Become, HalveTime, Heal, MoveEnd, Trigger
from rules.ruleset import Ruleset
from rules.state import Care, Character, Progress, Rest, State, Wound

TREATED = frozenset({Presence("treated"), Presence("untreated", negated=True)})
UNTREATED = frozenset({Presence("untreated"), Presence("treated", negated=True)})
# The steps that end a wound, or move its end.
ENDING_STEPS = (Heal, Become, HalveTime, MoveEnd)


class ComingRule(NamedTuple):
    """A rule that time alone will run, with its source and its progress."""

    rule: Rule
    # The wound or the condition whose rule it is. It is the ruleset's if there is neither.
    wound: Wound | None
    condition: str
    # Its `due_at` is None for a rule that waits for one of the night's events.
    progress: Progress


def sources_of(character: Character, state: State) -> list[Source]:
    """Returns the sources of the character's running rules: the ruleset, their conditions and their wounds."""
    ruleset = state.ruleset
    if character.minor or not character.in_play:
        return []
    found = [
        Source(ruleset.condition(name).rules if name else ruleset.rules, progress, name)
        for name, progress in character.progress.items()
    ]
    return found + [source_of(w, ruleset) for w in character.wounds if w.rules]


def rules_left(wound: Wound, ruleset: Ruleset) -> list[KeyedRule]:
    """Returns the wound's timed and event rules that could still run before the wound ends."""
    found = [
        (KeyedRule(key, rule), wound.progress.get(key, Progress()))
        for key, rule in (runnable_rules(wound, ruleset).keyed if wound.rules else ())
        if (rule.span or rule.event) and (not wound.treated or UNTREATED.isdisjoint(rule.tests))
    ]
    steps = (step for each, _ in found for step in each.rule.all_steps)
    may_be_later = wound.kind.healing.stalls or any(
        isinstance(step, MoveEnd) and step.verb == "lengthen" for step in steps
    )
    end = None if may_be_later else wound.due_at
    return [each for each, at in found if not (at.done or (end and at.due_at and at.due_at > end))]


def rules_that_end(wound: Wound, ruleset: Ruleset) -> list[Rule]:
    """Returns the rules that could still heal the wound, make it another or move its end."""
    left = (rule for _, rule in rules_left(wound, ruleset))
    return [rule for rule in left if any(isinstance(step, ENDING_STEPS) for step in rule.all_steps)]


def coming_rules(character: Character, state: State, rest: Rest, care: Care) -> list[ComingRule]:
    """Returns the rules whose spans are running, and those that a night with this rest and care would set off."""
    sources = sources_of(character, state)
    if not sources:
        return []
    found = [
        ComingRule(rule, source.wound, source.condition, progress)
        for source in sources
        for key, rule in source.rules.timed
        if (progress := source.progress.get(key)) and progress.due_at is not None
    ]
    values, events = Values.of(character, state), list(night_events(care, rest))
    # The list grows as it is read, with the events that these rules trigger.
    for event in events:
        for source in sources:
            for key, rule in source.rules.by_event.get(event, ()):
                if values.all_hold(rule.tests, source.wound):
                    found.append(
                        ComingRule(rule, source.wound, source.condition, source.progress.get(key, Progress()))
                    )
                    triggered = dict.fromkeys(
                        step.event for step in rule.all_steps if isinstance(step, Trigger)
                    )
                    events += [name for name in triggered if name not in events]
    return found

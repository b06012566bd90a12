"""How a table's row ends, in a few words and with no character at hand."""

from collections.abc import Iterator

from rules.notation import steps
from rules.notation.rule import Rule
from rules.notation.sentences import EVENTS
from rules.prognosis.phrases import check_called, occasion, outcomes_of, provided, what_happens
from rules.tables.table import Row, WoundKind
from rules.words import join_names

AT_ONCE = {"death": "kills at once", "death_save": "a save against death"}
BY_EVENT: dict[steps.Step, str] = {steps.Heal(): "cured", steps.Treat(): "treated"}


def row_ending(row: Row) -> str:
    """Returns words such as "2 weeks; kills in 1d6 hours unless treated; cured by surgery", or "no wound"."""
    deaths = [AT_ONCE[effect.kind] for effect in row.at_once if effect.kind in AT_ONCE]
    # Events that do the same are named together.
    events: dict[str, list[str]] = {}
    for rule in filter(bears_on_the_end, row.rules):
        verb = None if rule.tests else _done_by_event(rule)
        events.setdefault(verb or rule_phrase(rule), []).extend([rule.event] * bool(verb))
    by_rule = [f"{words} by {join_names(names, 'or')}" if names else words for words, names in events.items()]
    # "Treated by treatment" adds nothing to "unless treated".
    by_rule = [words for words in by_rule if words != "treated by treatment"]
    by_itself = (
        _ending_without_rules(row.wound, any(rule.ends_wound for rule in row.rules)) if row.wound else ()
    )
    return "; ".join([*deaths, *by_itself, *by_rule]) or "no wound"


def _ending_without_rules(kind: WoundKind, is_ended_by_rule: bool) -> Iterator[str]:
    """Yields how the wound ends without its rules."""
    healing = kind.healing
    if kind.survived:
        yield f"becomes {kind.survived} if survived"
    elif healing.by == "unsure":
        yield "no end chosen yet"
    elif healing.by != "never":
        yield "heals " * (healing.by == "gm") + str(healing) + ", with a carer" * healing.stalls
    elif not is_ended_by_rule:
        yield "never heals"


def bears_on_the_end(rule: Rule) -> bool:
    """Returns whether the rule acts on its wound or kills, and so belongs in `row_ending`."""
    return any(isinstance(step, steps.WoundStep | steps.Die) for step in rule.all_steps)


def rule_phrase(rule: Rule) -> str:
    """Returns words such as "cured by surgery" or "kills in 1d6 hours unless treated"."""
    when, unless = occasion(rule), provided(rule.tests)
    if rule.check:
        return f"{check_called(rule.check, when)}{unless} ({', '.join(outcomes_of(rule.check))})"
    if verb := _done_by_event(rule):
        return f"{verb} by {rule.event}{unless}"
    return what_happens(rule, when) + unless


def _done_by_event(rule: Rule) -> str | None:
    """Returns "cured" or "treated" if that is all that the rule does, on an event that the GM calls for."""
    is_called_for = rule.event and rule.event not in EVENTS and rule.times == 1
    return BY_EVENT.get(rule.steps[0]) if is_called_for and len(rule.steps) == 1 else None

"""Short phrases for what a wound's rules do, such as "kills in 1d6 hours unless treated"."""

from collections.abc import Iterable

from rules.condition_words import as_adjective
from rules.engine.coming import TREATED, UNTREATED
from rules.notation import steps
from rules.notation.amounts import ONE, Presence, Test
from rules.notation.names import BUILT_IN, CHOSEN_TABLE
from rules.notation.rule import Rule
from rules.notation.sentences import EVENTS, clause_for, when_in_words
from rules.notation.steps import RuleCheck, Step
from rules.state import Progress, Wound
from rules.words import check_name, join_names

# The events that just happen, as the subject of a sentence.
EACH = {
    "hit": "each hit",
    "fight ends": "the end of a fight",
    "night": "each night",
    "sleep": "each night of sleep",
    "hard travel": "each day of hard travel",
    "no sleep": "each night without sleep",
    "full rest": "each day of full rest",
    "care": "each night with a carer",
}


def effects_of(some: Iterable[Step], plural: bool = False) -> str:
    """Returns what the steps do, as in "treats it and halves the time left". `say` is for the GM, and is left out."""
    parts = [_verb_and_object(step) for step in some if not isinstance(step, steps.Say)]
    return join_names([f"{verb}{'' if plural else 's'} {rest}".strip() for verb, rest in parts] or [""])


def _verb_and_object(step: Step) -> tuple[str, str]:
    match step:
        case steps.Become(row):
            return "make", f"it {row}"
        case steps.MoveEnd(verb, span):
            return verb, f"it by {span}"
        case steps.ChangeTrack(verb, track, amount):
            return verb, f"{track} {'to' if verb == 'set' else 'by'} {amount}"
        case steps.Add(name, stacks, span):
            return "add", f"{stacks} " * (stacks != ONE) + name + f" for {span}" * bool(span)
        case steps.Remove(name, stacks):
            return "remove", f"{stacks} " * bool(stacks) + name
        case steps.RollOn(table) | steps.LookUp(table):
            return "bring", f"a result from {table or CHOSEN_TABLE}"
        case steps.Trigger(event):
            return "count", f"as {event}"
    return FIXED_WORDS[type(step)]


FIXED_WORDS: dict[type[Step], tuple[str, str]] = {
    steps.Heal: ("heal", "it"),
    steps.Treat: ("treat", "it"),
    steps.HalveTime: ("halve", "the time left"),
    steps.Die: ("kill", ""),
}


def what_happens(rule: Rule, when: str) -> str:
    """Returns what a rule does and `when`, as in "becomes Fever in 2 days" or "first aid treats it"."""
    if rule.event and rule.times == 1 and when == occasion(rule):
        return f"{EACH.get(rule.event, rule.event)} {effects_of(rule.steps)}"
    match rule.steps:
        case [steps.Become(row)]:
            return f"becomes {row} {when}"
        case [steps.Heal()]:
            return f"heals {when}"
    return f"{effects_of(rule.steps)} {when}"


def check_called(check: RuleCheck, when: str) -> str:
    """Returns a check's name with `when`, as in "Endurance check tomorrow", unless `when` only repeats the name."""
    name = check_name(check.label)
    return name if when == f"with {check.label.lower()}" else f"{name} {when}"


def outcomes_of(check: RuleCheck, progress: Progress | None = None) -> list[str]:
    """Returns a phrase for each outcome, as in "1 more pass heals it". With no progress, it is "2 passes heal it"."""
    found = []
    so_far = progress or Progress()
    for one, several, outcome, count in (
        ("pass", "passes", check.passed, so_far.passes),
        ("fail", "fails", check.failed, so_far.fails),
    ):
        left = outcome.times - count
        number = "a" if outcome.times == 1 else f"{left} more" if progress else str(left)
        if effects := effects_of(outcome.steps, plural=left > 1):
            found.append(f"{number} {several if left > 1 else one} {effects}")
    return found


def provided(tests: Iterable[Test], wound: Wound | None = None) -> str:
    """Returns a rule's tests as the end of a phrase, such as " unless treated" or " if stress is above 3".

    It leaves out that the `wound` must be treated, once it is.
    """
    unless, needed = [], []
    for test in tests:
        if test in TREATED and wound and wound.treated:
            continue
        if test in UNTREATED:
            unless.append("treated")
        elif isinstance(test, Presence) and test.negated and test.name not in BUILT_IN:
            unless.append(as_adjective(test.name) or clause_for(Presence(test.name)))
        else:
            needed.append(clause_for(test))
    parts = [f" if {join_names(needed)}"] if needed else []
    return ",".join(parts + ([f" unless {join_names(unless, 'or')}"] if unless else []))


def occasion(rule: Rule, so_far: int = 0) -> str:
    """Returns when the rule runs: "in 1d6 hours", "with surgery" or "after 10 days of full rest (3 so far)"."""
    if rule.times > 1:
        return when_in_words(rule) + f" ({so_far} so far)" * bool(so_far)
    if rule.event:
        return EVENTS.get(rule.event, f"with {rule.event}")
    return f"in {rule.span}" if rule.when == "after" else when_in_words(rule)

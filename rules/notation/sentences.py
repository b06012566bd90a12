"""Rules as plain sentences, for someone who does not know the notation."""

from collections.abc import Container, Iterable, Mapping

from rules.condition_words import as_adjective, condition_after
from rules.notation import steps
from rules.notation.amounts import ONE, Amount, Presence, Test
from rules.notation.names import CHOSEN_TABLE, LOST, MAX
from rules.notation.rule import Rule
from rules.notation.steps import CheckOutcome, RuleCheck, Step
from rules.words import amount_of, capital, check_name, is_plural, join_names, with_article

COMPARISONS = {"=": "", "!=": "not ", "<": "below ", "<=": "at most ", ">": "above ", ">=": "at least "}
# What a bare name says, and what `not` before it says. Any other name is the ruleset's.
PRESENCES = {
    "treated": ("it is treated", "it is untreated"),
    "untreated": ("it is untreated", "it is treated"),
    "foe": ("they are a foe", "they are not a foe"),
    "open wounds": ("they have an open wound", "they have no open wound"),
    "damage": ("the hit does damage", "the hit does no damage"),
    "overkill": ("there is overkill", "there is no overkill"),
}
EVENTS = {
    "hit": "on a hit",
    "fight ends": "when the fight ends",
    "night": "each night",
    "sleep": "after a night’s sleep",
    "hard travel": "after a day of hard travel",
    "no sleep": "after a night without sleep",
    "full rest": "after a full day of rest",
    "care": "after a night with a carer",
}

# What is counted by "on EVENT, N times".
COUNTED = {
    "hit": "hits",
    "fight ends": "fights",
    "night": "nights",
    "sleep": "nights of sleep",
    "hard travel": "days of hard travel",
    "no sleep": "nights without sleep",
    "full rest": "days of full rest",
    "care": "nights with a carer",
}


def rule_in_words(rule: Rule, stacking: Container[str] = ()) -> str:
    """Returns a sentence such as "After 1d6 hours, if it is untreated, they die.".

    A condition that is among `stacking` is gained by the stack.
    """
    words = capital(when_in_words(rule)) + outcome_in_words(rule, stacking)
    return words if words.endswith("”") else f"{words}."


def when_in_words(rule: Rule) -> str:
    """Returns words such as "every day", "on surgery" or "after 10 days of full rest"."""
    if rule.span:
        return (
            f"{rule.when} {rule.span.unit if rule.when == 'every' and rule.span.amount == ONE else rule.span}"
        )
    if rule.times > 1 and rule.event in COUNTED:
        return f"after {'' if rule.ends_wound else 'every '}{rule.times} {COUNTED[rule.event]}"
    if rule.times > 1:
        return f"after {rule.event} {'twice' if rule.times == 2 else f'{rule.times} times'}"
    if rule.event:
        return EVENTS.get(rule.event, f"on {rule.event}")
    return f"when {clause_for(rule.watched)}" if rule.watched else rule.when


def outcome_in_words(rule: Rule, stacking: Container[str] = ()) -> str:
    """Returns the rest of a rule's sentence after `when_in_words`, such as ", if it is untreated, they die"."""
    # "If it is untreated, it is treated" says nothing.
    obvious = Presence("untreated") if rule.steps == (steps.Treat(),) else None
    clauses = [clause_for(test, on_hit=rule.event == "hit") for test in rule.tests if test != obvious]
    tests = f", if {join_names(clauses)}" if clauses else ""
    words = _check_in_words(rule.check, stacking) if rule.check else steps_in_words(rule.steps, stacking)
    return f"{tests}, {words}"


def clause_for(test: Test, on_hit: bool = False) -> str:
    """Returns a test as a clause, such as "they are prone". With `on_hit` it is "prone", which may be the hit's tag."""
    if isinstance(test, Presence):
        if test.name in PRESENCES:
            return PRESENCES[test.name][test.negated]
        if adjective := as_adjective(test.name):
            return "they are " * (not on_hit) + "not " * test.negated + adjective
        return f"{test.name} {'does not apply' if test.negated else 'applies'}"
    verb = "are" if len(test.left.terms) == 1 and is_plural(str(test.left)) else "is"
    return f"{test.left} {verb} {COMPARISONS[test.operator]}{test.right}"


def reason_for(test: Test, labels: Mapping[str, str]) -> str:
    """Returns a test as a clause such as "their stress is above 3". `labels` has each track's label, by its name."""
    if isinstance(test, Presence):
        return clause_for(test)
    plain = {"overkill": "the damage left over", "damage": "the damage"}
    for name, label in labels.items():
        plain |= {
            name: f"their {label}",
            MAX + name: f"their maximum {label}",
            LOST + name: f"the {label} lost",
        }
    left, right = (plain.get(str(side), str(side)) for side in (test.left, test.right))
    is_several = len(test.left.terms) == 1 and is_plural(left.removesuffix(" lost"))
    return f"{left} {'are' if is_several else 'is'} {COMPARISONS[test.operator]}{right}"


def steps_in_words(some: Iterable[Step], stacking: Container[str] = ()) -> str:
    clauses = [_step_in_words(step, stacking) for step in some]
    if all(clause.startswith("they ") for clause in clauses):
        return "they " + join_names(clause.removeprefix("they ") for clause in clauses)
    return join_names(clauses)


def _check_in_words(check: RuleCheck, stacking: Container[str]) -> str:
    test = f" ({check.test})" if check.test else ""
    outcomes = (("pass", "passes", check.passed), ("fail", "fails", check.failed))
    parts = [_check_outcome_in_words(*each, stacking) for each in outcomes if each[2].steps]
    return f"they roll {with_article(check_name(check.label))}{test}: {'; '.join(parts)}"


def _check_outcome_in_words(one: str, several: str, outcome: CheckOutcome, stacking: Container[str]) -> str:
    when = f"on a {one}" if outcome.times == 1 else f"after {outcome.times} {several}"
    return f"{when}, {steps_in_words(outcome.steps, stacking)}"


def _step_in_words(step: Step, stacking: Container[str]) -> str:
    match step:
        case steps.Become(row):
            return f"it becomes {row}"
        case steps.MoveEnd(verb, span):
            return f"it heals {span} {'sooner' if verb == 'shorten' else 'later'}"
        case steps.ChangeTrack("set", track, amount):
            return f"they have their {track} set to {amount}"
        case steps.ChangeTrack(verb, track, amount):
            return f"they {'lose' if verb == 'lower' else 'gain'} {_quantity_in_words(amount, track)}"
        case steps.Add(condition, stacks, span):
            words = condition_after(condition, "they are", "they gain")
            if stacks != ONE or condition in stacking:
                words = f"they gain {_quantity_in_words(stacks, f'stacks of {condition}')}"
            return f"{words} for {span}" if span else words
        case steps.Remove(condition, None):
            return condition_after(condition, "they are no longer", "they lose")
        case steps.Remove(condition, Amount() as stacks):
            return f"they lose {_quantity_in_words(stacks, f'stacks of {condition}')}"
        case steps.RollOn(table, plus):
            return f"they roll on {table or CHOSEN_TABLE}" + f", plus {plus}" * bool(plus)
        case steps.LookUp(table, amount):
            return f"they look up {amount} on {table or CHOSEN_TABLE}"
        case steps.Trigger(event):
            return f"it counts as {event}"
        case steps.Say(words):
            return f"the GM is reminded: “{words}”"
    return FIXED_WORDS[type(step)]


def _quantity_in_words(amount: Amount, label: str) -> str:
    """Returns words such as "1 failure", "1d6 stress" or "stress equal to damage / 2"."""
    if amount.names:
        return f"{label} equal to {amount}"
    return amount_of(1, label) if amount == ONE else f"{amount} {label}"


FIXED_WORDS: dict[type[Step], str] = {
    steps.Heal: "it heals",
    steps.Treat: "it is treated",
    steps.HalveTime: "its time left is halved",
    steps.Die: "they die",
}

"""Writes a rule as the values of the builder's controls."""

from rules.notation import steps
from rules.notation.amounts import ONE, Comparison, Span, Test
from rules.notation.names import CHOSEN_TABLE
from rules.notation.rule import Rule
from rules.notation.steps import RuleCheck, Step
from tables.rule_builder.choices import Choices
from tables.rule_builder.form import FOE_TESTS, WOUND_TESTS

Values = dict[str, str]


def values_of(rule: Rule, choices: Choices) -> Values:
    """Returns the values from which `RuleForm` makes that rule."""
    values: Values = {"when": rule.when, "event": rule.event, "times": _times_text(rule.times)}
    if rule.span:
        values |= _span_values("span", rule.span)
    if rule.watched:
        values |= _test_values("watched", rule.watched, choices)
    for number, test in enumerate(rule.tests):
        values |= _test_values(f"if{number}", test, choices)
    return values | (_check_values(rule.check) if rule.check else _numbered_step_values("then", rule.steps))


def _times_text(times: int) -> str:
    return str(times) if times > 1 else ""


def _span_values(name: str, span: Span) -> Values:
    return {name: str(span.amount), f"{name}_unit": span.unit}


def _test_values(name: str, test: Test, choices: Choices) -> Values:
    if isinstance(test, Comparison):
        sides = {
            f"{name}_left": str(test.left),
            f"{name}_is": test.operator,
            f"{name}_right": str(test.right),
        }
        return {name: "compare"} | sides
    if str(test) in WOUND_TESTS | FOE_TESTS:
        return {name: str(test)}
    if test.name in choices.tags:
        return {name: "not tag" if test.negated else "tag", f"{name}_tag": test.name}
    return {name: "has not" if test.negated else "has", f"{name}_condition": test.name}


def _check_values(check: RuleCheck) -> Values:
    values = {"then0": "check", "check": check.label}
    if test := check.test:
        values |= {"dice": str(test.left), "dice_is": test.operator, "target": str(test.right)}
    for name, outcome in (("pass", check.passed), ("fail", check.failed)):
        values |= {f"{name}_times": _times_text(outcome.times)} | _numbered_step_values(name, outcome.steps)
    return values


def _numbered_step_values(name: str, some: tuple[Step, ...]) -> Values:
    """Returns the values of the steps' controls, which are named `name` and a number, as in "then0"."""
    return {
        f"{name}{number}{suffix}": value
        for number, step in enumerate(some)
        for suffix, value in _step_values(step).items()
    }


def _step_values(step: Step) -> Values:
    """Returns the values of a step's controls, keyed by the suffix of each control's name, such as "_track"."""
    match step:
        case steps.Become(row):
            return {"": "become", "_row": row}
        case steps.MoveEnd(verb, span):
            return {"": str(verb)} | _span_values("_span", span)
        case steps.ChangeTrack(change, track, amount):
            return {"": change, "_track": track, "_amount": str(amount)}
        case steps.Add(condition, stacks, span):
            values = {"": "add", "_condition": condition, "_stacks": "" if stacks == ONE else str(stacks)}
            return values | (_span_values("_for", span) if span else {})
        case steps.Remove(condition, stacks):
            return {"": "remove", "_condition": condition, "_stacks": str(stacks or "")}
        case steps.RollOn(table, plus):
            return {"": "roll", "_table": table or CHOSEN_TABLE, "_plus": str(plus or "")}
        case steps.LookUp(table, amount):
            return {"": "look up", "_table": table or CHOSEN_TABLE, "_amount": str(amount)}
        case steps.Trigger(event):
            return {"": "trigger", "_event": event}
        case steps.Say(words):
            return {"": "say", "_words": words}
    return {"": str(step)}

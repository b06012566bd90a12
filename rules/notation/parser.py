"""Reads one rule from its notation, or raises `BadRule`."""

from dataclasses import replace
from functools import lru_cache

from rules.notation import steps
from rules.notation.amount_parser import AmountParser
from rules.notation.amounts import ONE, Amount, Span, Test
from rules.notation.names import CHOSEN_TABLE, OF_THE_WOUND
from rules.notation.rule import Holder, Rule, When
from rules.notation.steps import CheckOutcome, RuleCheck, Step
from rules.notation.tokens import BadRule
from rules.values import CONTROL
from rules.words import join_names

MAX_RULE = 1_000
# The ways in which each holder's rules can start, with an example of each.
STARTS: dict[Holder, dict[When, str]] = {
    "row": {
        "at once": "at once",
        "after": "after 2 days",
        "every": "every round",
        "on": "on surgery",
        "when it heals": "when it heals",
    },
    "condition": {"after": "after 1 hour", "every": "every round", "on": "on long rest"},
    "ruleset": {"on": "on hit", "when": "when hp = 0"},
}
PLAIN_WOUND_STEPS = {str(step): step for step in (steps.Heal(), steps.Treat(), steps.HalveTime())}
A_STEP = (
    "Give a step: heal, treat, become, halve the time left, shorten, lengthen, lower, raise, set, add, "
    "remove, roll, look up, trigger, die or say. For example: lower hp by 1d4"
)
QUOTE_IT = 'A name with punctuation, or with a word such as “and” or “on”, goes in quotes: "Cut-throat".'
NO_OR = "Write one rule for each side of “or”, as in “if critical” and “if not critical and hp = 0”."
A_CHECK = "check Endurance; pass: heal; fail: die"
MORE_OUTCOMES = "For more outcomes, such as a critical failure, roll on a table with a row for each."


@lru_cache(maxsize=4_096)
def read_rule(text: str, holder: Holder, line: int = 1) -> Rule:
    """Returns the rule that the text states. `line` is its number, for an error's message."""
    text = " ".join(text.split())
    if control := CONTROL.search(text):
        raise BadRule(CONTROL.sub("?", text), line, control.start() + 1, "Leave out the control character.")
    rule = RuleParser(text, line, holder).whole_rule() if len(text) <= MAX_RULE else None
    # A rule is stored as it is printed, which can be longer than what was typed.
    if rule is None or len(rule.text) > MAX_RULE:
        raise BadRule(text, line, 1, f"A rule has at most {MAX_RULE:,} characters. Split it into several.")
    return rule


def read_span(text: str) -> Span:
    """Returns the span that the whole text states, such as "10 minutes"."""
    parser = AmountParser(" ".join(text.split())[:MAX_RULE], 1)
    span = parser.span()
    if parser.next.kind != "end":
        parser.fail("Give one time, such as 10 minutes.")
    return span


class RuleParser(AmountParser):
    def __init__(self, rule: str, line: int, holder: Holder) -> None:
        super().__init__(rule, line)
        self.holder = holder

    def whole_rule(self) -> Rule:
        """Reads the rule, and fails if any text is left after it."""
        rule = self._with_times_and_tests(replace(self._read_start(), line=self.line))
        self.expect(":", f"Put a colon before what happens, as in: on long rest: heal. {QUOTE_IT}")
        rule = (
            replace(rule, check=self._read_check())
            if self.take("check")
            else replace(rule, steps=self._read_steps())
        )
        if self.next.kind != "end":
            self.fail(f"Join steps with commas, as in: treat, halve the time left. {QUOTE_IT}")
        return rule

    def name(self, advice: str, in_span: bool = False) -> str:
        """Reads a name, and refuses "treated" and "untreated" outside a table's row."""
        first, name = self.next, super().name(advice, in_span)
        if name in OF_THE_WOUND and self.holder != "row":
            self.fail(
                f"Only a table’s row has a wound of its own, so only there can a rule say “{name}”.", first
            )
        return name

    def _read_start(self) -> Rule:
        """Reads the opening words, such as "after 2 days", and returns a rule that so far says only when it fires."""
        first, starts = self.next, STARTS[self.holder]
        kinds: tuple[When, ...] = ("at once", "when it heals", "after", "every", "on", "when")
        when = next((kind for kind in kinds if self.take(kind)), None)
        if when is None or when not in starts:
            examples = join_names((f"“{start}”" for start in starts.values()), "or")
            self.fail(f"A {self.holder}’s rule starts like {examples}.", first)
        if when in ("after", "every"):
            return Rule(when, span=self.span())
        if when == "on":
            return Rule(when, event=self.name("Name the event, as in: on long rest"))
        return Rule(when, watched=self.test() if when == "when" else None)

    def test(self) -> Test:
        """Reads a test, and refuses an "or" outside quotation marks, which would be read as part of one name."""
        start = self.index
        test = super().test()
        for token in self.tokens[start : self.index + 1]:
            if token.key == "or":
                self.fail(f"{NO_OR} {QUOTE_IT}", token)
        return test

    def _with_times_and_tests(self, rule: Rule) -> Rule:
        """Reads any "N times" and "if", in either order, and returns the rule with them."""
        while self.take(",") or self.next.key == "if":
            if not rule.tests and self.take("if"):
                rule = replace(rule, tests=self._read_tests())
            elif rule.when == "on" and rule.times == 1 and self.next.kind == "number":
                rule = replace(rule, times=self._read_times())
            else:
                self.fail("Join tests with “and” after one “if”, as in: on hit, if critical and not foe: die")
        if rule.watched and self.next.key == "and":
            self.fail("“when” takes one test. Put the others after “if”: when hp = 0, if foe: die")
        return rule

    def _read_tests(self) -> tuple[Test, ...]:
        tests = [self.test()]
        while self.take("and"):
            tests.append(self.test())
        return tuple(tests)

    def _read_times(self) -> int:
        advice = "Write the count like “3 times”."
        times = self.number(1, advice)
        if not self.take("time"):
            self.expect("times", advice)
        return times

    def _read_check(self) -> RuleCheck:
        check = RuleCheck(self._read_check_label())
        if self.take("("):
            first, test = self.next, self.comparison(self.amount())
            if not test.left.dice or test.right.dice:
                self.fail("A check’s dice stand on the left, as in: check Grit (2d6 + body >= 8)", first)
            self.expect(")", "Close the bracket, as in: check Grit (2d6 + body >= 8)")
            check = replace(check, test=test)
        while self.take(";"):
            if not check.passed.steps and (self.take("pass") or self.take("success")):
                check = replace(check, passed=self._read_check_outcome())
            elif not check.failed.steps and (self.take("fail") or self.take("failure")):
                check = replace(check, failed=self._read_check_outcome())
            else:
                self.fail(f"A check has one “pass” and one “fail” at most, as in: {A_CHECK}. {MORE_OUTCOMES}")
        if not (check.passed.steps or check.failed.steps):
            self.fail(f"Say what a pass or a fail does, after a semicolon: {A_CHECK}")
        return check

    def _read_check_label(self) -> str:
        first, words = self.next, []
        while self.next.kind not in ("sign", "end"):
            words.append(self.pop().text)
        if self.next.kind == "sign" and self.next.key not in "(;":
            self.fail(f"A semicolon follows the check’s name, as in: {A_CHECK}. {QUOTE_IT}")
        return self.checked_name(" ".join(words), first, f"Name the check, as in: {A_CHECK}")

    def _read_check_outcome(self) -> CheckOutcome:
        times = self._read_times() if self.next.kind == "number" else 1
        self.expect(":", f"Put a colon after “pass” and “fail”, as in: {A_CHECK}")
        return CheckOutcome(self._read_steps(), times)

    def _read_steps(self) -> tuple[Step, ...]:
        found: list[Step] = []
        while not found or self.take(","):
            first, step = (
                self.next,
                self._read_wound_step() or self._read_track_step() or self._read_other_step(),
            )
            if isinstance(step, steps.WoundStep) and self.holder != "row":
                advice = f"Only a table’s row has a wound of its own. A {self.holder} can do such things as"
                self.fail(f"{advice}: raise hp by 1, remove stunned", first)
            found.append(step)
        return tuple(found)

    def _read_wound_step(self) -> Step | None:
        for words, step in PLAIN_WOUND_STEPS.items():
            if self.take(words):
                return step
        if self.take("become"):
            return steps.Become(self.words("Name the row, as in: become Fever"))
        for verb in ("shorten", "lengthen"):
            if self.take(verb):
                self.expect("by", f"Write it like: {verb} by 1d4 days")
                return steps.MoveEnd(verb, self.span())
        return None

    def _read_track_step(self) -> Step | None:
        for verb in ("lower", "raise", "set"):
            if self.take(verb):
                joiner = "to" if verb == "set" else "by"
                advice = f"Write it like: {verb} hp {joiner} 1"
                track = self.name(advice)
                self.expect(joiner, f"{advice}. {QUOTE_IT}")
                return steps.ChangeTrack(verb, track, self.amount())
        return None

    def _read_other_step(self) -> Step:
        if self.take("add"):
            stacks, condition = self._read_stacks_and_condition("add stunned for 1 round")
            return steps.Add(condition, stacks or ONE, self.span() if self.take("for") else None)
        if self.take("remove"):
            stacks, condition = self._read_stacks_and_condition("remove stunned")
            return steps.Remove(condition, stacks)
        if self.take("roll"):
            self.take("on")
            return steps.RollOn(self._read_table_name(), self.amount() if self.take("plus") else None)
        if self.take("look up"):
            amount = self.amount()
            self.expect("on", "Write it like: look up damage on Scars")
            return steps.LookUp(self._read_table_name(), amount)
        if self.take("trigger"):
            return steps.Trigger(self.name("Name the event, as in: trigger long rest"))
        if self.take("say"):
            if self.next.kind != "quoted" or not self.next.text.strip():
                self.fail('Put the words in quotes, as in: say "It leaves a scar."')
            return steps.Say(self.pop().text.strip())
        if self.next.key == "check":
            self.fail(f"A check stands alone, in place of the steps. Give it a rule of its own: {A_CHECK}")
        self.expect("die", A_STEP)
        return steps.Die()

    def _read_stacks_and_condition(self, example: str) -> tuple[Amount | None, str]:
        """Reads a condition, with any stacks before it."""
        stacks = self.count()
        name = "" if self.next.key in ("+", "*", "/") else self.name(f"Name the condition, as in: {example}")
        if self.next.key in ("+", "*", "/", "by"):
            self.fail("Stacks that are worked out go in brackets, as in: add (1 + wounded) dying")
        return stacks, name

    def _read_table_name(self) -> str | None:
        """Reads a table's name, and returns None for the chosen table."""
        start = self.index
        if self.take(CHOSEN_TABLE) and not self._continues_name(self.next):
            return None
        self.index = start
        return self.words(f"Name the table, as in “roll Scars” or “roll {CHOSEN_TABLE}”.")

"""A rule: when it fires, the tests that have to hold, and what it does. `str` of one is its notation."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from rules.notation.amounts import ONE, Amount, Comparison, Presence, Span, Test
from rules.notation.names import OF_THE_WOUND, written
from rules.notation.steps import (
    Add,
    Become,
    ChangeTrack,
    Die,
    Heal,
    LookUp,
    Remove,
    RollOn,
    RuleCheck,
    Step,
    Treat,
    WoundStep,
)

When = Literal["at once", "after", "every", "on", "when", "when it heals"]
# What a list of rules belongs to.
Holder = Literal["row", "condition", "ruleset"]


@dataclass(frozen=True)
class Rule:
    when: When
    # For "after" and "every".
    span: Span | None = None
    # For "on".
    event: str = ""
    times: int = 1
    # For "when".
    watched: Test | None = None
    # The tests after its "if".
    tests: tuple[Test, ...] = ()
    # It has steps or a check, and never both.
    steps: tuple[Step, ...] = ()
    check: RuleCheck | None = None
    # Its line number in the text that it was read from, for the message about a mistake.
    line: int = field(default=1, compare=False)

    @cached_property
    def all_steps(self) -> tuple[Step, ...]:
        """Its steps, or those of both of its check's outcomes."""
        return self.check.passed.steps + self.check.failed.steps if self.check else self.steps

    @cached_property
    def all_tests(self) -> tuple[Test, ...]:
        """The tests of its "when", its "if" and its check."""
        return tuple(filter(None, (self.watched, *self.tests, self.check.test if self.check else None)))

    @cached_property
    def numbers(self) -> frozenset[str]:
        """The names in its amounts, each of which has to stand for a number."""
        return frozenset(name for amount in self._amounts() for name in amount.names)

    @cached_property
    def tracks(self) -> frozenset[str]:
        """The names of the tracks that its steps lower, raise or set."""
        return frozenset(step.track for step in self.all_steps if isinstance(step, ChangeTrack))

    @cached_property
    def labels(self) -> frozenset[str]:
        """The names that it tests alone ("if prone"), adds or removes. One with no other meaning is a condition."""
        tested = {test.name for test in self.all_tests if isinstance(test, Presence)}
        return frozenset(tested | {s.condition for s in self.all_steps if isinstance(s, Add | Remove)})

    @cached_property
    def is_about_treatment(self) -> bool:
        """True if it says `treat`, `treated` or `untreated`."""
        return Treat() in self.all_steps or not OF_THE_WOUND.isdisjoint(self.numbers | self.labels)

    @cached_property
    def needs_wound(self) -> bool:
        """True if the rule makes sense only in a row that gives a wound."""
        has_wound_step = any(isinstance(step, WoundStep) for step in self.all_steps)
        return self.when != "at once" or has_wound_step or self.is_about_treatment

    @cached_property
    def ends_wound(self) -> bool:
        """True if it can heal its wound, or turn it into another row's."""
        return any(isinstance(step, Heal | Become) for step in self.all_steps)

    @cached_property
    def may_lead_to_death(self) -> bool:
        """True if it can kill, or lead to a row that might."""
        return any(isinstance(step, Die | Become | RollOn | LookUp) for step in self.all_steps)

    @cached_property
    def acts_only_on_a_pass(self) -> bool:
        """True if it is a check whose failure does nothing."""
        return bool(self.check and not self.check.failed.steps)

    @cached_property
    def size(self) -> int:
        """The number of its tests and of the terms in its amounts, as a measure of the work of running it."""
        return len(self.all_tests) + sum(len(amount.terms) for amount in self._amounts())

    def _amounts(self) -> Iterator[Amount]:
        """Yields every amount in the rule."""
        for test in self.all_tests:
            if isinstance(test, Comparison):
                yield from (test.left, test.right)
        for part in (self.span, *(part for step in self.all_steps for part in vars(step).values())):
            if isinstance(part, Amount | Span):
                yield part.amount if isinstance(part, Span) else part

    @cached_property
    def text(self) -> str:
        """The rule in the notation."""
        start: str = self.when
        if self.span:
            is_bare = self.when == "every" and self.span.amount == ONE
            start += f" {self.span.unit if is_bare else self.span}"
        if self.event:
            start += f" {written(self.event)}" + f", {self.times} times" * (self.times > 1)
        if self.watched:
            start += f" {self.watched}"
        if self.tests:
            start += f", if {' and '.join(map(str, self.tests))}"
        return f"{start}: {self.check or ', '.join(map(str, self.steps))}"

    def __hash__(self) -> int:
        return hash(self.text)

    def __str__(self) -> str:
        return self.text

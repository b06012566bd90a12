"""What a rule does: its steps, or a check with steps for each outcome. `str` of each is its notation."""

from dataclasses import dataclass
from typing import Literal

from rules.notation.amounts import ONE, Amount, Comparison, Span, Term
from rules.notation.names import CHOSEN_TABLE, quoted, written, written_label


class Step:
    """The base of every step."""


class WoundStep(Step):
    """A step on the rule's own wound."""


@dataclass(frozen=True)
class Heal(WoundStep):
    def __str__(self) -> str:
        return "heal"


@dataclass(frozen=True)
class Treat(WoundStep):
    def __str__(self) -> str:
        return "treat"


@dataclass(frozen=True)
class Become(WoundStep):
    """Turns the wound into that of another row of its table."""

    row: str

    def __str__(self) -> str:
        return f"become {written(self.row)}"


@dataclass(frozen=True)
class HalveTime(WoundStep):
    def __str__(self) -> str:
        return "halve the time left"


@dataclass(frozen=True)
class MoveEnd(WoundStep):
    """Shortens or lengthens the time until the wound heals."""

    verb: Literal["shorten", "lengthen"]
    span: Span

    def __str__(self) -> str:
        return f"{self.verb} by {self.span}"


@dataclass(frozen=True)
class ChangeTrack(Step):
    verb: Literal["lower", "raise", "set"]
    # A track, or "max " and a track.
    track: str
    amount: Amount

    def __str__(self) -> str:
        return f"{self.verb} {written(self.track)} {'to' if self.verb == 'set' else 'by'} {self.amount}"


@dataclass(frozen=True)
class Add(Step):
    """Gives the character a condition, or stacks of one."""

    condition: str
    stacks: Amount = ONE
    span: Span | None = None

    def __str__(self) -> str:
        stacks = None if self.stacks == ONE else self.stacks
        return f"add {_write_condition(self.condition, stacks)}" + f" for {self.span}" * bool(self.span)


@dataclass(frozen=True)
class Remove(Step):
    """Takes a condition, or some of its stacks, from the character."""

    condition: str
    # None removes them all.
    stacks: Amount | None = None

    def __str__(self) -> str:
        return f"remove {_write_condition(self.condition, self.stacks)}"


def _write_condition(condition: str, stacks: Amount | None) -> str:
    name = written(condition)
    if stacks is None:
        return name
    first = stacks.terms[0]
    is_bare = stacks.terms == (Term(first.number, first.dice),)
    return f"{stacks} {name}" if is_bare else f"({stacks}) {name}"


@dataclass(frozen=True)
class RollOn(Step):
    # None is the chart that the hit named.
    table: str | None
    plus: Amount | None = None

    def __str__(self) -> str:
        return f"roll {_write_table_name(self.table)}{f' plus {self.plus}' if self.plus else ''}"


@dataclass(frozen=True)
class LookUp(Step):
    """Takes the table's row for an amount, without rolling."""

    table: str | None
    amount: Amount

    def __str__(self) -> str:
        return f"look up {self.amount} on {_write_table_name(self.table)}"


def _write_table_name(name: str | None) -> str:
    return CHOSEN_TABLE if name is None else written(name)


@dataclass(frozen=True)
class Trigger(Step):
    """Makes an event happen, so that the rules that wait for it run."""

    event: str

    def __str__(self) -> str:
        return f"trigger {written(self.event)}"


@dataclass(frozen=True)
class Die(Step):
    def __str__(self) -> str:
        return "die"


@dataclass(frozen=True)
class Say(Step):
    """Shows the GM a reminder."""

    words: str

    def __str__(self) -> str:
        return f"say {quoted(self.words)}"


@dataclass(frozen=True)
class CheckOutcome:
    """The steps for a pass or for a fail. They run once in every `times` passes, or fails."""

    steps: tuple[Step, ...] = ()
    times: int = 1


@dataclass(frozen=True)
class RuleCheck:
    label: str
    # None if the rule gives no dice, so that someone has to say whether it is passed.
    test: Comparison | None = None
    passed: CheckOutcome = CheckOutcome()
    failed: CheckOutcome = CheckOutcome()

    def __str__(self) -> str:
        parts = [f"check {written_label(self.label)}{f' ({self.test})' if self.test else ''}"]
        for word, outcome in ("pass", self.passed), ("fail", self.failed):
            if outcome.steps:
                times = f" {outcome.times} times" * (outcome.times > 1)
                parts.append(f"{word}{times}: {', '.join(map(str, outcome.steps))}")
        return "; ".join(parts)

"""A rule's amounts, spans and tests. `str` of each is its notation."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from rules.notation.names import written
from rules.time import Unit
from rules.values import MAX_POINTS

OPERATORS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def within_limit(value: int) -> int:
    """Returns the value, clamped to plus or minus `MAX_POINTS`."""
    return value if -MAX_POINTS <= value <= MAX_POINTS else MAX_POINTS if value > 0 else -MAX_POINTS


@dataclass(frozen=True, slots=True)
class Term:
    """Dice, a name or else a number, with its sign and any multiplier or divisor."""

    number: int = 0
    dice: str = ""
    name: str = ""
    sign: int = 1
    times: int = 1
    divisor: int = 1
    # A second name, by which the first is multiplied.
    factor: str = ""

    def scaled(self, value: int) -> int:
        """Returns what the term adds to its amount, if its number, dice or name is worth `value`."""
        return self.sign * (value * self.times // self.divisor)

    def __str__(self) -> str:
        base = self.dice or (written(self.name) if self.name else str(self.number))
        base += f" * {written(self.factor)}" if self.factor else ""
        return base + f" * {self.times}" * (self.times != 1) + f" / {self.divisor}" * (self.divisor != 1)


@dataclass(frozen=True)
class Amount:
    """A sum of terms, such as "1d6 + max hp / 2"."""

    terms: tuple[Term, ...]

    @cached_property
    def dice(self) -> str:
        """All of its dice as one formula, without their signs or multipliers. "" if it has none."""
        return "+".join(term.dice for term in self.terms if term.dice)

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset(name for term in self.terms for name in (term.name, term.factor) if name)

    @cached_property
    def constant(self) -> int | None:
        """Its value, or None if it has dice or names."""
        return None if self.dice or self.names else within_limit(sum(t.scaled(t.number) for t in self.terms))

    @cached_property
    def bare_name(self) -> str:
        """The name, if the amount is one name and nothing else. Otherwise ""."""
        first = self.terms[0] if len(self.terms) == 1 else None
        return first.name if first and first == Term(name=first.name) else ""

    def __str__(self) -> str:
        first, *others = self.terms
        return "-" * (first.sign < 0) + str(first) + "".join(f" {'-+'[t.sign > 0]} {t}" for t in others)


ONE = Amount((Term(1),))


@dataclass(frozen=True)
class Span:
    """A length of time, such as "1d6 hours"."""

    amount: Amount
    unit: Unit

    def __str__(self) -> str:
        return f"1 {self.unit}" if self.amount == ONE else f"{self.amount} {self.unit}s"


@dataclass(frozen=True)
class Comparison:
    left: Amount
    operator: str
    right: Amount

    @cached_property
    def names(self) -> frozenset[str]:
        return self.left.names | self.right.names

    def __str__(self) -> str:
        return f"{self.left} {self.operator} {self.right}"


@dataclass(frozen=True)
class Presence:
    """A test that a name is not 0, or if `negated`, that it is."""

    name: str
    negated: bool = False

    @cached_property
    def names(self) -> frozenset[str]:
        return frozenset({self.name})

    def __str__(self) -> str:
        return "not " * self.negated + written(self.name)


Test = Comparison | Presence

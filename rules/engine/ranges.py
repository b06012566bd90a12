"""The values that names could take as time passes, and whether a test could hold for any of them."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from rules.dice.formula import parse
from rules.engine.values import Values
from rules.notation.amounts import Amount, Presence, Term, Test
from rules.notation.names import OF_THE_WOUND
from rules.values import MAX_POINTS

# A range that has grown this often is taken to grow without end, so that working it out is sure to stop.
MAX_GROWTHS = 4


class Range(NamedTuple):
    low: int
    high: int


class Ranges:
    """The lowest and highest value that each name could take. Each range starts at the present value, and only grows.

    In each method, `treated` has the values that `Wound.treated` could take for the rule's own wound.
    """

    def __init__(self, values: Values) -> None:
        self.values = values
        self.grown: dict[str, Range] = {}
        self.growths: Counter[str] = Counter()

    def of(self, name: str, treated: Collection[bool] = ()) -> Range:
        """Returns the range of values that the name could take."""
        if name in OF_THE_WOUND:
            worth = [each == (name == "treated") for each in treated] or [False]
            return Range(min(worth), max(worth))
        if name in self.grown:
            return self.grown[name]
        value = self.values.name(name, None)
        return Range(value, value)

    def include(self, name: str, low: int, high: int) -> None:
        """Widens the name's range to cover `low` to `high`, as far as a track's bounds allow."""
        was, bounds = self.of(name), self._bounds(name)
        if self.growths[name] >= MAX_GROWTHS:
            low, high = bounds.low if low < was.low else low, bounds.high if high > was.high else high
        low, high = (max(bounds.low, min(value, bounds.high)) for value in (low, high))
        if low < was.low or high > was.high:
            self.grown[name] = Range(min(low, was.low), max(high, was.high))
            self.growths[name] += 1

    def _bounds(self, name: str) -> Range:
        track = self.values.ruleset.tracks.get(name)
        return Range(track.min, self.of(f"max {name}").high) if track else Range(0, MAX_POINTS)

    def amount(self, amount: Amount, treated: Collection[bool]) -> Range:
        """Returns the range of values that the amount could take."""
        ends = [sorted(map(term.scaled, self._range_of_term(term, treated))) for term in amount.terms]
        return Range(*(max(-MAX_POINTS, min(sum(each), MAX_POINTS)) for each in zip(*ends, strict=True)))

    def _range_of_term(self, term: Term, treated: Collection[bool]) -> Range:
        if term.dice:
            return Range(parse(term.dice).lowest, parse(term.dice).highest)
        if term.factor:
            products = [a * b for a in self.of(term.name, treated) for b in self.of(term.factor, treated)]
            return Range(min(products), max(products))
        return self.of(term.name, treated) if term.name else Range(term.number, term.number)

    def results(self, test: Test, treated: Collection[bool] = ()) -> tuple[bool, bool]:
        """Returns whether the test could hold, and whether it could fail."""
        if isinstance(test, Presence):
            low, high = self.of(test.name, treated)
            is_zero, is_other = low <= 0 <= high, bool(low or high)
            return (is_zero, is_other) if test.negated else (is_other, is_zero)
        left, right = self.amount(test.left, treated), self.amount(test.right, treated)
        low, high = left.low - right.high, left.high - right.low
        return {
            "=": (low <= 0 <= high, bool(low or high)),
            "!=": (bool(low or high), low <= 0 <= high),
            "<": (low < 0, high >= 0),
            "<=": (low <= 0, high > 0),
            ">": (high > 0, low <= 0),
            ">=": (high >= 0, low < 0),
        }[test.operator]

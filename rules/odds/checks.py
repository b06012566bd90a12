"""The exact chance of passing a rule's check."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache

from rules.dice.formula import parse
from rules.engine.values import Values
from rules.notation.amounts import OPERATORS, Term, within_limit
from rules.notation.steps import RuleCheck
from rules.state import Wound

# Dice with more totals than this between them take too long to count while a page is drawn.
MAX_TOTALS = 1_000


def chance_of(check: RuleCheck, values: Values, wound: Wound | None) -> Fraction | None:
    """Returns the chance of a pass with the character's present numbers. None with no dice, or too many to count."""
    test = check.test
    if test is None or not (ways := _rolls_by_total(tuple(term for term in test.left.terms if term.dice))):
        return None
    others = (term for term in test.left.terms if not term.dice)
    bonus = sum(term.scaled(values.of_term(term, wound)) for term in others)
    passes, target = OPERATORS[test.operator], values.amount(test.right, wound)
    return Fraction(
        sum(n for total, n in ways.items() if passes(within_limit(total + bonus), target)), ways.total()
    )


@lru_cache(maxsize=256)
def _rolls_by_total(dice: tuple[Term, ...]) -> Counter[int]:
    """Returns how many rolls of those terms give each total. It is empty if there are too many totals."""
    ways = Counter({0: 1})
    for term in dice:
        formula = parse(term.dice)
        if max(len(ways), formula.highest - formula.lowest) > MAX_TOTALS:
            return Counter()
        earlier, ways = ways, Counter()
        for rolled, count in formula.ways().items():
            for total, n in earlier.items():
                ways[total + term.scaled(rolled)] += n * count
    return ways

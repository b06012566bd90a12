"""Dice formulas such as 2d6, 2d10kl1 or 10*1d6+1d6: reading them, totalling faces, and their exact odds."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb, prod
from typing import Annotated, TypeVar

from pydantic import Field

from rules.values import MAX_DICE, MAX_NAME

Weight = TypeVar("Weight", int, Fraction)

# These two keep the exact odds of any formula quick to work out.
MAX_SPREAD = 1_000_000
MAX_KEPT_POOL = (10, 100)
# Dice whose highest face is marked 0, 00 or 000.
ZERO_IS_HIGHEST = (10, 100, 1000)

# A die's face or a roll's total.
DiceTotal = Annotated[int, Field(ge=-MAX_SPREAD, le=MAX_SPREAD)]

# One term of a formula: dice or a number, with a multiplier before or after it.
TERM = (
    r"(?:(?P<before>\d++) ?[*x×] ?)?"
    r"(?:(?P<count>\d*+)d(?P<sides>\d++|%)(?:k(?P<which>[lh]?)(?P<keep>\d*+))?|(?P<number>\d++))"
    r"(?: ?[*x×] ?(?P<after>\d++)(?!d[\d%]))?"
)
SIGNED_TERM = re.compile(rf"(?P<sign>[+-]){TERM}", re.ASCII)
# A whole formula, with no groups, to use within other patterns.
FORMULA = re.sub(r"\?P<\w+>", "?:", rf"{TERM}(?: ?[-+−–] ?{TERM}){{0,{MAX_NAME // 2}}}")
DICE_IN_PROSE = re.compile(rf"(?<![\w*])(?=(?:\d++ ?[*x×] ?)?\d*+d[\d%]){FORMULA}(?=s?(?!\w))")
# The die of 1W6, k100 or 2к6. In 4d6k3 the letter means "keep".
FOREIGN_DIE = re.compile(r"(?<![a-z\d])(\d{0,7})[wkк](?=\d)")


class BadFormula(ValueError):
    """The text is not a dice formula, or is past a limit."""


@dataclass(frozen=True)
class Pool:
    """Dice of one size. The highest or lowest `keep` of them are added up, and multiplied by `times`."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    times: int = 1

    def total(self, faces: Sequence[int]) -> int:
        return self.times * sum(sorted(faces, reverse=not self.lowest)[: self.keep])

    def kept_ways(self) -> Counter[int]:
        """Returns, for each total of the kept dice, how many rolls give it."""
        # Faces are given to the dice from the best to the worst, so the first dice placed are the kept ones.
        ways = Counter({(0, 0): 1})
        for face in sorted(range(1, self.sides + 1), reverse=not self.lowest):
            dealt: Counter[tuple[int, int]] = Counter()
            for (placed, total), count in ways.items():
                for more in range(self.count - placed + 1):
                    kept = max(0, min(more, self.keep - placed))
                    dealt[placed + more, total + kept * face] += count * comb(self.count - placed, more)
            ways = dealt
        return Counter({total * self.times: n for (placed, total), n in ways.items() if placed == self.count})


@dataclass(frozen=True)
class Formula:
    text: str
    pools: tuple[Pool, ...]
    constant: int

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """The size of each die to roll, in the order in which faces are given."""
        return tuple(pool.sides for pool in self.pools for _ in range(pool.count))

    @property
    def lowest(self) -> int:
        return self.constant + sum(p.keep * min(p.times, p.times * p.sides) for p in self.pools)

    @property
    def highest(self) -> int:
        return self.constant + sum(p.keep * max(p.times, p.times * p.sides) for p in self.pools)

    @property
    def description(self) -> str:
        """The formula as a GM would say it: "lower of 2d10" for 2d10kl1."""
        match self.pools:
            case [Pool(keep=1, times=1) as pool] if pool.count > 1 and not self.constant:
                best = ("low" if pool.lowest else "high") + ("er" if pool.count == 2 else "est")
                return f"{best} of {pool.count}d{pool.sides}"
        return self.text

    def fits(self, faces: Sequence[int]) -> bool:
        """Returns whether there is one possible face for each die."""
        sides = self.sides
        return len(faces) == len(sides) and all(1 <= f <= s for f, s in zip(faces, sides, strict=True))

    def faces_shown(self, numbers: Sequence[int]) -> tuple[int, ...]:
        """Returns the faces meant by numbers read off real dice, such as a d10's 0. They may still not fit."""
        sides = self.sides
        if sides == (100,) and len(numbers) == 2:
            numbers = _percentile(*numbers)
        elif len(numbers) == 1 and numbers[0] > 0 and self._is_read_as_digits:
            numbers = [int(digit) for digit in str(numbers[0])]
        if len(numbers) != len(sides):
            return tuple(numbers)
        return tuple(s if n == 0 and s in ZERO_IS_HIGHEST else n for n, s in zip(numbers, sides, strict=True))

    @property
    def _is_read_as_digits(self) -> bool:
        """True for a d66 and its like, which have one die for each digit."""
        digits = [(1, 10**n) for n in reversed(range(len(self.pools)))]
        return len(digits) > 1 and [(pool.count, pool.times) for pool in self.pools] == digits

    def total(self, faces: Sequence[int]) -> int:
        total, start = self.constant, 0
        for pool in self.pools:
            total += pool.total(faces[start : start + pool.count])
            start += pool.count
        return total

    def ways(self) -> dict[int, int]:
        """Returns each total that can come up, with the number of rolls that give it."""
        ways = {self.constant: 1}
        for pool in self.pools:
            if pool.keep < pool.count:
                ways = convolve(ways, pool.kept_ways())
        for pool in self.pools:
            for _ in range(pool.count if pool.keep == pool.count else 0):
                ways = _add_die(ways, pool.sides, pool.times)
        return ways

    def odds(self) -> dict[int, Fraction]:
        """Returns the chance of each total, the lowest first."""
        rolls = prod(self.sides)
        return {total: Fraction(count, rolls) for total, count in sorted(self.ways().items())}


def _percentile(tens: int, units: int) -> list[int]:
    """Joins a d100's two dice into one number. The tens die may be marked 0 to 9, or 00 to 90."""
    if units in range(10) and (tens in range(10) or tens in range(10, 100, 10)):
        return [(tens * 10 if tens < 10 else tens) + units]
    return [tens, units]


def convolve(left: Mapping[int, Weight], right: Mapping[int, Weight]) -> dict[int, Weight]:
    """Returns the weight of each sum of two independent totals. A weight is a chance, or a number of rolls."""
    sums: dict[int, Weight] = {}
    for a, a_weight in left.items():
        for b, b_weight in right.items():
            sums[a + b] = sums.get(a + b, 0) + a_weight * b_weight
    return sums


def _add_die(ways: dict[int, int], sides: int, times: int) -> dict[int, int]:
    """Returns how many rolls give each total once one more die, multiplied by `times`, is added."""
    # A sliding window: the cost is the spread of the totals, whatever the size of the die.
    step, first = abs(times), min(times, times * sides)
    added: dict[int, int] = {}
    for total in range(min(ways), max(ways) + step * (sides - 1) + 1):
        count = added.get(total + first - step, 0) + ways.get(total, 0) - ways.get(total - step * sides, 0)
        if count:
            added[total + first] = count
    return added


@lru_cache(maxsize=512)
def parse(written: str) -> Formula:
    """Reads a formula, or raises `BadFormula`. A plain number is a formula with no dice."""
    if len(written) > MAX_NAME:
        raise BadFormula(f"A dice formula has at most {MAX_NAME} characters.")
    if re.search(r"\d\s+\d", written):
        raise _unreadable(written)
    text = "".join(written.lower().split()).translate(str.maketrans("x×−–", "**--"))
    signed = re.sub(r"(?<=[+-])1?d66(?![\dk*])", _tens_and_units, text if text[:1] in "+-" else f"+{text}")
    terms = list(SIGNED_TERM.finditer(signed))
    if not terms or "".join(term[0] for term in terms) != signed:
        raise _unreadable(written)
    pools = tuple(_pool(term) for term in terms if term["sides"])
    constant = sum(_times(term) * int(term["number"]) for term in terms if term["number"])
    return _within_limits(Formula(text, pools, constant))


def find_dice(text: str) -> list[str]:
    """Returns the formulas in lower-case prose that start with dice, as written. `parse` may still refuse one."""
    # In prose, an en dash is punctuation and not a minus sign.
    return [found for found in DICE_IN_PROSE.findall(text.replace("–", ";")) if "d" in found]


def _unreadable(written: str) -> BadFormula:
    return BadFormula(f"“{written}” is not a dice formula. Write it like 1d20, 2d6+1 or 2d10kl1.")


def _tens_and_units(found: re.Match[str]) -> str:
    """Rewrites a matched d66 as two d6, for tens and units."""
    sign = found.string[found.start() - 1]
    return f"10*1d6{sign}1d6"


def _times(term: re.Match[str]) -> int:
    """Returns a term's multiplier, with its sign."""
    return int(term["sign"] + "1") * int(term["before"] or 1) * int(term["after"] or 1)


def _pool(term: re.Match[str]) -> Pool:
    """Returns the dice of a matched term."""
    count = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"])
    keep = count if term["which"] is None else int(term["keep"] or 1)
    if not (1 <= keep <= count and sides and _times(term)):
        raise BadFormula(f"“{term[0].lstrip('+')}” leaves no dice to roll, or keeps more than it rolls.")
    return Pool(count, sides, keep, term["which"] == "l", _times(term))


def _within_limits(formula: Formula) -> Formula:
    """Returns the formula, or raises `BadFormula` if it is too large."""
    dice = sum(pool.count for pool in formula.pools)
    if dice > MAX_DICE:
        raise BadFormula(f"A formula rolls at most {MAX_DICE} dice.")
    if max(dice, 1) * max(formula.highest - formula.lowest, abs(formula.constant)) > MAX_SPREAD:
        raise BadFormula(f"Those totals are too far apart: dice times spread is at most {MAX_SPREAD:,}.")
    kept = [pool for pool in formula.pools if pool.keep < pool.count]
    most_dice, most_sides = MAX_KEPT_POOL
    if sum(pool.count for pool in kept) > most_dice or any(pool.sides > most_sides for pool in kept):
        raise BadFormula(f"Keeping some dice works on at most {most_dice} dice of up to {most_sides} sides.")
    return formula

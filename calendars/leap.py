"""The rule that says which years are leap years."""

from math import lcm
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.values import Value

MAX_YEAR = 999_999_999
MAX_CYCLE = 10_000
MAX_CONDITIONS = 20

Year = Annotated[int, Field(ge=-MAX_YEAR, le=MAX_YEAR)]


class LeapCondition(Value):
    """Makes one year in `every`, counted from the year `offset`, a leap year or a common year."""

    every: int = Field(ge=1, le=MAX_YEAR)
    offset: Year = 0
    leap: bool = True


class LeapRule(Value):
    """Leap conditions, stored as `votes`. The first that applies to a year decides; otherwise it is common."""

    votes: tuple[LeapCondition, ...] = Field(default=(), max_length=MAX_CONDITIONS)

    @model_validator(mode="after")
    def _repeats_soon_enough(self) -> Self:
        if self.cycle > MAX_CYCLE:
            raise ValueError(f"A leap rule must repeat within {MAX_CYCLE:,} years.")
        return self

    @classmethod
    def every(cls, years: int, offset: int = 0) -> Self:
        return cls(votes=(LeapCondition(every=years, offset=offset),))

    @classmethod
    def gregorian(cls, offset: int = 0) -> Self:
        return cls(votes=tuple(LeapCondition(every=n, offset=offset, leap=n != 100) for n in (400, 100, 4)))

    @property
    def cycle(self) -> int:
        return lcm(*(condition.every for condition in self.votes))

    def pattern(self) -> bytes:
        """Returns the shortest repeating run of years from year 0, with a 1 for each leap year."""
        years = bytearray(self.cycle)
        for each in reversed(self.votes):
            years[each.offset % each.every :: each.every] = [each.leap] * (len(years) // each.every)
        return bytes(years[: (years * 2).index(years, 1)])

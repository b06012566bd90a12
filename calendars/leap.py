"""The rule that says which years are leap years."""

from math import lcm
from typing import Annotated, Self

from pydantic import Field, model_validator

from rules.values import Value

MAX_YEAR = 999_999_999
MAX_CYCLE = 10_000
MAX_VOTES = 20

Year = Annotated[int, Field(ge=-MAX_YEAR, le=MAX_YEAR)]


class Vote(Value):
    """Makes one year in `every`, counted from the year `offset`, a leap year or a common year."""

    every: int = Field(ge=1, le=MAX_YEAR)
    offset: Year = 0
    leap: bool = True


class LeapRule(Value):
    """A list of votes. The first that applies to a year decides it, and otherwise it is a common year."""

    votes: tuple[Vote, ...] = Field(default=(), max_length=MAX_VOTES)

    @model_validator(mode="after")
    def _repeats_soon_enough(self) -> Self:
        if self.cycle > MAX_CYCLE:
            raise ValueError(f"A leap rule must repeat within {MAX_CYCLE:,} years.")
        return self

    @classmethod
    def every(cls, years: int, offset: int = 0) -> Self:
        return cls(votes=(Vote(every=years, offset=offset),))

    @classmethod
    def gregorian(cls, offset: int = 0) -> Self:
        return cls(votes=tuple(Vote(every=n, offset=offset, leap=n != 100) for n in (400, 100, 4)))

    @property
    def cycle(self) -> int:
        return lcm(*(vote.every for vote in self.votes))

    def pattern(self) -> bytes:
        """Returns the shortest repeating run of years from year 0, with a 1 for each leap year."""
        years = bytearray(self.cycle)
        for vote in reversed(self.votes):
            years[vote.offset % vote.every :: vote.every] = [vote.leap] * (len(years) // vote.every)
        return bytes(years[: (years * 2).index(years, 1)])

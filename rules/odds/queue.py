"""The arithmetic of a queue of wounds, in which each weekly d20 may heal the one at the front.

A chance is a whole number of ways out of `WHOLE`. That is exact through 64 dice, and rounds in the 80th
decimal place after them, where fractions would grow without end.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import accumulate, count
from operator import add, mul, sub
from typing import NamedTuple, TypeVar

Key = TypeVar("Key")

FACES = 20
EXACT_ROLLS = 64
WHOLE: int = FACES**EXACT_ROLLS
NEGLIGIBLE = WHOLE // 10**18


class Stage(NamedTuple):
    """A run of weekly rolls during which nothing changes the saves but the healing of the queue's own wounds."""

    # None for the last stage, which has no end.
    rolls: int | None
    # The chance of each change to the patient's saves, from the lasting effects that begin with this stage.
    shifts: Mapping[int, Fraction]
    # For a total of such shifts, how many faces heal each wound once it is at the front.
    faces: Callable[[int], tuple[int, ...]]


class Lane(NamedTuple):
    """The queue's odds for one outcome of lasting effects. `ways[n]` is that outcome's chance with n wounds healed."""

    # How many faces of the d20 heal each wound, once it is at the front.
    faces: tuple[int, ...]
    ways: list[int]

    def rolled(self) -> "Lane":
        """Returns the lane after one more weekly roll."""
        healed = [ways * faces // FACES for ways, faces in zip(self.ways, self.faces, strict=False)]
        staying = map(sub, self.ways, [*healed, 0])
        return Lane(self.faces, list(map(add, staying, [0, *healed])))

    def rolls_left(self) -> Fraction:
        """Returns the mean number of rolls until the queue is empty, weighted by this lane's chance."""
        waiting = zip(accumulate(self.ways), self.faces, strict=False)
        return sum((Fraction(ways * FACES, faces * WHOLE) for ways, faces in waiting), Fraction())


class Week(NamedTuple):
    """The queue's odds just before one weekly roll. `settled` is true in the last stage."""

    lanes: list[Lane]
    settled: bool

    def waiting(self, index: int) -> int:
        """Returns the chance, in ways out of `WHOLE`, that the wound at that index of the queue is still open."""
        return sum(sum(lane.ways[: index + 1]) for lane in self.lanes)

    def healed(self, index: int) -> float:
        """Returns the chance that the wound at that index has healed."""
        return (WHOLE - self.waiting(index)) / WHOLE

    def chance(self, index: int) -> Fraction:
        """Returns the chance that this week's roll would heal that wound, if it were at the front."""
        return Fraction(sum(sum(lane.ways) * lane.faces[index] for lane in self.lanes), FACES * WHOLE)


def weeks(length: int, stages: Iterator[Stage]) -> Iterator[Week]:
    """Yields the odds of a queue of `length` wounds before each weekly roll, without end."""
    by_shift = {0: [WHOLE] + [0] * length}
    while True:
        stage = next(stages)
        by_shift = _summed_by_key(
            (total + shift, [n * chance.numerator // chance.denominator for n in ways])
            for total, ways in by_shift.items()
            for shift, chance in stage.shifts.items()
        )
        lanes = [Lane(stage.faces(total), ways) for total, ways in by_shift.items()]
        if stage.rolls is None:
            # With no more changes to come, lasting effects that give the same odds need not be told apart.
            lanes = [Lane(*merged) for merged in _summed_by_key(lanes).items()]
        for _ in count() if stage.rolls is None else range(stage.rolls):
            yield Week(lanes, stage.rolls is None)
            lanes = [lane.rolled() for lane in lanes]
        by_shift = {total: lane.ways for total, lane in zip(by_shift, lanes, strict=True)}


def _summed_by_key(parts: Iterable[tuple[Key, list[int]]]) -> dict[Key, list[int]]:
    """Adds up the lists of ways that have the same key."""
    found: dict[Key, list[list[int]]] = {}
    for key, ways in parts:
        found.setdefault(key, []).append(ways)
    return {key: [sum(column) for column in zip(*rows, strict=True)] for key, rows in found.items()}


def mean_rolls(length: int, course: Iterator[Week]) -> Fraction:
    """Returns the mean number of rolls until the queue is empty. Stages with a negligible chance are left out."""
    rolls, week = 0, next(course)
    while not week.settled and (waiting := week.waiting(length - 1)) > NEGLIGIBLE:
        rolls, week = rolls + waiting, next(course)
    return Fraction(rolls, WHOLE) + sum(lane.rolls_left() for lane in week.lanes)


def chances_of_empty(length: int, course: Iterator[Week]) -> Iterator[float]:
    """Yields the chance that the queue is empty before each roll, without end.

    A long queue takes thousands of rolls, so once they are past being exact it goes on in floats, which are quicker.
    """
    rolls, week = 0, next(course)
    while rolls <= EXACT_ROLLS or not week.settled:
        yield week.healed(length - 1)
        rolls, week = rolls + 1, next(course)
    lanes = [_chances_of_empty_in(lane) for lane in week.lanes]
    while True:
        # Rounded, so that a chance of exactly a half is not taken for slightly less.
        yield round(sum(map(next, lanes)), 12)


def _chances_of_empty_in(lane: Lane) -> Iterator[float]:
    """Yields one lane's share of the chance that the queue is empty, before each roll."""
    heals = [faces / FACES for faces in lane.faces]
    stays, arrives = [*(1 - chance for chance in heals), 1.0], [0.0, *heals]
    chances = [ways / WHOLE for ways in lane.ways]
    while True:
        yield chances[-1]
        chances = list(map(add, map(mul, chances, stays), map(mul, [0.0, *chances], arrives)))


def rolls_until(length: int, course: Iterator[Week], levels: tuple[float, ...]) -> list[list[int]]:
    """Returns, for each chance in `levels`, how many rolls give each wound that chance of having healed."""
    found: list[list[int]] = [[] for _ in levels]
    rolls = 0
    while any(len(reached) < length for reached in found):
        week = next(course)
        for level, reached in zip(levels, found, strict=True):
            while len(reached) < length and week.healed(len(reached)) >= level:
                reached.append(rolls)
        rolls += 1
    return found

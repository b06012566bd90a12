"""Where rolls come from. Typed, replayed and server dice are all the same to the rules."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from functools import lru_cache
from hashlib import shake_128
from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from rules.dice.formula import DiceTotal, Formula, parse
from rules.errors import BadDiceFaces, RollRequest
from rules.values import MAX_DICE, MAX_NOTE, Name, Value

Purpose = Literal[
    "injury",
    "location",
    "duration",
    "push",
    "care",
    "chart",
    "death_save",
    "pressure",
    "treat",
    "natural",
    "recovery",
    "draw",
    "table",
    "check",
    "amount",
]
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)
# The rolls that neither pass nor fail.
NOT_CHECKS = frozenset({"injury", "location", "duration", "chart", "table", "amount"})


class Roll(Value):
    """`faces` has one face for each die; `total` is the final number, modifiers included.

    A check may have `passed` in place of either.
    """

    # Left out, the roll goes to the first character who needs one for its purpose.
    character: Name | None = None
    purpose: Purpose
    faces: tuple[DiceTotal, ...] | None = Field(None, max_length=MAX_DICE)
    total: DiceTotal | None = None
    passed: bool | None = None
    for_the_rest: bool = Field(
        False, description="Gives this check the same answer each later time in the action."
    )
    label: Annotated[str, Field(max_length=MAX_NOTE)] | None = Field(
        None,
        description="That of a needed roll, so that no other takes this one, such as one that the server rolls.",
    )

    @model_validator(mode="after")
    def has_one_result(self) -> Self:
        if (self.faces, self.total, self.passed).count(None) != 2:
            raise ValueError(
                "Give a roll either its faces or its total, or for a check, whether it is passed."
            )
        if (self.passed is not None and self.purpose != "check") or (
            self.for_the_rest and self.passed is None
        ):
            raise ValueError(
                "Only a check can be passed or failed, and only that answer can hold for the rest."
            )
        return self

    def fits(self, dice: str | None) -> bool:
        """Returns whether `dice` could have given this roll. A check with no dice takes only `passed`."""
        if dice is None:
            return self.passed is not None
        return self.faces is None or parse(dice).fits(self.faces)

    def as_rolled_on(self, dice: str | None) -> "Roll":
        """Returns the roll unchanged. `LoneNumber` overrides this, to become a face or a total to suit the dice."""
        return self


class LoneNumber(Roll):
    """One number typed for a roll: the face if there is one die, and otherwise the total."""

    def as_rolled_on(self, dice: str | None) -> Roll:
        [number] = self.faces or ()
        given = {"faces": [number]} if dice and len(parse(dice).sides) == 1 else {"total": number}
        return Roll.model_validate({"character": self.character, "purpose": self.purpose, **given})


class RollQueue:
    """Rolls that wait to be used, in order within each character, purpose and label."""

    def __init__(self, rolls: Iterable[Roll]) -> None:
        self.queues: defaultdict[tuple[str | None, str, str | None], deque[Roll]] = defaultdict(deque)
        for roll in rolls:
            self.queues[roll.character, roll.purpose, roll.label].append(roll)

    def take(self, need: RollRequest, label: str | None = None) -> Roll | None:
        """Removes and returns the next roll that has the request's character (or none), its purpose, and `label`."""
        queues = self.queues
        queue = queues.get((need.character, need.purpose, label)) or queues.get((None, need.purpose, label))
        return queue.popleft().as_rolled_on(need.dice) if queue else None

    def left(self) -> list[Roll]:
        """Returns the rolls that have not been used."""
        return [roll for queue in self.queues.values() for roll in queue]


class Dice:
    """The source of an action's rolls: `given` ones, then those `kept` from an earlier play, then by `seed`.

    `answers` stand in for the seed where a check has no dice.
    """

    def __init__(
        self,
        seed: str,
        given: Iterable[Roll] = (),
        ask: bool | tuple[Purpose, ...] = False,
        kept: Iterable[Roll] = (),
        answers: Iterable[Roll] = (),
    ) -> None:
        self.seed = seed
        self.given = RollQueue(given)
        self.kept = RollQueue(kept)
        self.answers = RollQueue(answers)
        self.asked = PURPOSES if ask is True else ask or ()
        self.used: list[Roll] = []
        # Each character's first missing roll. Their later rolls depend on its result.
        self.needs: dict[str, RollRequest] = {}
        self.counts: Counter[tuple[str, str]] = Counter()
        # The answers that hold for the rest of the action.
        self.standing: dict[RollRequest, Roll] = {}

    def roll(self, need: RollRequest) -> Roll:
        """Returns the next roll for that request, and records it as used."""
        self.counts[need.character, need.purpose] += 1
        kept = self.kept.take(need)
        roll = self.standing.get(need) or self._next_roll(
            need, kept if kept and kept.fits(need.dice) else None
        )
        if roll.for_the_rest:
            roll = self.standing[need] = roll.model_copy(update={"for_the_rest": False})
        if roll.character is None or roll.label:
            roll = roll.model_copy(update={"character": need.character, "label": None})
        self.used.append(roll)
        return roll

    def _next_roll(self, need: RollRequest, kept: Roll | None) -> Roll:
        """Returns a given roll, or else `kept`, or else one of the `answers`, or else a roll from the seed."""
        given = self.given.take(need)
        if not (given or kept):
            given = self.given.take(need, need.label)
        if not (given or kept or need.dice):
            given = self.answers.take(need, need.label) or self.answers.take(need)
        return _as_faces(need, given) if given else kept or self.roll_missing(need)

    def is_asked(self, need: RollRequest) -> bool:
        """Returns whether someone wants to make that roll with real dice."""
        return need.purpose in self.asked

    def roll_missing(self, need: RollRequest) -> Roll:
        """Rolls from the seed. If someone wanted to make this roll, also records that it is needed."""
        if self.is_asked(need) or need.dice is None:
            self.needs.setdefault(need.character, need)
        if need.dice is None:
            return Roll(character=need.character, purpose=need.purpose, passed=True)
        # A hash, not a stream of numbers: typing one roll in must not move any of the others.
        which = f"{self.seed}:{need.character}:{need.purpose}:{self.counts[need.character, need.purpose]}"
        sides = parse(need.dice).sides
        noise = shake_128(which.encode()).digest(8 * len(sides))
        faces = [int.from_bytes(noise[8 * n : 8 * n + 8]) % size + 1 for n, size in enumerate(sides)]
        return Roll(character=need.character, purpose=need.purpose, faces=faces)


class FailingDice(Dice):
    """Dice for a forecast. Every check and save fails. Other dice show 1, or their top face if `highest` is set."""

    def __init__(self, highest: bool = False) -> None:
        super().__init__(seed="")
        self.highest = highest
        # True once a die has been rolled for which `highest` makes a difference.
        self.has_rolled = False

    def roll(self, need: RollRequest) -> Roll:
        is_check = need.purpose not in NOT_CHECKS
        self.has_rolled |= not is_check
        return _forecast_roll(need.purpose, None if is_check else need.dice, self.highest)


@lru_cache(maxsize=256)
def _forecast_roll(purpose: Purpose, dice: str | None, highest: bool) -> Roll:
    if dice:
        return Roll(purpose=purpose, faces=[sides if highest else 1 for sides in parse(dice).sides])
    return Roll(purpose=purpose, passed=False) if purpose == "check" else Roll(purpose=purpose, total=-999)


def _as_faces(need: RollRequest, given: Roll) -> Roll:
    """Returns a typed roll with one plain face for each die, or raises `BadDiceFaces`."""
    if need.dice is None and given.passed is None:
        raise BadDiceFaces(f"{need.label} has no dice here. Say whether it is passed.", field="roll_check")
    if given.faces is None or need.dice is None:
        return given
    formula = parse(need.dice)
    faces = formula.faces_shown(given.faces)
    if not formula.fits(faces):
        raise BadDiceFaces(_misfit_message(need, formula, given), field=f"roll_{need.purpose}")
    return Roll(character=given.character, purpose=given.purpose, faces=faces)


def _misfit_message(need: RollRequest, formula: Formula, roll: Roll) -> str:
    """Returns the message for faces that do not fit their dice."""
    dice, sides = formula.description, formula.sides
    wanted = (
        f"{len(sides)} faces that those dice have" if len(sides) != 1 else f"one face from 1 to {sides[0]}"
    )
    faces = " ".join(map(str, roll.faces or ()))
    return f"The roll for {need.label} is {dice}, so “{faces}” does not fit. Give {wanted}, or a total."

"""Where rolls come from. Typed, replayed and server dice are all the same to the rules."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from hashlib import shake_128
from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from rules.dice.formula import DiceTotal, parse
from rules.errors import BadDiceFaces, RollRequest
from rules.values import MAX_DICE, Name, Value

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
]
PURPOSES: tuple[Purpose, ...] = get_args(Purpose)


class Roll(Value):
    """`faces` has one face for each die; `total` is the final number, modifiers included."""

    # Left out, the roll goes to the first character who needs one for its purpose.
    character: Name | None = None
    purpose: Purpose
    faces: tuple[DiceTotal, ...] | None = Field(None, max_length=MAX_DICE)
    total: DiceTotal | None = None

    @model_validator(mode="after")
    def has_faces_or_a_total(self) -> Self:
        if (self.faces is None) == (self.total is None):
            raise ValueError("Give a roll either its faces or its total.")
        return self

    def fits(self, dice: str) -> bool:
        """Returns whether those dice could have given this roll."""
        return self.faces is None or parse(dice).fits(self.faces)

    def as_rolled_on(self, dice: str) -> "Roll":
        """Returns the roll as it is meant for those dice."""
        return self


class LoneNumber(Roll):
    """One number typed for a roll: the face if there is one die, and otherwise the total."""

    def as_rolled_on(self, dice: str) -> Roll:
        [number] = self.faces or ()
        given = {"faces": [number]} if len(parse(dice).sides) == 1 else {"total": number}
        return Roll.model_validate({"character": self.character, "purpose": self.purpose, **given})


class RollQueue:
    """Rolls that wait to be used, in order within each character and purpose."""

    def __init__(self, rolls: Iterable[Roll]) -> None:
        self.queues: defaultdict[tuple[str | None, str], deque[Roll]] = defaultdict(deque)
        for roll in rolls:
            self.queues[roll.character, roll.purpose].append(roll)

    def take(self, need: RollRequest) -> Roll | None:
        """Removes and returns the next roll for that request, if there is one."""
        queue = self.queues.get((need.character, need.purpose)) or self.queues.get((None, need.purpose))
        return queue.popleft().as_rolled_on(need.dice) if queue else None

    def left(self) -> list[Roll]:
        """Returns the rolls that have not been used."""
        return [roll for queue in self.queues.values() for roll in queue]


class Dice:
    """The source of an action's rolls: `given` ones, then those `kept` from an earlier play, then by `seed`."""

    def __init__(
        self,
        seed: str,
        given: Iterable[Roll] = (),
        ask: bool | tuple[Purpose, ...] = False,
        kept: Iterable[Roll] = (),
    ) -> None:
        self.seed = seed
        self.given = RollQueue(given)
        self.kept = RollQueue(kept)
        self.asked = PURPOSES if ask is True else ask or ()
        self.used: list[Roll] = []
        # Each character's first missing roll. Their later rolls depend on its result.
        self.needs: dict[str, RollRequest] = {}
        self.counts: Counter[tuple[str, str]] = Counter()

    def roll(self, need: RollRequest) -> Roll:
        """Returns the next roll for that request, and records it as used."""
        self.counts[need.character, need.purpose] += 1
        given, kept = self.given.take(need), self.kept.take(need)
        if given:
            roll = _as_faces(need, given)
        elif kept and kept.fits(need.dice):
            roll = kept
        else:
            roll = self._server_roll(need)
        if roll.character is None:
            roll = roll.model_copy(update={"character": need.character})
        self.used.append(roll)
        return roll

    def _server_roll(self, need: RollRequest) -> Roll:
        """Rolls from the seed. If the GM wanted to make this roll, also records that it is needed."""
        if need.purpose in self.asked:
            self.needs.setdefault(need.character, need)
        # A hash, not a stream of numbers: typing one roll in must not move any of the others.
        which = f"{self.seed}:{need.character}:{need.purpose}:{self.counts[need.character, need.purpose]}"
        sides = parse(need.dice).sides
        noise = shake_128(which.encode()).digest(8 * len(sides))
        faces = [int.from_bytes(noise[8 * n : 8 * n + 8]) % size + 1 for n, size in enumerate(sides)]
        return Roll(character=need.character, purpose=need.purpose, faces=faces)


class FailingDice(Dice):
    """Dice with which every roll fails, whatever its bonus."""

    def __init__(self) -> None:
        super().__init__(seed="")

    def roll(self, need: RollRequest) -> Roll:
        return Roll(character=need.character, purpose=need.purpose, total=-999)


def _as_faces(need: RollRequest, given: Roll) -> Roll:
    """Returns a typed roll with one plain face for each die, or raises `BadDiceFaces`."""
    if given.faces is None:
        return given
    formula = parse(need.dice)
    faces = formula.faces_shown(given.faces)
    if not formula.fits(faces):
        raise BadDiceFaces(_misfit_message(need, given), field=f"roll_{need.purpose}")
    return Roll(character=given.character, purpose=given.purpose, faces=faces)


def _misfit_message(need: RollRequest, roll: Roll) -> str:
    """Returns the message for faces that do not fit their dice."""
    formula = parse(need.dice)
    dice, sides = formula.description, formula.sides
    wanted = (
        f"{len(sides)} faces that those dice have" if len(sides) != 1 else f"one face from 1 to {sides[0]}"
    )
    faces = " ".join(map(str, roll.faces or ()))
    return f"The roll for {need.label} is {dice}, so “{faces}” does not fit. Give {wanted}, or a total."

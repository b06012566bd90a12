"""The box in which real dice are typed."""

import re
from typing import Any

from django import forms

from play.forms.fields import NotationField
from rules.dice.rolls import LoneNumber, Purpose, Roll

HOW_TO_TYPE_A_TOTAL = "Type a total like this: =12."
# What a check's box takes in place of dice: whether it is passed, and whether that holds for the rest.
ANSWERS = {
    "passed": (True, False),
    "failed": (False, False),
    "passed the rest": (True, True),
    "failed the rest": (False, True),
}


class RollsField(NotationField):
    """Real dice: faces such as "4 8", or a total such as "=12". Semicolons separate rolls."""

    ROLL = re.compile(r"(?:=|total) *(?P<total>-?[0-9]{1,6})|[0-9]{1,6}(?:[ ,+]+[0-9]{1,6})*", re.I)
    short = True
    # A long downtime's checks are all in one box of its fix.
    max_length = 200_000

    def __init__(
        self, purpose: Purpose, character: str | None = None, hint: str = "", **options: Any
    ) -> None:
        widget = forms.TextInput({"autocomplete": "off", "placeholder": hint, "data-dice": True})
        super().__init__(required=False, widget=widget, **options)
        self.purpose, self.character = purpose, character

    def read(self, text: str) -> list[Roll]:
        return [self._read_roll(part.strip()) for part in text.split(";")]

    def _read_roll(self, text: str) -> Roll:
        if self.purpose == "check" and text:
            # The first letter is enough.
            for words, (passed, for_the_rest) in ANSWERS.items():
                if words.startswith(text.lower()):
                    return Roll(
                        character=self.character, purpose="check", passed=passed, for_the_rest=for_the_rest
                    )
        found = self.ROLL.fullmatch(text)
        if not found:
            answers = "passed or failed, " * (self.purpose == "check")
            raise ValueError(f"Type {answers}each die’s face, such as 4 8, or the final total, such as =12.")
        numbers = [int(number) for number in re.findall(r"-?[0-9]+", text)]
        if found["total"]:
            return Roll(character=self.character, purpose=self.purpose, total=numbers[0])
        kind = LoneNumber if self.purpose == "duration" and len(numbers) == 1 else Roll
        return kind(character=self.character, purpose=self.purpose, faces=numbers)

    def write(self, value: list[Roll]) -> str:
        return "; ".join(map(_roll_as_typed, value))

    def has_changed(self, initial: list[Roll] | None, data: str | None) -> bool:
        """Compares the text, because a recorded roll says more than can be typed, such as whose it was."""
        return (data or "") != self.write(initial or [])


def _roll_as_typed(roll: Roll) -> str:
    if roll.passed is not None:
        return next(words for words, answer in ANSWERS.items() if answer == (roll.passed, roll.for_the_rest))
    return f"={roll.total}" if roll.faces is None else " ".join(map(str, roll.faces))

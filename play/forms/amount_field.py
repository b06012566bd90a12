"""The field for an amount of damage or healing, which may be typed as a sum or as dice."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from rules.dice.formula import BadFormula, parse
from rules.dice.rolls import Dice
from rules.errors import RollRequest


class AmountField(forms.IntegerField):
    """A whole number, such as 13, 8+5 or 2d6+3. Once dice have been rolled, `working` shows them."""

    # A phone's keypad for telephone numbers is the one that has a plus sign.
    widget = forms.TextInput({"inputmode": "tel", "autocomplete": "off", "placeholder": "8+5, 2d6"})
    short = True
    working = ""

    def __init__(self, seed: str, **options: Any) -> None:
        super().__init__(**options)
        self.seed = seed

    def to_python(self, value: Any) -> int | None:
        text = str(value or "").strip()
        if not text or text.isdecimal():
            return super().to_python(text)
        try:
            formula = parse(text)
        except BadFormula as error:
            is_dice = re.search(r"(?i)\dd|d\d", text)
            raise ValidationError(
                str(error) if is_dice else "Enter a whole number, such as 13, 8+5 or 2d6+3."
            ) from None
        if not formula.pools:
            return formula.constant
        faces = Dice(self.seed).roll(RollRequest("anyone", "amount", formula.text, "")).faces or ()
        total = formula.total(faces)
        self.working = f"{formula.description} ({', '.join(map(str, faces))}) = {total}"
        return total

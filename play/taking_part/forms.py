"""The forms for a player's request, and for one roll of a waiting action."""

from functools import partial
from typing import Any, cast

from django import forms
from django.core.validators import EMPTY_VALUES
from django.http import QueryDict
from pydantic import ValidationError

from play.forms.adapter import CHIPS
from play.forms.amount_field import AmountField
from play.forms.context import Choices
from play.forms.fields import SuggestionInput
from play.forms.questions import validate_faces
from play.forms.roll_field import ANSWERS, RollsField
from play.taking_part.offers import Offer
from rules.action_base import Action
from rules.actions import ACTIONS
from rules.dice.formula import parse
from rules.dice.rolls import Purpose, Roll
from rules.problems import problems
from waiting.progress import Question


class RequestForm(forms.Form):
    """A form whose valid data gives `action`, and `summary` in words. It has only the offer's own fields."""

    number = forms.IntegerField(min_value=0, widget=forms.HiddenInput)

    def __init__(self, offer: Offer, seed: str, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, auto_id=f"{offer.key}_%s", use_required_attribute=False, **options)
        self.offer, self.action_class = offer, ACTIONS[offer.values["type"]]
        for name, choices in offer.fields.items():
            field = self.fields[name] = self._make_field(name, choices, seed)
            title = self.action_class.model_fields[name].title
            field.label = field.label or title or name.replace("_", " ").capitalize()
            field.required = name == "amount"
        self.initial.update(offer.initial)

    def _make_field(self, name: str, choices: Choices, seed: str) -> forms.Field:
        match name:
            case "amount":
                return AmountField(seed)
            case "modifier":
                return forms.IntegerField(widget=forms.NumberInput({"placeholder": "0"}))
            case "carer":
                return forms.CharField(widget=SuggestionInput([value for value, _ in choices]))
            case "tags":
                return forms.MultipleChoiceField(
                    choices=choices, label="The hit is", widget=forms.CheckboxSelectMultiple(CHIPS)
                )
        if not choices:
            return forms.BooleanField()
        return forms.ChoiceField(choices=choices, initial=choices[0][0], widget=forms.RadioSelect(CHIPS))

    def clean(self) -> None:
        if self.errors:
            return
        given = {
            name: value
            for name in self.offer.fields
            if (value := self.cleaned_data[name]) not in EMPTY_VALUES
        }
        try:
            self.action: Action = self.action_class.model_validate(self.offer.values | given)
        except ValidationError as error:
            for problem in problems(error):
                self.add_error(problem.field if problem.field in self.fields else None, problem.sentence)

    @property
    def summary(self) -> str:
        """The request in words, such as "Gus takes a hit for 5 (critical)"."""
        amount = f" for {self.cleaned_data['amount']}" if "amount" in self.fields else ""
        details = [words for name in self.offer.fields if (words := self._in_words(name))]
        details = details or ["none"] * (self.action_class is ACTIONS["set_care"])
        return self.offer.sentence + amount + (f" ({', '.join(details)})" if details else "")

    def _in_words(self, name: str) -> str:
        """Returns what the player gave in that field, or "" if it goes without saying."""
        field, value, choices = self.fields[name], self.cleaned_data[name], self.offer.fields[name]
        if isinstance(field, AmountField):
            return f"rolled {field.working.partition(' (')[0]}" if field.working else ""
        if not value or (name == "track" and value == choices[0][0]):
            return ""
        if isinstance(field, forms.ChoiceField):
            picked = value if isinstance(value, list) else [value]
            return ", ".join(label.lower() for each, label in choices if each in picked)
        label = str(field.label).lower()
        return label if value is True else f"{label} {value}"


class RollForm(forms.Form):
    """A form whose valid data gives `typed`: the real dice, or None for Woundbook to roll."""

    # The button that was pressed, if it is not the one for the box.
    answer = forms.ChoiceField(choices=[(each, each) for each in ("roll", *ANSWERS)], required=False)

    def __init__(self, question: Question, data: QueryDict | None = None) -> None:
        super().__init__(data, auto_id=f"{question.key}_%s")
        self.need = need = question.need
        self.dice_in_words = parse(need.dice).description if need.dice else ""
        self.box = self.fields["dice"] = RollsField(
            cast(Purpose, need.purpose), need.character, "your dice", label="Your dice"
        )
        self.box.validators.append(partial(validate_faces, need))
        self.box.widget.attrs |= {"inputmode": "tel", "aria-label": f"Your dice for {need.label}"}

    def clean(self) -> None:
        answer, rolls = self.cleaned_data.get("answer"), self.cleaned_data.get("dice") or []
        self.typed: Roll | None = None
        if answer in ANSWERS and self.need.purpose == "check":
            [self.typed] = self.box.read(answer)
        elif len(rolls) == 1:
            # What was typed counts even if Roll was pressed, so that real dice are never thrown away.
            [self.typed] = rolls
        elif (rolls or answer != "roll") and not self.errors:
            self.add_error(
                "dice", f"Type what your {self.dice_in_words or 'dice'} showed, for this one roll."
            )

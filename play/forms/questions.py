"""The rolls and checks that an action has stopped to ask for, and the GM's answers so far."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, NamedTuple, cast

from django import forms
from django.http import QueryDict
from pydantic import TypeAdapter

from play.forms.roll_field import ANSWERS, HOW_TO_TYPE_A_TOTAL, RollsField
from rules.dice.formula import parse
from rules.dice.rolls import PURPOSES, Dice, Purpose, Roll
from rules.errors import BadDiceFaces, RollRequest
from rules.validation import FAIL_FAST
from rules.values import small_json


@dataclass(frozen=True)
class Question(RollRequest):
    """A roll or a check that an action has stopped to ask for."""

    # In a fix, the id of the entry that makes the check.
    entry: str | None = None


# A question that is no longer asked leaves a gap, so that the others keep their fields.
QUESTIONS: TypeAdapter[list[Question | None]] = TypeAdapter(Annotated[list[Question | None], FAIL_FAST])


class Asked(NamedTuple):
    """A question, with the form's box for its answer."""

    question: Question
    field: forms.BoundField


class Questions:
    """Adds a box to the form for each question. The form carries the questions in its hidden field `needs`."""

    def __init__(self, form: forms.Form) -> None:
        self.form, self.data = form, cast(QueryDict, form.data)
        self.questions: list[Question | None] = []
        form.fields["needs"] = forms.CharField(required=False, widget=forms.HiddenInput)
        for question in self._asked_so_far():
            self._add_question(question)
        if "answer" in self.data:
            # A button such as Passed fills in its check's box.
            name, _, answer = self.data.pop("answer")[-1].partition(" ")
            if name in self.field_names and answer in ANSWERS:
                self.data[name] = answer

    def _asked_so_far(self) -> list[Question | None]:
        try:
            questions = QUESTIONS.validate_json(small_json(self.data.get("needs") or "[]"))
            return [q if q and _can_be_asked(q) else None for q in questions]
        except ValueError:
            return []

    def _add_question(self, question: Question | None) -> None:
        if question:
            dice = parse(question.dice).description if question.dice else ""
            label = question.label if question.purpose == "check" else f"{question.label}: {dice}"
            field = RollsField(cast(Purpose, question.purpose), question.character, dice, label=label)
            field.short = False
            field.validators.append(partial(validate_faces, question))
            self.form.fields[f"need_{len(self.questions)}"] = field
        self.questions.append(question)

    def ask_for(self, needs: list[RollRequest], entry: str | None = None) -> None:
        """Replaces the unanswered questions with `needs`. The answered ones stay as they are."""
        wanted = [Question(**vars(need), entry=entry) for need in needs]
        for index, question in enumerate(self.questions):
            if question is None or self.data.get(name := f"need_{index}", "").strip():
                continue
            if question in wanted:
                wanted.remove(question)
            else:
                self.questions[index] = None
                del self.form.fields[name]
                self.data.pop(name, None)
        for question in wanted:
            self._add_question(question)
        self.data["needs"] = QUESTIONS.dump_json(self.questions).decode()

    def rolls(self, entry: str | None = None) -> list[Roll]:
        """Returns the answers to the action's own questions, or to those about that entry in a fix."""
        return [
            roll.model_copy(update={"label": question.label}) if question.purpose == "check" else roll
            for question, field in self.asked
            if question.entry == entry
            for roll in self.form.cleaned_data.get(field.name) or ()
        ]

    def rolls_by_entry(self) -> dict[str, list[Roll]]:
        entries = dict.fromkeys(question.entry for question, _ in self.asked)
        return {entry: self.rolls(entry) for entry in entries if entry}

    # For templates

    @property
    def asked(self) -> list[Asked]:
        return [Asked(q, self.form[f"need_{n}"]) for n, q in enumerate(self.questions) if q]

    @property
    def field_names(self) -> set[str]:
        return {field.name for _, field in self.asked}

    @property
    def dice_fields(self) -> list[forms.BoundField]:
        return [field for question, field in self.asked if question.purpose != "check"]

    @property
    def open_checks(self) -> list[Asked]:
        return [each for each in self.asked if each.question.purpose == "check" and not _is_answered(each)]

    @property
    def answered_checks(self) -> list[forms.BoundField]:
        return [each.field for each in self.asked if each.question.purpose == "check" and _is_answered(each)]

    @property
    def has_dice(self) -> bool:
        """Whether anything that is asked for could be rolled by Woundbook."""
        return bool(self.dice_fields) or any(question.dice for question, _ in self.open_checks)


def _can_be_asked(question: Question) -> bool:
    """Returns whether a question that came from the page is one that the rules could have asked."""
    return question.purpose in PURPOSES and bool(
        parse(question.dice) if question.dice else question.purpose == "check"
    )


def _is_answered(asked: Asked) -> bool:
    return bool((asked.field.data or "").strip()) and not asked.field.errors


def validate_faces(need: RollRequest, rolls: list[Roll]) -> None:
    """Raises `ValidationError` if the rolls do not fit the dice, so that the error appears beside their box."""
    try:
        dice = Dice("", rolls)
        # A check's later rolls can only be for the same dice.
        for _ in rolls if need.purpose == "check" else rolls[:1]:
            dice.roll(need)
    except BadDiceFaces as error:
        raise forms.ValidationError(f"{error.message} {HOW_TO_TYPE_A_TOTAL}") from None

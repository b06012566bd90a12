"""Form fields and widgets for picking from the campaign, and for typing effects, times and dates."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from pydantic import ValidationError as BadValue

from calendars.dates import Dates
from rules.cells.phrases import read_effects, read_healing, write_effects
from rules.effects import Effect
from rules.errors import Refused
from rules.locations import as_location, location_in_words
from rules.notation.rule_list import NO_RULES, Rules, read_rules
from rules.problems import first_problem
from rules.tables.table import Healing
from rules.values import MAX_NOTE


class SuggestionInput(forms.TextInput):
    """Free text, with a list of suggestions."""

    template_name = "play/widgets/suggestions.html"

    def __init__(self, suggestions: list[str]) -> None:
        super().__init__({"autocomplete": "off"})
        self.suggestions = suggestions

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        attrs = {**(attrs or {}), "list": f"{(attrs or {})['id']}_list"}
        return super().get_context(name, value, attrs) | {"suggestions": self.suggestions}


class PickField(forms.ChoiceField):
    def valid_value(self, value: str) -> bool:
        """Accepts any value. The rules check it, and give a better reason than Django's would."""
        return True


class PickManyField(PickField, forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple


class TableRowField(PickField):
    """A row of a table, written as the table's key, a slash and the row's name."""

    def prepare_value(self, value: Any) -> Any:
        return value if value is None or isinstance(value, str) else f"{value.table}/{value.row}"

    def clean(self, value: Any) -> dict[str, str] | None:
        table, _, row = super().clean(value).partition("/")
        return {"table": table, "row": row} if table else None


class LocationField(forms.CharField):
    short = True

    def prepare_value(self, value: Any) -> str:
        return location_in_words(value)

    def to_python(self, value: Any) -> str:
        return as_location(super().to_python(value) or "")


class CauseField(forms.CharField):
    short = True


class NotationField(forms.Field):
    """Text that `read` turns into a value, and `write` back. A bound form shows the text as it was typed."""

    max_length = MAX_NOTE

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> str:
        raise NotImplementedError

    def prepare_value(self, value: Any) -> Any:
        return value if value is None or isinstance(value, str) else self.write(value)

    def to_python(self, value: Any) -> Any:
        text = (value or "").strip()
        if len(text) > self.max_length:
            raise ValidationError(f"This takes at most {self.max_length:,} characters.")
        try:
            return self.read(text) if text else None
        except BadValue as error:
            raise ValidationError(first_problem(error).sentence) from None
        except (Refused, ValueError) as error:
            raise ValidationError(str(error)) from None


class EffectsInput(forms.Textarea):
    """A text area that shows, as the GM types, which effects will apply automatically."""

    template_name = "play/widgets/effects.html"


class EffectsField(NotationField):
    widget = EffectsInput(
        {"rows": 3, "placeholder": "One a line: bleeding 2, -2 all actions, staggered, or a note"}
    )

    def read(self, text: str) -> tuple[Effect, ...]:
        return read_effects(text)

    def write(self, value: tuple[Effect, ...]) -> str:
        return write_effects(value)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value) or ()


class RulesField(NotationField):
    widget = forms.Textarea({"rows": 3, "spellcheck": "false", "autocapitalize": "none"})
    max_length = 100_000

    def read(self, text: str) -> Rules:
        return NO_RULES if text.lower() == "none" else read_rules(text.splitlines(), "row")

    def write(self, value: Rules) -> str:
        return "\n".join(value.lines)

    def to_python(self, value: Any) -> Any:
        return super().to_python(value) or NO_RULES


class HealingField(NotationField):
    widget = forms.TextInput({"placeholder": "2d6 days, 3 weeks, never"})

    def read(self, text: str) -> Healing:
        if healing := read_healing(text):
            return healing
        raise ValueError("Write a time, such as 2d6 days or 3 weeks, or “weekly recovery”, or “never”.")

    def write(self, value: Healing) -> str:
        return str(value)


class DayField(NotationField):
    short = True

    def __init__(self, dates: Dates, past: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.dates, self.past = dates, past
        if past:
            # A date before day 1 is too long for a short box.
            self.short, self.widget.attrs["placeholder"] = False, f"{dates.short(1)}, or 3 years ago"

    def read(self, text: str) -> int:
        return self.dates.read(text, self.past)

    def write(self, value: int) -> str:
        return self.dates.short(value)

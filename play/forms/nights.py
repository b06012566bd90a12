"""The forms that start a game night and write a note."""

from typing import Any

from django import forms
from django.utils import timezone

from journal import nights
from play.forms.base import ActionForm


class StartNightForm(ActionForm):
    button = "Start"

    def initial_values(self) -> dict[str, Any]:
        return {"number": nights.next_number(self.context.campaign), "date": timezone.localdate()}

    def adjust_fields(self) -> None:
        self.fields["name"].help_text = "Optional. Players see it."
        # The server's date may not be the GM's, so a script puts in the browser's.
        attrs = {"type": "date", "data-today": not (self.is_bound or self.original)}
        widget = forms.DateInput(attrs, format="%Y-%m-%d")
        self.fields["date"] = forms.DateField(label=self.fields["date"].label, required=False, widget=widget)
        self.fields["date"].short = True  # type: ignore[attr-defined]


class NoteForm(ActionForm):
    button = "Write it"

    def adjust_fields(self) -> None:
        self.fields["text"].widget = forms.Textarea({"rows": 5})

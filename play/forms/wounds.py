"""The forms that add a wound, and that turn one into another row of a table."""

from typing import Any

from django import forms
from django.urls import reverse

from play.forms.base import SUBJECTS, ActionForm
from play.forms.fields import PickField

# In these fields, an empty box keeps what the row or severity gives, and “none” clears it.
FROM_THE_ROW = ("until_treated", "until_healed", "rules")


class RowPickerForm(ActionForm):
    """Lists table rows in the field `like`. If there are too many, another field picks which table's rows to list."""

    def adjust_fields(self) -> None:
        context = self.context
        if len(context.first_tables) == len(context.table_set.in_play):
            return
        reload_rows = {
            "hx-get": reverse("table_rows", args=[context.campaign.id]),
            "hx-target": f"#{self['like'].auto_id}",
            "hx-sync": "this:replace",
        }
        self.fields["rows_from"] = PickField(
            label="List the rows of",
            choices=[("", "The first few tables"), *context.table_choices()],
            required=False,
            widget=forms.Select(reload_rows),
        )
        self.order_fields([*SUBJECTS, "rows_from"])
        self.set_choices("like", [("", "—"), *context.row_choices(self.data.get("rows_from", ""))])

    def clean_like(self) -> Any:
        # Without JavaScript, sending the form is what lists the picked table's rows.
        like, table = self.cleaned_data["like"], self.cleaned_data.get("rows_from")
        if table and not (like and like["table"] == table):
            raise forms.ValidationError("Pick one of that table’s rows, or list the first few tables again.")
        return like


class AddWoundForm(RowPickerForm):
    def is_relevant(self, name: str) -> bool:
        relevance = self.context.relevance
        has_dc = relevance.procedure_reads("dc")
        return {"dc": has_dc, "severity": has_dc or relevance.has_injury_check}.get(name, True)

    def adjust_fields(self) -> None:
        super().adjust_fields()
        if "dc" not in self.fields:
            self.fields["healing"].help_text = "Left empty: as its row does, or else never."
        for name in FROM_THE_ROW:
            if self._original_values().get(name) == ():
                self.initial[name] = "none"

    def is_stated(self, name: str, value: Any) -> bool:
        return (
            bool(self.data.get(name, "").strip()) if name in FROM_THE_ROW else super().is_stated(name, value)
        )

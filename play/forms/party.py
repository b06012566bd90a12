"""The form for pasting a party, which shows a preview before anything is stored."""

from collections import Counter
from functools import cached_property
from typing import Any

from django import forms

from campaigns.secrets import digest
from characters.party_columns import Column, Columns
from characters.pasting import BadParty, cell_of, read_party, write_party
from play.forms.base import ActionForm
from play.forms.numbers import with_numbers_by_name
from rules.actions.roster import AddParty, Sheet
from rules.words import capital


class PartyForm(ActionForm):
    layout = "play/forms/party.html"
    omitted = ("sheets", "places")

    def adjust_fields(self) -> None:
        state, self.columns = self.context.state, Columns(self.context.state)
        self.sheets: list[Sheet] = []
        self.unused: list[str] = []
        titles = ", ".join(
            self.columns.title_of(each) for each in self.columns.all if each not in self.columns.maxima
        )
        on_sheet = self.columns.maxima and self.columns.maxima + self.columns.stats
        usual = ", ".join(map(self.columns.label_of, on_sheet))
        order = f" Without one, the order is: name, {usual}." if usual else ""
        header = f"A header row may name any of: {titles}.{order}"
        example = "\n".join(
            name + f", {n}" * len(self.columns.maxima) for name, n in (("Mara", 12), ("Gus", 8))
        )
        old = self.original.sheets if isinstance(self.original, AddParty) else ()
        self.fields["pasted"] = forms.CharField(
            label="One character to a line",
            help_text=f"Copy the cells from a spreadsheet, or type them. {header}",
            max_length=200_000,
            strip=False,
            initial=write_party([with_numbers_by_name(sheet, state) for sheet in old], state) if old else "",
            widget=forms.Textarea({"rows": 6, "placeholder": example}),
        )
        self.fields["previewed"] = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_pasted(self) -> str:
        pasted: str = self.cleaned_data["pasted"]
        try:
            self.sheets, self.unused = read_party(pasted, self.context.state)
            self.starts_on_button = True
        except BadParty as error:
            raise forms.ValidationError(str(error)) from None
        return pasted

    def action_values(self) -> dict[str, Any]:
        return {"sheets": self.sheets, "places": ()}

    def is_ready(self) -> bool:
        """Returns whether the form is valid, and the GM has seen the preview of this very text."""
        if not super().is_ready():
            return False
        self.data["previewed"] = pasted = digest(self.cleaned_data["pasted"])
        # A fix has a preview of its own.
        return self.cleaned_data["previewed"] == pasted or self.original is not None

    @cached_property
    def _previewed_numbers(self) -> list[Column]:
        """The preview's columns: the sheet's maxima and stats, and any other track that the paste sets."""
        on_sheet = [*self.columns.maxima, *self.columns.stats]
        others = {name for sheet in self.sheets for name in sheet.tracks} - {each.name for each in on_sheet}
        return on_sheet + [column for column in self.columns.values if column.name in others]

    @property
    def number_titles(self) -> list[str]:
        return [capital(self.columns.label_of(column)) for column in self._previewed_numbers]

    @property
    def rows(self) -> list[tuple[Sheet, list[str]]]:
        """Each sheet, with its numbers as the preview shows them."""
        return [
            (each, [self._preview_cell(each, c) for c in self._previewed_numbers]) for each in self.sheets
        ]

    def _preview_cell(self, sheet: Sheet, column: Column) -> str:
        value, stat = cell_of(sheet, column), self.context.state.ruleset.stats.get(column.name)
        if value is None:
            return str(stat.default) if stat else ""
        is_pair = column.field == "numbers" and column.name in sheet.tracks
        return f"{sheet.tracks[column.name]}/{value}" if is_pair else str(value)

    @property
    def duplicate_names(self) -> list[str]:
        """The pasted names that more than one character on the board would have."""
        present = [] if self.original else self.context.state.roster
        names = Counter([*(c.name.casefold() for c in present), *(s.name.casefold() for s in self.sheets)])
        return list({s.name.casefold(): s.name for s in self.sheets if names[s.name.casefold()] > 1}.values())

    @property
    def needs_preview(self) -> bool:
        return not self.sheets

    @property
    def button_label(self) -> str:
        return "Preview" if self.needs_preview else "Add them"

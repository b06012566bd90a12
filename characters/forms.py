"""The forms for a player and for GM notes."""

from typing import Any, Self

from django import forms

from campaigns.base_forms import NameField, OnceForm
from campaigns.models import Campaign
from campaigns.secrets import digest
from characters import store
from characters.models import Player
from rules.values import MAX_NOTE, plain_text


class PlayerForm(OnceForm):
    name = NameField(label="Player’s name")
    characters = forms.MultipleChoiceField(
        label="Their characters",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Pick at least one character."},
    )
    role = forms.ChoiceField(
        label="This player",
        help_text="To send them every roll of theirs, tick “Players roll their own dice” in the settings.",
        choices=Player.Role,
        initial=Player.Role.WATCH,
        required=False,
        widget=forms.RadioSelect,
    )

    def clean_role(self) -> str:
        return str(self.cleaned_data["role"] or Player.Role.WATCH)

    def __init__(self, campaign: Campaign, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        party = store.in_play(campaign, also=self.initial.get("characters", ())).filter(kind="party")
        self.party = list(party.order_by("order").values_list("key", "name"))
        self.fields["characters"].choices = self.party  # type: ignore[attr-defined]


class NotesForm(forms.Form):
    # With no `max_length`, because a browser would cut a long paste short and say nothing.
    gm_notes = forms.CharField(
        label="GM notes",
        required=False,
        widget=forms.Textarea({"rows": 5}),
        help_text="Players never see these.",
    )
    # A digest of the notes as they were when the page was opened, so that two GMs cannot overwrite each other.
    was = forms.CharField(required=False, strip=False, widget=forms.HiddenInput)

    @classmethod
    def showing(cls, notes: str) -> Self:
        """Returns an unbound form that shows these notes."""
        return cls(initial={"gm_notes": notes, "was": digest(notes)})

    def clean_gm_notes(self) -> str:
        notes = plain_text(self.cleaned_data["gm_notes"])
        if len(notes) > MAX_NOTE:
            raise forms.ValidationError(f"Notes hold {MAX_NOTE:,} characters, and these have {len(notes):,}.")
        return notes

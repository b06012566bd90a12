"""The form that previews a draft and publishes it, as the action `change_ruleset`."""

from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict

from play.forms.base import ActionForm
from play.forms.context import FormContext
from rules import tracks
from rules.actions.ruleset import ChangeRuleset
from rules.ruleset import Ruleset, Track
from rules.state import Character
from rules.values import MAX_POINTS
from rules.words import capital
from ruleset_editor.changes import new_doubts, ruleset_changes
from ruleset_editor.draft import RulesetDraft
from ruleset_editor.merging import merge
from ruleset_editor.publish_impact import PublishImpact
from ruleset_editor.renames import Renames
from tables.drafts.draft import text_hash

EVERYONE = "everyone"


class PublishForm(ActionForm):
    """The form that shows what a draft would change, and publishes it. `new` is the ruleset that the draft states."""

    layout = "ruleset_editor/publish.html"
    omitted = ("text", "numbers_for", "renamed")
    button = "Publish"

    def __init__(
        self, context: FormContext, draft: RulesetDraft, new: Ruleset, data: QueryDict | None
    ) -> None:
        self.old, self.new, self.draft = context.state.ruleset, new, draft
        self.base = context.campaign.ruleset_with(draft.base)
        self.roster = context.state.roster
        self.renames = Renames(self.old, new, draft.renamed(self.old, new), data or {})
        self.renamed = self.renames.names
        # The published tracks, by the names that they will have.
        self.old_tracks = tracks.rekeyed(self.old.tracks, self.renamed)
        was_on_sheet = {name for name, track in self.old_tracks.items() if track.is_on_sheet}
        self.new_sheet_tracks = [t for t in new.sheet_tracks if t.name not in was_on_sheet and self.roster]
        super().__init__(ChangeRuleset, context, data)

    def adjust_fields(self) -> None:
        # What the GM was shown. The page is drawn again with the present one, whatever was sent.
        shown = text_hash(self.new.text + self.old.id)
        self.has_moved_on = self.is_bound and self.data.get("shown") != shown
        self.fields["shown"] = forms.CharField(initial=shown, required=False, widget=forms.HiddenInput)
        if self.has_moved_on:
            self.data["shown"], self.data["overwrite"] = shown, ""
            self.data["version"] = str(self.context.campaign.version)
        if self.base != self.old:
            self.fields["overwrite"] = forms.BooleanField(
                label="Publish without those changes, which undoes them",
                error_messages={"required": "Tick this to undo them. Otherwise go back to the draft."},
            )
        self.fields |= self.renames.fields
        renames = text_hash(str(self.renamed))
        self.has_new_renames = self.is_bound and self.data.get("shown_renames") != renames
        self.fields["shown_renames"] = forms.CharField(
            initial=renames, required=False, widget=forms.HiddenInput
        )
        if self.has_new_renames:
            self.data["shown_renames"] = renames
        for track in self.new_sheet_tracks:
            self.fields[_maximum_field_name(track, EVERYONE)] = _maximum_field(track, "Everyone")
            for character in self.roster:
                field = self.fields[_maximum_field_name(track, character.id)] = _maximum_field(
                    track, character.name
                )
                if was := self.old_tracks.get(track.name):
                    field.widget.attrs["placeholder"] = tracks.max_of(character, was) or ""

    def clean(self) -> dict[str, Any] | None:
        if self.has_moved_on:
            self.add_error(None, "The draft or the ruleset has changed since this was shown. Look again.")
        elif self.has_new_renames:
            self.add_error(None, "Nothing is published yet. This page now shows what your answers would do.")
        for field, fault in self.renames.faults.items():
            self.add_error(field, fault)
        for track in self.new_sheet_tracks if not self.errors else ():
            lacking = [c for c in self.roster if self._maximum(track, c) is None and not c.dead]
            if lacking:
                self.add_error(
                    _maximum_field_name(track, EVERYONE), "Give one maximum here, or one for each character."
                )
        return super().clean()

    def _maximum(self, track: Track, character: Character) -> int | None:
        """Returns the maximum typed for the character, or else for everyone, or else the one that the track had."""
        typed = getattr(self, "cleaned_data", {})
        given = [typed.get(_maximum_field_name(track, whose)) for whose in (character.id, EVERYONE)]
        if was := self.old_tracks.get(track.name):
            given.append(tracks.max_of(character, was))
        return next((number for number in given if number is not None), None)

    def _maxima_by_character(self, stand_in: int | None = None) -> dict[str, dict[str, int]]:
        """Returns each character's new maxima. One that has not been given is `stand_in`, or is left out."""
        numbers: dict[str, dict[str, int]] = {}
        for track in self.new_sheet_tracks:
            for character in self.roster:
                given = self._maximum(track, character)
                if (number := stand_in if given is None else given) is not None:
                    numbers.setdefault(character.id, {})[track.name] = number
        return numbers

    def action_values(self) -> dict[str, Any]:
        values = {"text": self.new.text, "numbers_for": self._maxima_by_character(), "renamed": self.renamed}
        return {name: value for name, value in values.items() if value}

    # For templates

    @property
    def heading(self) -> str:
        return "Publish the draft"

    @property
    def changes(self) -> list[str]:
        return ruleset_changes(self.old, self.new, self.renamed)

    @cached_property
    def doubts(self) -> list[str]:
        return new_doubts(self.old, self.new)

    @cached_property
    def newer_changes(self) -> list[str]:
        """How the published ruleset has changed since the draft began."""
        if self.base == self.old:
            return []
        return ruleset_changes(self.base, self.old, {}) or ["Its comments or its layout are different."]

    @cached_property
    def merged(self) -> str | None:
        """The draft's text with `newer_changes` merged in, or None if they cannot both be kept."""
        return merge(self.base.text, self.new.text, self.old.text)

    def rename_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.renames.fields]

    def maxima(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Returns the label of each new sheet track, with its boxes."""
        whose = [EVERYONE, *(character.id for character in self.roster)]
        return [
            (track.label, [self[_maximum_field_name(track, id)] for id in whose])
            for track in self.new_sheet_tracks
        ]

    @cached_property
    def impact(self) -> PublishImpact:
        """What publishing would do to the characters. A high maximum, not shown, stands in for any not yet typed."""
        numbers = self._maxima_by_character(stand_in=MAX_POINTS)
        action = ChangeRuleset(text=self.new.text, numbers_for=numbers, renamed=self.renamed)
        unshown = {track.name for track in self.new_sheet_tracks}
        return PublishImpact(self.context.campaign, self.context.state, action, unshown)


def _maximum_field_name(track: Track, whose: str) -> str:
    return f"max_{text_hash(track.name)}_{whose}"


def _maximum_field(track: Track, label: str) -> forms.IntegerField:
    return forms.IntegerField(
        label=capital(label), min_value=max(0, track.min), max_value=MAX_POINTS, required=False
    )

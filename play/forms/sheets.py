"""The forms for a character's sheet and numbers: adding, editing, setting numbers and reviving."""

import re
from dataclasses import replace
from typing import Any

from django import forms

from play.forms.base import ActionForm
from play.forms.collapsible import CollapsibleForm
from play.forms.edits import EditForm, attribute_values
from play.forms.paths import field_name
from rules import tracks
from rules.ruleset import Track

# How many characters at the end of a name are searched for shorthand.
LONGEST_SHORTHAND = 300


class SheetForm(ActionForm):
    def is_relevant(self, name: str) -> bool:
        context, ruleset = self.context, self.context.state.ruleset
        if name == "location_table":
            return len(context.table_set.with_role("location")) > ("location" in ruleset.built_in_tables)
        if name == "minor":
            # A procedure that rolls for a hit with no amount does so for a minor foe too.
            return bool(ruleset.hit_tracks) or not any(each.tables_on_hit for each in ruleset.procedures)
        return True


class AddCharacterForm(SheetForm, CollapsibleForm):
    more_label = "More"
    button = "Add"
    # "Bandit x3 9hp", so that a few foes take one line. A capital X is part of a name: "Droid X9".
    TIMES = re.compile(r"[ ,]+[x×] ?([0-9]{1,3})$")
    COUNTED = re.compile(r"([0-9]{1,3}) +(\S.*)")

    def adjust_fields(self) -> None:
        ruleset = self.context.state.ruleset
        maxima = [field_name("numbers", track.name) for track in ruleset.sheet_tracks]
        stats = {field_name("numbers", name): stat for name, stat in ruleset.stats.items()}
        for name, stat in stats.items():
            self.fields[name].widget.attrs["placeholder"] = stat.default
        for name in self.paths_within("tracks"):
            self.fields[name].label = f"{self.fields[name].label} now"
        self.main_names = ("name", *maxima, *(stats if maxima else ()))
        if self._is_for_foes:
            self.main_names = ("name", *maxima, "count", "minor")
            amounts = (f" 9{' ' * (len(track.name) > 2)}{track.name}" for track in ruleset.sheet_tracks)
            self.fields["name"].help_text = f"For several at once: Bandit x3{''.join(amounts)}"
        if self.original:
            # Notes are outside the journal, and are edited on the character's page.
            del self.fields["gm_notes"]

    def action_values(self) -> dict[str, Any]:
        """Returns the values, with shorthand in the name, as in "Bandit x3 9hp", moved to the count and the maxima."""
        values = super().action_values()
        if self.original and values["name"] == getattr(self.original, "name", None):
            return values
        is_foe = values.get("kind") == "foe"
        # By the track whose maximum each pattern reads. None is for the count, which only foes have.
        patterns: dict[str | None, re.Pattern[str]] = {None: self.TIMES} if is_foe else {}
        patterns |= {track.name: _amount_pattern(track) for track in self.context.state.ruleset.sheet_tracks}
        while found := _first_match(patterns, values["name"][-LONGEST_SHORTHAND:]):
            track, match = found
            del patterns[track]
            values["name"] = values["name"].removesuffix(match[0])
            (values.setdefault("numbers", {}) if track else values)[track or "count"] = int(match[1])
        counted = self.COUNTED.fullmatch(values["name"])
        if counted and is_foe and "count" not in values:
            values |= {"count": int(counted[1]), "name": counted[2]}
        return values

    @property
    def heading(self) -> str:
        return "Add foes" if self._is_for_foes else super().heading

    @property
    def _is_for_foes(self) -> bool:
        return "kind" in self.fields and self["kind"].value() == "foe"


class ReplaceForm(AddCharacterForm):
    """The form that adds a character in place of a dead one."""

    omitted = ("kind", "minor")

    def adjust_fields(self) -> None:
        super().adjust_fields()
        self.fields["character"].widget = forms.HiddenInput()
        if dead := self.context.character:
            help_text = f"They go to whoever plays {dead.name}, and {dead.name} is retired."
            self.fields["name"].help_text = help_text


def _amount_pattern(track: Track) -> re.Pattern[str]:
    """Returns the pattern for a number and then the track's name or label, at the end of a text."""
    return re.compile(rf"[ ,]+([0-9]{{1,4}}) ?(?:{re.escape(track.name)}|{re.escape(track.label)})$", re.I)


def _first_match(
    patterns: dict[str | None, re.Pattern[str]], text: str
) -> tuple[str | None, re.Match[str]] | None:
    return next(((key, found) for key, each in patterns.items() if (found := each.search(text))), None)


class EditCharacterForm(SheetForm, EditForm):
    def initial_values(self) -> dict[str, Any]:
        character, ruleset = self.context.character, self.context.state.ruleset
        if not character:
            return {}
        numbers = {track.name: tracks.max_of(character, track) for track in ruleset.sheet_tracks}
        numbers |= {name: tracks.stat_of(character, stat) for name, stat in ruleset.stats.items()}
        values = attribute_values(character, "name", "kind", "minor", "handedness", "location_table")
        return values | {field_name("numbers", name): number for name, number in numbers.items()}


class NumbersForm(EditForm):
    def initial_values(self) -> dict[str, Any]:
        character, known = self.context.character, self.context.state.ruleset.tracks
        if not character:
            return {}
        return {field_name("tracks", name): tracks.value_of(character, each) for name, each in known.items()}

    def adjust_fields(self) -> None:
        super().adjust_fields()
        character = self.context.character
        for track, shown, highest in tracks.readings(character, self.context.state) if character else ():
            field = self.fields[field_name("tracks", track.name)]
            if highest is not None:
                field.label = f"{field.label}, of {highest}"
            if character and shown != tracks.value_of(character, track):
                field.help_text = f"What rest can remove. With what their wounds add, it is {shown}."


class ReviveForm(ActionForm):
    """The form for reviving. An empty box shows what its track will be."""

    def adjust_fields(self) -> None:
        self.at_least_one: dict[str, int] = {}
        if not (dead := self.context.character):
            return
        ruleset, revived = self.context.state.ruleset, replace(dead, tracks=dict(dead.tracks))
        tracks.fit_to_ruleset(revived, ruleset)
        for procedure in ruleset.procedures:
            procedure.on_revive(revived)
        for track in ruleset.sheet_tracks:
            if track.start == "max" and revived.tracks[track.name] < 1:
                tracks.set_value(revived, track, 1)
                self.at_least_one[track.name] = revived.tracks[track.name]
        for name, track_name in self.paths_within("tracks").items():
            self.fields[name].widget.attrs["placeholder"] = str(revived.tracks[track_name])

    def action_values(self) -> dict[str, Any]:
        values = super().action_values()
        # The action raises empty tracks to 1 by itself only if it is given no track at all.
        if "tracks" in values and values["tracks"] != self._original_values().get("tracks"):
            values["tracks"] = self.at_least_one | values["tracks"]
        return values

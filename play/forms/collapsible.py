"""The forms that keep their rarer fields behind a link: a hit, a roll on a table, and a new character."""

import re
from typing import Any

from django import forms

from play.forms.base import ActionForm
from rules.dice.rolls import Roll
from rules.procedures.hits import PURPOSE_OF_ROLE


class CollapsibleForm(ActionForm):
    """Shows the usual fields, and keeps the rest behind a link until one of them is in use."""

    layout = "play/forms/collapsible.html"
    main_names: tuple[str, ...]
    more_label: str

    @property
    def main_fields(self) -> list[forms.BoundField]:
        shown = {field.name: field for field in (*self.own_fields, *self.dice.advance_fields)}
        return [shown[name] for name in self.main_names if name in shown]

    @property
    def rare_fields(self) -> list[forms.BoundField]:
        return [
            field
            for field in (*self.own_fields, *self.dice.advance_fields)
            if field.name not in self.main_names
        ]

    @property
    def uses_rare_fields(self) -> bool:
        return any(field.errors or self._is_filled_in(field) for field in self.rare_fields)

    def _is_filled_in(self, field: forms.BoundField) -> bool:
        default = self.paths[field.name][1].default if field.name in self.paths else None
        return bool(field.value()) and field.name != "kind" and str(field.value()) != str(default)


class HitForm(CollapsibleForm):
    def adjust_fields(self) -> None:
        self.main_names = ("character", "amount", "chart", "roll_chart")
        self.more_label = "Several targets, hidden, no wound…"
        if self.action_type == "injury":
            dice = ("roll_injury", "roll_location", "roll_duration")
            self.main_names = ("character", "modifier", *dice, "location")
            self.more_label = "Melee dice, several targets, hidden…"
            self.initial["modifier"] = self.initial["modifier"] or None
            self.fields["modifier"].widget.attrs["placeholder"] = "0"
        self.set_choices(
            "others", [c for c in self.context.living_choices() if c[0] != self["character"].value()]
        )


class AddCharacterForm(CollapsibleForm):
    more_label = "More"
    button = "Add"
    # "Bandit x3 9hp", so that a few foes take one line. A capital X is part of a name: "Droid X9".
    SHORTHAND = re.compile(r"[ ,]+(?:[x×] ?(?P<count>[0-9]{1,3})|(?P<max_hp>[0-9]{1,4}) ?(?i:hp))$")
    COUNTED = re.compile(r"([0-9]{1,3}) +(\S.*)")

    def adjust_fields(self) -> None:
        example = "Bandit x3 9hp" if "max_hp" in self.fields else "Bandit x3"
        # Without hit points, only a custom wound with a DC calls for Fortitude and Heal.
        self.main_names = (
            ("name", "max_hp", "con", "fort", "heal", "level") if "max_hp" in self.fields else ("name",)
        )
        if self["kind"].value() == "foe":
            self.main_names = ("name", "max_hp", "count", "minor")
            self.fields["name"].help_text = f"For several at once: {example}"
        if self.original:
            # Notes are outside the journal, and are edited on the character's page.
            del self.fields["gm_notes"]

    def action_values(self) -> dict[str, Any]:
        """Returns the fields, with any count and hit points that were typed into the name moved to their own."""
        values = super().action_values()
        if self.original and values["name"] == getattr(self.original, "name", None):
            return values
        # Only foes come in numbers.
        allowed = self.fields.keys() - (set() if values.get("kind") == "foe" else {"count"})
        while (found := self.SHORTHAND.search(values["name"][-20:])) and found.lastgroup in allowed:
            values["name"] = values["name"].removesuffix(found[0])
            values[found.lastgroup] = int(found[found.lastgroup])
        counted = self.COUNTED.fullmatch(values["name"])
        if counted and values.get("kind") == "foe" and "count" not in values:
            values |= {"count": int(counted[1]), "name": counted[2]}
        return values

    @property
    def heading(self) -> str:
        return "Add foes" if self["kind"].value() == "foe" else super().heading


class RollTableForm(HitForm):
    """One box takes the dice of whichever table is picked."""

    def adjust_fields(self) -> None:
        super().adjust_fields()
        self.main_names = ("character", "table", "roll_table", "roll_duration", "modifier", "location")
        self.more_label = "Several targets, hidden, further dice…"

    def typed_rolls(self) -> list[Roll]:
        """Returns the typed rolls, with the first box's given the purpose that the picked table rolls for."""
        roles = {table.key: table.role for table in self.context.table_set.picked}
        purpose, rolls = (
            PURPOSE_OF_ROLE[roles.get(self.cleaned_data["table"], "other")],
            super().typed_rolls(),
        )
        first = (self.cleaned_data["roll_table"] or [None])[0]
        return [roll.model_copy(update={"purpose": purpose}) if roll is first else roll for roll in rolls]

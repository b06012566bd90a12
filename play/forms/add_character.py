"""The form for adding a character or some foes."""

import re
from typing import Any

from play.forms.collapsible import CollapsibleForm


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

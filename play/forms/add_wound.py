"""The form for a wound that the GM picks or writes."""

from typing import Any

from play.forms.base import ActionForm

EFFECTS = ("until_treated", "until_healed")


class AddWoundForm(ActionForm):
    """An empty effects box keeps the effects of the row or severity, and “none” takes them away."""

    def adjust(self) -> None:
        for name in EFFECTS:
            if self._original_values().get(name) == ():
                self.initial[name] = "none"

    def is_stated(self, name: str, value: Any) -> bool:
        return bool(self.data.get(name, "").strip()) if name in EFFECTS else super().is_stated(name, value)

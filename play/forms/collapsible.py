"""The base of the forms that keep their rarer fields behind a link."""

from django import forms

from play.forms.base import ActionForm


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

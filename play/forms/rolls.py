"""A form's boxes for the rolls that can be typed in advance."""

from django import forms

from characters.player_access import anyone_takes_part
from play.forms.context import FormContext
from play.forms.roll_field import RollsField
from rules.action_base import Action
from rules.actions.time import TimeAction
from rules.dice.rolls import Purpose, Roll

LABELS: dict[Purpose, str] = {
    "injury": "Check die",
    "location": "Location die",
    "duration": "Duration",
    "push": "Push die",
    "care": "Care check",
    "chart": "Chart dice",
    "death_save": "Death save",
    "pressure": "Heal check",
    "treat": "Treatment",
    "natural": "Ten-minute saves",
    "recovery": "Recovery roll",
    "draw": "Draw die",
    "table": "Table dice",
    "check": "Check dice",
    "amount": "Other dice",
}


class DiceFields:
    """Adds dice boxes to an action's form, and reads the rolls from them."""

    def __init__(
        self,
        form: forms.Form,
        action_class: type[Action],
        purposes: list[Purpose],
        context: FormContext,
        fixing: tuple[Action, list[Roll]] | None,
    ) -> None:
        self.form, self.context = form, context
        # Passing time rolls for many characters, so its dice cannot be typed in advance.
        self.passes_time = issubclass(action_class, TimeAction)
        self.asks = context.campaign.ask_for_dice and not fixing
        self.advance_names: list[str] = []
        original, old_rolls = fixing or (None, [])
        self._add_advance_boxes(purposes, old_rolls, original.subjects if original else ())
        self.is_fix = bool(fixing)
        for button in {"roll_the_rest", "ask_players"} & form.data.keys():
            # It still holds if the action then stops for a warning, or for a check with no dice.
            form.fields[button] = forms.CharField(required=False, widget=forms.HiddenInput)
        if self.passes_time and not (self.asks or fixing):
            form.fields["own_dice"] = forms.BooleanField(required=False, label="Ask me for the dice")

    def _add_advance_boxes(
        self, purposes: list[Purpose], old_rolls: list[Roll], subjects: tuple[str, ...]
    ) -> None:
        """Adds a box for each purpose, and for each roll of the entry being fixed."""
        state = self.context.state
        # With one character, a roll names nobody, so that it follows the action to another target.
        about = {*(roll.character for roll in old_rolls), *subjects}
        several = len(about) > 1 or self.passes_time
        groups: dict[tuple[Purpose, str | None], list[Roll]] = {(p, None): [] for p in purposes}
        for roll in old_rolls:
            groups.setdefault((roll.purpose, roll.character if several else None), []).append(roll)
        for (purpose, id), rolls in groups.items():
            name = f"roll_{purpose}_{id}" if id else f"roll_{purpose}"
            label = LABELS[purpose] + (f" for {state.characters[id].name}" if id in state.characters else "")
            hint = "as it was" if rolls else "yours" if self.asks else "roll for me"
            self.form.fields[name] = RollsField(purpose, id, hint, label=label, initial=rolls or None)
            if purpose == "check" and rolls:
                help_text = "Each in turn, with ; between: passed, failed, or its dice."
                self.form.fields[name].help_text = help_text
            self.advance_names.append(name)

    def _is_changed(self, name: str) -> bool:
        field = self.form.fields[name]
        return bool(field.prepare_value(self.form.cleaned_data[name]) != field.prepare_value(field.initial))

    def rolls(self) -> list[Roll]:
        """Returns the typed rolls. A fix sends only those that were changed, and the entry keeps the others."""
        changed = [name for name in self.advance_names if self._is_changed(name)]
        return [roll for name in changed for roll in self.form.cleaned_data[name] or ()]

    def will_ask(self) -> bool:
        """Returns whether the action should stop for missing dice, rather than roll them."""
        wanted = self.asks or self.form.cleaned_data.get("own_dice")
        return bool(wanted) and "roll_the_rest" not in self.form.data

    @property
    def asks_players(self) -> bool:
        """Whether the action should wait for any rolls that players can make."""
        wanted = self.context.campaign.players_roll or "ask_players" in self.form.data
        return wanted and "roll_the_rest" not in self.form.data

    @property
    def can_ask_players(self) -> bool:
        """Whether to show the button that asks the players to roll."""
        return not (self.is_fix or self.asks_players) and anyone_takes_part(self.context.campaign)

    @property
    def may_roll(self) -> bool:
        return bool(self.advance_names) or self.passes_time

    @property
    def field_names(self) -> set[str]:
        return {*self.advance_names, "own_dice"}

    @property
    def advance_fields(self) -> list[forms.BoundField]:
        """The boxes for the rolls that can be typed before they are asked for."""
        return [self.form[name] for name in self.advance_names]

"""A form's dice: the rolls that can be typed beforehand, and the list that is asked for as they come up."""

from functools import partial
from typing import TYPE_CHECKING, Annotated

from django import forms
from pydantic import TypeAdapter

from play.forms.fields import RollsField
from rules.dice.formula import parse
from rules.dice.rolls import PURPOSES, Dice, Purpose, Roll
from rules.errors import BadDiceFaces, RollRequest
from rules.validation import FAIL_FAST
from rules.values import small_json

if TYPE_CHECKING:
    from play.forms.base import ActionForm

NEEDS: TypeAdapter[list[RollRequest]] = TypeAdapter(Annotated[list[RollRequest], FAIL_FAST])
LABELS: dict[Purpose, str] = {
    "injury": "Check die",
    "location": "Location die",
    "duration": "Healing time",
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
}
# Time passing rolls for many, so its dice cannot be typed beforehand.
ROLLS_AS_IT_GOES = ("advance", "downtime", "skip")


class DiceFields:
    def __init__(self, form: "ActionForm", old_rolls: list[Roll] | None) -> None:
        self.form, self.is_fix = form, old_rolls is not None
        self.asks = form.context.campaign.ask_for_dice and not self.is_fix
        self.beforehand: list[str] = []
        self.needs: list[RollRequest] = []
        self._add_beforehand(old_rolls or [])
        form.fields["needs"] = forms.CharField(required=False, widget=forms.HiddenInput)
        if form.action_type in ROLLS_AS_IT_GOES and not (self.asks or self.is_fix):
            form.fields["own_dice"] = forms.BooleanField(required=False, label="Ask me for the dice")
        for need in self._asked_so_far():
            self._add_need(need)

    def _add_beforehand(self, old_rolls: list[Roll]) -> None:
        state = self.form.context.state
        # With one character, a roll names nobody, so that it follows the action to another target.
        about = {
            *(roll.character for roll in old_rolls),
            *(self.form.original.subjects if self.form.original else ()),
        }
        several = len(about) > 1 or self.form.action_type in ROLLS_AS_IT_GOES
        groups: dict[tuple[Purpose, str | None], list[Roll]] = {(p, None): [] for p in self._purposes()}
        for roll in old_rolls:
            groups.setdefault((roll.purpose, roll.character if several else None), []).append(roll)
        for (purpose, id), rolls in groups.items():
            name = f"roll_{purpose}_{id}" if id else f"roll_{purpose}"
            label = LABELS[purpose] + (f" for {state.characters[id].name}" if id in state.characters else "")
            hint = "as it was" if rolls else "yours" if self.asks else "roll for me"
            self.form.fields[name] = RollsField(purpose, id, hint, label=label, initial=rolls or None)
            self.beforehand.append(name)

    def _purposes(self) -> list[Purpose]:
        """Those of the action's that the campaign's tables can call for."""
        purposes = self.form.action_class.purposes
        if self.form.action_type not in ("damage", "roll_table"):
            return list(purposes)
        used = self.form.context.table_set.features
        return [purpose for purpose in purposes if purpose == purposes[0] or purpose in used]

    def _asked_so_far(self) -> list[RollRequest]:
        try:
            needs = NEEDS.validate_json(small_json(self.form.data.get("needs") or "[]"))
            return [need for need in needs if need.purpose in PURPOSES and parse(need.dice)]
        except ValueError:
            return []

    def _add_need(self, need: RollRequest) -> None:
        dice = parse(need.dice).description
        field = RollsField(need.purpose, need.character, dice, label=f"{need.label}: {dice}")  # type: ignore[arg-type]
        field.short = False
        field.validators.append(partial(_require_fit, need))
        self.form.fields[f"need_{len(self.needs)}"] = field
        self.needs.append(need)

    def ask_for(self, needs: list[RollRequest]) -> None:
        """Adds to the list. What the GM has typed stays in it, so dice that they have seen never change."""
        blank = {
            (n.character, n.purpose)
            for n, field in zip(self.needs, self.asked, strict=True)
            if not field.data
        }
        for need in needs:
            if (need.character, need.purpose) not in blank:
                self._add_need(need)
        self.form.data["needs"] = NEEDS.dump_json(self.needs).decode()  # type: ignore[index]

    def _is_changed(self, name: str) -> bool:
        field = self.form.fields[name]
        return bool(field.prepare_value(self.form.cleaned_data[name]) != field.prepare_value(field.initial))

    def rolls(self) -> list[Roll]:
        # A fix sends only the dice that were changed. The entry keeps the others.
        changed = [name for name in self.beforehand if self._is_changed(name)]
        names = [*changed, *(field.name for field in self.asked)]
        return [roll for name in names for roll in self.form.cleaned_data[name] or ()]

    def will_ask(self) -> bool:
        wanted = self.asks or self.form.cleaned_data.get("own_dice")
        return bool(wanted) and "roll_the_rest" not in self.form.data

    @property
    def names(self) -> set[str]:
        return {*self.beforehand, *(field.name for field in self.asked), "own_dice"}

    @property
    def typed(self) -> list[forms.BoundField]:
        return [self.form[name] for name in self.beforehand]

    @property
    def asked(self) -> list[forms.BoundField]:
        return [self.form[f"need_{n}"] for n in range(len(self.needs))]


def _require_fit(need: RollRequest, rolls: list[Roll]) -> None:
    """Refuses a die in the box where it was typed, which the rules would not know."""
    try:
        Dice("", rolls).roll(need)
    except BadDiceFaces as misfit:
        raise forms.ValidationError(misfit.message) from None

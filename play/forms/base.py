"""The form of any action: its fields, the action that they make, and its refusals beside the right field."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import QueryDict
from pydantic import ValidationError
from pydantic.fields import FieldInfo

from campaigns.base_forms import OnceForm
from journal.errors import Stale
from play import confirmation
from play.forms import adapter
from play.forms.context import FormContext
from play.forms.fields import PickField
from play.forms.rolls import DiceFields
from rules.actions.base import Action, Pick
from rules.dice.rolls import Roll
from rules.errors import BadDiceFaces, ConfirmNeeded, Refused, RollNeeded
from rules.problems import problems
from rules.tables.table import Healing
from rules.values import Value

SUBJECTS = ("character", "wound", "lasting")
LATER_CHART = "chart_for_"
NEEDS_HIT_POINTS = {"max_hp", "hp", "con", "con_damage", "level", "minor"}


class ActionForm(OnceForm):
    # The template of the action's own fields.
    layout: ClassVar[str] = "play/forms/plain.html"
    # Fields that the form leaves out, or makes by hand.
    omitted: ClassVar[tuple[str, ...]] = ()
    # Its button's words, where the action's title would not do.
    button: ClassVar[str] = ""

    confirmed = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        action_class: type[Action],
        context: FormContext,
        data: QueryDict | None = None,
        fixing: tuple[Action, list[Roll]] | None = None,
        auto_id: str = "act_%s",
    ) -> None:
        super().__init__(
            data.copy() if data is not None else None, auto_id=auto_id, use_required_attribute=False
        )
        self.action_class, self.context = action_class, context
        self.original = fixing[0] if fixing else None
        # By form field, the path to its place in the action, and what the action says about it.
        self.places = {"_".join(path): (path, info) for path, info in self._action_fields(action_class)}
        for name, (path, info) in self.places.items():
            self.fields[name] = adapter.field_for(path[-1], info, context)
            self.fields[name].required &= len(path) == 1
            self.initial[name] = None if info.is_required() else info.default
        self.initial.update(self.suggested() | self._opened_with())
        self.dice = DiceFields(self, fixing[1] if fixing else None)
        if action_class.needs_version and not fixing:
            self.fields["version"] = forms.IntegerField(
                initial=context.campaign.version, required=False, widget=forms.HiddenInput
            )
        # A warning to show, and the value of the button that accepts it.
        self.warning = self.go_ahead = ""
        self.adjust()
        self._offer_what_was_picked()
        if "tap" in self.data:
            self._fill_in()

    def _fill_in(self) -> None:
        """A one-tap button sends only some values. If it stops to ask, the form shows the rest as they stand."""
        data: Any = self.data
        for name in self.fields.keys() - data.keys():
            field = self.fields[name]
            value = field.prepare_value(self.get_initial_for_field(field, name))
            if field.show_hidden_initial:
                data[f"initial-{name}"] = "" if value is None else str(value)
            # A box that a button leaves out is unticked, unless the form edits only what it is sent.
            if value is not None and (field.show_hidden_initial or not isinstance(value, bool)):
                data.setlist(name, list(map(str, value if isinstance(value, list | tuple) else [value])))

    def _offer_what_was_picked(self) -> None:
        """An entry or a sheet may name a table that has since been put away. Saving must not drop it unasked."""
        for name, field in self.fields.items():
            picked = field.prepare_value(self.initial.get(name))
            if isinstance(field, PickField) and isinstance(picked, str) and not field.widget.is_hidden:
                choices: Any = field.choices
                field.choices = choices if picked in dict(choices) else [*choices, (picked, "As it was")]

    def _action_fields(self, model: type[Value], *outer: str) -> Iterator[tuple[tuple[str, ...], FieldInfo]]:
        for name, info in model.model_fields.items():
            parts = [*adapter.parts_of(info.annotation), *info.metadata]
            inner = [p for p in parts if isinstance(p, type) and issubclass(p, Value) and p is not Healing]
            if name in self.omitted or (name in Action.model_fields and not outer) or self._is_moot(name):
                continue
            if inner and not any(isinstance(part, Pick) for part in parts):
                yield from self._action_fields(inner[0], name)
            else:
                yield (*outer, name), info

    def _is_moot(self, name: str) -> bool:
        """Fields that mean nothing in this campaign."""
        state = self.context.state
        if name == "location_table":
            return len(self.context.tables("location")) < 1 + (state.system == "severity")
        if name == "fatigue" and "settings" not in self.action_class.model_fields:
            return not state.settings.fatigue
        return name in NEEDS_HIT_POINTS and state.system == "severity"

    def _opened_with(self) -> dict[str, Any]:
        if self.original is None:
            for name in self.fields.keys() & self.context.about.keys() & set(SUBJECTS):
                self.fields[name].widget = forms.HiddenInput()
            return {name: value for name, value in self.context.about.items() if name in self.places}
        stated = self.original.stated()
        parts: dict[tuple[str, ...], Any] = {(name,): value for name, value in stated.items()}
        for name, value in stated.items():
            if isinstance(value, Value):
                parts |= {(name, inner): getattr(value, inner) for inner in value.model_fields_set}
        return {name: parts[path] for name, (path, _) in self.places.items() if parts.get(path) is not None}

    # What a particular form may change

    def suggested(self) -> dict[str, Any]:
        """What the fields start with, other than the action's defaults."""
        return {}

    def adjust(self) -> None:
        """Adds to the generated fields, or changes them."""

    def is_stated(self, name: str, value: Any) -> bool:
        return value not in (None, "") and value != self.places[name][1].default and value != []

    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for name, ((*outer, last), _) in self.places.items():
            if name in self.cleaned_data and self.is_stated(name, value := self.cleaned_data[name]):
                (values.setdefault(outer[0], {}) if outer else values)[last] = value
        return values

    def typed_rolls(self) -> list[Roll]:
        return self.dice.rolls()

    def offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def is_ready(self) -> bool:
        """Whether its action can be played now."""
        return self.is_valid()

    # From the fields to the action, and from its refusal back to the fields

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        shown = {path[0] for path, _ in self.places.values()}
        unshown = {name: value for name, value in self._original_values().items() if name not in shown}
        dice = {"rolls": self.typed_rolls(), "ask": self.dice.will_ask()}
        try:
            self.action = self._as_confirmed(self.action_class.model_validate(unshown | self.values() | dice))
        except ValidationError as error:
            for problem in problems(error):
                self.add_visible_error(self._field_at([str(part) for part in problem.path]), problem.sentence)
        return None

    def _as_confirmed(self, action: Action) -> Action:
        """Returns the action with the warnings that the GM has accepted, and the version that they saw."""
        if self.original:
            # A fix's preview says who would die.
            return action.model_copy(update={"confirm": True})
        self.data["confirmed"] = confirmed = self.data.get("go_ahead") or self.cleaned_data["confirmed"]  # type: ignore[index]
        update = {
            "confirm": confirmation.decode(action, confirmed),
            "version": self.cleaned_data.get("version"),
        }
        return self.action_class.model_validate(
            {name: getattr(action, name) for name in action.model_fields_set} | update
        )

    def _field_at(self, path: list[str]) -> str | None:
        """The field for that part of the action, a patient's field in downtime, or the first within that part."""
        within = [name for name, (place, _) in self.places.items() if list(place[:1]) == path[:1]]
        return next(
            (n for n in ("_".join(path[:2]), "-".join(path[1:3]), *path[:1], *within) if n in self.fields),
            None,
        )

    def _original_values(self) -> Mapping[str, Any]:
        return self.original.stated() if self.original else {}

    def add_visible_error(self, name: str | None, message: str) -> None:
        is_shown = name in self.fields and not self.fields[name].widget.is_hidden
        self.add_error(name if is_shown else NON_FIELD_ERRORS, message)

    def refuse(self, refusal: Refused) -> None:
        """Readies the form to be shown again, with what was typed and what is still wanted."""
        if isinstance(refusal, RollNeeded):
            self.dice.ask_for(refusal.needs)
        elif isinstance(refusal, ConfirmNeeded):
            accepted = confirmation.decode(self.action, self.data["confirmed"])
            self.warning = refusal.message
            self.go_ahead = confirmation.encode(self.action, [*accepted, *refusal.keys])
        elif isinstance(refusal, Stale):
            # What the GM confirmed was about the campaign as it stood then.
            self.data["version"], self.data["confirmed"] = str(self.context.campaign.version), ""  # type: ignore[index]
            self.add_visible_error(None, refusal.message)
        else:
            hint = " Type a total like this: =12." if isinstance(refusal, BadDiceFaces) else ""
            self.add_visible_error(refusal.field, refusal.message + hint)

    # For templates

    @property
    def action_type(self) -> str:
        name: str = self.action_class.model_fields["type"].default
        return name

    @property
    def heading(self) -> str:
        context, title = self.context, self.action_class.title
        injury = context.wound or context.lasting
        if self.original or not context.character:
            return title
        return f"{title}: {context.character.name}" + (f"’s {injury.name}" if injury else "")

    @property
    def only_asks(self) -> bool:
        """A one-tap action that has stopped for dice or a warning shows nothing else."""
        was_tapped = "tap" in self.data or "only_asks" in self.data
        is_mistaken = self.errors.keys() - {field.name for field in self.dice.asked}
        return was_tapped and bool(self.warning or self.dice.needs) and not is_mistaken

    @property
    def verb(self) -> str:
        return self.button or self.action_class.title

    @property
    def own_fields(self) -> list[forms.BoundField]:
        others = self.dice.names
        return [
            f for f in self.visible_fields() if f.name not in others and not f.name.startswith(LATER_CHART)
        ]

    @property
    def general_errors(self) -> list[str]:
        """Those that have no visible field to stand beside."""
        hidden = [f"{field.label}: {error}" for field in self.hidden_fields() for error in field.errors]
        return [*map(str, self.non_field_errors()), *hidden]

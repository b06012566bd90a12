"""The base of every action's form: it generates the fields, builds the action and shows refusals."""

from collections.abc import Mapping
from typing import Any, ClassVar, cast

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.http import QueryDict
from pydantic import ValidationError

from campaigns.base_forms import OnceForm
from journal.errors import Stale
from play import confirmation_token
from play.forms import adapter, numbers
from play.forms.context import Choices, FormContext
from play.forms.fields import PickField
from play.forms.paths import action_fields, field_name, stated_values
from play.forms.questions import Questions
from play.forms.roll_field import HOW_TO_TYPE_A_TOTAL
from play.forms.rolls import DiceFields
from rules.action_base import Action
from rules.actions.time import TimeAction
from rules.dice.rolls import Purpose, Roll
from rules.errors import BadDiceFaces, ConfirmNeeded, Refused, RollNeeded
from rules.problems import problems

# The fields that say whom or what a form is about.
SUBJECTS = ("character", "wound", "lasting")
LATER_CHART_PREFIX = "chart_for_"


class ActionForm(OnceForm):
    """A form whose valid data gives `action`. With `fixing`, it starts from a recorded action and its rolls."""

    # The template of the action's own fields.
    layout: ClassVar[str] = "play/forms/plain.html"
    # Fields that the form leaves out, or makes by hand.
    omitted: ClassVar[tuple[str, ...]] = ()
    # The submit button's label, if it is not the action's title.
    button: ClassVar[str] = ""

    # True if the form is ready to send as it opens, so that its button takes the focus.
    starts_on_button = False
    # A second submit button: the name of the box that it ticks, and its label.
    other_button: tuple[str, str] | None = None
    # The dice that the form itself has rolled, for the report.
    working = ""

    data: QueryDict
    confirmed = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        action_class: type[Action],
        context: FormContext,
        data: QueryDict | None = None,
        fixing: tuple[Action, list[Roll]] | None = None,
        auto_id: str = "act_%s",
    ) -> None:
        super().__init__(None if data is None else data.copy(), auto_id=auto_id, use_required_attribute=False)
        self.action_class, self.context = action_class, context
        self.action_type: str = action_class.model_fields["type"].default
        self.original = numbers.with_numbers_by_name(fixing[0], context.state) if fixing else None
        # By form field: the path to the action's field that it fills, and that field's definition.
        asked = action_fields(action_class, context.state, self._is_asked)
        self.paths = {field_name(*path): (path, info) for path, info in asked}
        for name, (path, info) in self.paths.items():
            self.fields[name] = adapter.field_for(path[-1], info, context)
            self.fields[name].required &= len(path) == 1
            self.initial[name] = None if info.is_required() else info.default
        self.initial.update(self.initial_values() | self._given_values())
        self.dice = DiceFields(self, action_class, self.advance_purposes(), context, fixing)
        self.questions = Questions(self)
        if action_class.needs_version and not fixing:
            self.fields["version"] = forms.IntegerField(
                initial=context.campaign.version, required=False, widget=forms.HiddenInput
            )
        # A warning to show, and the value of the button that accepts it.
        self.warning = self.go_ahead = ""
        self.adjust_fields()
        self._keep_picked_choices()
        if "tap" in self.data:
            self._add_missing_values()

    def _add_missing_values(self) -> None:
        """Adds the initial value of each field that a one-tap button did not send, in case the form is shown."""
        data = self.data
        for name in self.fields.keys() - data.keys():
            field = self.fields[name]
            value = field.prepare_value(self.get_initial_for_field(field, name))
            if field.show_hidden_initial:
                data[f"initial-{name}"] = "" if value is None else str(value)
            # A box that a button leaves out is unticked, unless the form edits only what it is sent.
            if value is not None and (field.show_hidden_initial or not isinstance(value, bool)):
                data.setlist(name, as_posted(value))

    def _keep_picked_choices(self) -> None:
        """Adds each list's initial value to its choices, so that saving keeps a table that is no longer in play."""
        for name, field in self.fields.items():
            picked = field.prepare_value(self.initial.get(name))
            if isinstance(field, PickField) and isinstance(picked, str) and not field.widget.is_hidden:
                choices = self.choices_of(name)
                field.choices = choices if picked in dict(choices) else [*choices, (picked, "As it was")]

    def _is_asked(self, name: str) -> bool:
        """Returns whether to show the field: if it is relevant, or if the entry being fixed gave it a value."""
        if name in self.omitted or name in numbers.OWN_FIELDS:
            return False
        return self.is_relevant(name) or name in self._original_values()

    def _given_values(self) -> dict[str, Any]:
        """Returns initial values from the entry being fixed, or else from the address, hiding any subject it names."""
        if self.original is None:
            for name in self.fields.keys() & self.context.about.keys() & set(SUBJECTS):
                self.fields[name].widget = forms.HiddenInput()
            return {name: value for name, value in self.context.about.items() if name in self.paths}
        parts = stated_values(self.original)
        return {name: parts[path] for name, (path, _) in self.paths.items() if parts.get(path) is not None}

    # For subclasses to override or call

    def is_relevant(self, name: str) -> bool:
        """Returns whether the field means anything in this campaign's ruleset, settings and tables."""
        return True

    def advance_purposes(self) -> list[Purpose]:
        """Returns the purposes of the rolls that can be typed before they are asked for."""
        return [] if issubclass(self.action_class, TimeAction) else list(self.action_class.purposes)

    def initial_values(self) -> dict[str, Any]:
        """Returns the initial values that differ from the action's defaults."""
        return {}

    def adjust_fields(self) -> None:
        """Adds to the generated fields, or changes them."""

    def is_stated(self, name: str, value: Any) -> bool:
        """Returns whether to pass the field's value to the action, rather than leave it out."""
        return value not in (None, "") and value != self.paths[name][1].default and value != []

    def action_values(self) -> dict[str, Any]:
        """Returns the action's own fields, from the cleaned data."""
        values: dict[str, Any] = {}
        for name, ((*outer, last), _) in self.paths.items():
            if name in self.cleaned_data and self.is_stated(name, value := self.cleaned_data[name]):
                (values.setdefault(outer[0], {}) if outer else values)[last] = value
        return values

    def typed_rolls(self) -> list[Roll]:
        return [*self.dice.rolls(), *self.questions.rolls()]

    def paths_within(self, outer: str) -> dict[str, str]:
        """Returns the form fields that fill the action's nested field `outer`, each with its key in that field."""
        return {name: path[-1] for name, (path, _) in self.paths.items() if path[0] == outer}

    def set_choices(self, name: str, choices: Choices) -> None:
        cast(forms.ChoiceField, self.fields[name]).choices = choices

    def choices_of(self, name: str) -> Choices:
        return list(cast(Any, self.fields[name]).choices)

    def is_ready(self) -> bool:
        """Returns whether the form's action can be played now."""
        return self.is_valid()

    # From the fields to the action, and from its refusal back to the fields

    def clean(self) -> dict[str, Any] | None:
        if self.errors:
            return None
        shown = {path[0] for path, _ in self.paths.values()}
        unshown = {name: value for name, value in self._original_values().items() if name not in shown}
        dice = {"rolls": self.typed_rolls(), "ask": self.dice.will_ask()}
        try:
            self.action = self._as_confirmed(
                self.action_class.model_validate(unshown | self.action_values() | dice)
            )
        except ValidationError as error:
            for problem in problems(error):
                self.add_visible_error(self._field_at([str(part) for part in problem.path]), problem.sentence)
        return None

    def _as_confirmed(self, action: Action) -> Action:
        """Returns the action with the warnings that the GM has accepted, and the version that they saw."""
        if self.original:
            # A fix's preview says who would die.
            return action.model_copy(update={"confirm": True})
        self.data["confirmed"] = confirmed = self.data.get("go_ahead") or self.cleaned_data["confirmed"]
        update = {
            "confirm": confirmation_token.decode(action, confirmed),
            "version": self.cleaned_data.get("version"),
        }
        return self.action_class.model_validate(
            {name: getattr(action, name) for name in action.model_fields_set} | update
        )

    def _field_at(self, path: list[str]) -> str | None:
        """Returns the name of the form field that should show an error at that path in the action."""
        within = self.paths_within(path[0]) if path else ()
        # A nested value's field, a patient's field in downtime, a plain field, or the first in a nested value.
        candidates = (field_name(*path[:2]), "-".join(path[1:3]), *path[:1], *within)
        return next((name for name in candidates if name in self.fields), None)

    def _original_values(self) -> Mapping[str, Any]:
        """Returns the fields that were given in the entry being fixed."""
        return self.original.stated() if self.original else {}

    def add_visible_error(self, name: str | None, message: str) -> None:
        """Adds the error beside the field, or above the form if that field is missing or hidden."""
        is_shown = name in self.fields and not self.fields[name].widget.is_hidden
        self.add_error(name if is_shown else NON_FIELD_ERRORS, message)

    def show_refusal(self, refusal: Refused) -> None:
        """Adds to the form what the refusal calls for: dice boxes, a warning to confirm, or an error."""
        if isinstance(refusal, RollNeeded):
            self.questions.ask_for(refusal.needs, refusal.entry)
        elif isinstance(refusal, ConfirmNeeded):
            self.questions.ask_for([])
            accepted = confirmation_token.decode(self.action, self.data.get("confirmed", ""))
            self.warning = refusal.message
            self.go_ahead = confirmation_token.encode(self.action, [*accepted, *refusal.keys])
        elif isinstance(refusal, Stale):
            # What the GM confirmed was about the campaign as it stood then.
            self.data["version"], self.data["confirmed"] = str(self.context.campaign.version), ""
            self.add_visible_error(None, refusal.message)
        else:
            hint = f" {HOW_TO_TYPE_A_TOTAL}" if isinstance(refusal, BadDiceFaces) else ""
            field = self._field_at(refusal.field.split(".", 1)) if refusal.field else None
            self.add_visible_error(field, refusal.message + hint)

    # For templates

    @property
    def heading(self) -> str:
        context, title = self.context, self.action_class.title
        injury = context.wound or context.lasting
        if self.original or not context.character:
            return title
        return f"{title}: {context.character.name}" + (f"’s {injury.name}" if injury else "")

    @property
    def shows_only_question(self) -> bool:
        """Whether to hide the action's own fields, as when a one-tap action has stopped for dice or a warning."""
        was_tapped = "tap" in self.data or "shows_only_question" in self.data
        return was_tapped and bool(self.warning or self.questions.asked) and not self._has_own_errors

    @property
    def asks_checks(self) -> bool:
        """Whether open checks are all that holds the action up, so that its own fields can be folded away."""
        return bool(self.questions.open_checks) and not self._has_own_errors

    @property
    def _has_own_errors(self) -> bool:
        """Whether there is an error anywhere but in the boxes for the rolls and checks that were asked for."""
        return bool(self.errors.keys() - self.questions.field_names)

    @property
    def may_repeat_checks(self) -> bool:
        """Whether the action could make the same check again, so that one answer can do for the rest."""
        is_one_round = (self.data.get("count"), self.data.get("unit")) == ("1", "round")
        return issubclass(self.action_class, TimeAction) and not is_one_round

    @property
    def button_label(self) -> str:
        return self.button or self.action_class.title

    @property
    def own_fields(self) -> list[forms.BoundField]:
        """The visible fields, without those for dice and for a fix's later hits."""
        others = self.dice.field_names | self.questions.field_names
        return [
            f
            for f in self.visible_fields()
            if f.name not in others and not f.name.startswith(LATER_CHART_PREFIX)
        ]

    @property
    def general_errors(self) -> list[str]:
        """The errors that belong to no visible field."""
        hidden = [f"{field.label}: {error}" for field in self.hidden_fields() for error in field.errors]
        return [*map(str, self.non_field_errors()), *hidden]


def as_posted(value: object) -> list[str]:
    """Returns the values that a browser sends for a field with that value."""
    if value is None or isinstance(value, bool):
        return ["on"] if value else []
    return list(map(str, value if isinstance(value, list | tuple) else [value]))

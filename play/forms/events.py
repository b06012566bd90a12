"""The forms that call for an event, and that add or clear a condition."""

import re
from typing import Any, get_args

from django import forms

from play.forms.base import ActionForm
from rules.status import stacking_in
from rules.time import SHORT_UNITS, Unit
from rules.words import capital, normalized

UNITS: tuple[Unit, ...] = get_args(Unit)


class EventForm(ActionForm):
    button = "Go ahead"

    def is_relevant(self, name: str) -> bool:
        spans = filter(None, self.context.state.ruleset.events.values())
        takes_days = any(span.unit not in SHORT_UNITS for span in spans)
        return name != "rest" or (takes_days and self.context.relevance.rest_matters)

    def initial_values(self) -> dict[str, Any]:
        context = self.context
        whom = [context.character] if context.character else context.state.active_party
        events = context.event_choices()
        return {"characters": [each.id for each in whom], "name": events[0][0] if len(events) == 1 else None}

    def adjust_fields(self) -> None:
        name = self.fields["name"]
        self.starts_on_button = bool(self.initial["name"])
        name.error_messages = name.error_messages | {"required": "Pick what happens."}
        # A button or an old entry may name one that is not on offer.
        if (given := self["name"].value()) and given not in dict(choices := self.choices_of("name")):
            self.set_choices("name", [*choices, (given, capital(given))])
        if not self.choices_of("name"):
            name.help_text = (
                "Nothing in this campaign’s ruleset, tables or wounds waits for a rest or a cure."
            )
        elif any(self.context.state.ruleset.events.values()):
            name.help_text = "Any time that it takes passes for everyone."

    def clean_characters(self) -> list[str]:
        if not self.cleaned_data["characters"] and self.context.state.living:
            raise forms.ValidationError("Tick at least one character.")
        return list(self.cleaned_data["characters"])

    def is_stated(self, name: str, value: Any) -> bool:
        is_party = name == "characters" and value == [each.id for each in self.context.state.active_party]
        return super().is_stated(name, value) and (not is_party or name in self._original_values())

    @property
    def heading(self) -> str:
        """The event's own name, once it has stopped to ask something."""
        name = self["name"].value()
        return capital(name) if name and (self.questions.asked or self.warning) else super().heading

    @property
    def may_repeat_checks(self) -> bool:
        return self.context.state.ruleset.takes_time(self["name"].value())


class ConditionForm(ActionForm):
    """The form for a condition. Its box also takes stacks and a time, as in "2 bleeding for 3 rounds"."""

    button = "Save"
    TIME = re.compile(rf" (?:for )?(?:(?P<count>[0-9]{{1,6}}) ?|an? )(?P<unit>{'|'.join(UNITS)})s?$")
    UNREAD_TIME = re.compile(r" for [0-9]")
    STACKS = re.compile(r"(?P<before>[0-9]{1,6}) (?P<name>.+)|(?P<first>.+) x?(?P<after>[0-9]{1,6})")

    def is_relevant(self, name: str) -> bool:
        return name != "stacks" or bool(self._stacking_conditions)

    @property
    def _stacking_conditions(self) -> tuple[str, ...]:
        return stacking_in(self.context.state.ruleset)

    def adjust_fields(self) -> None:
        example = next((f"2 {name}" for name in self._stacking_conditions), "stunned")
        self.fields["condition"].help_text = f"You can type it all here: {example} for 3 rounds"
        for name, hint in {"stacks": "1, or all to clear", "count": "no end"}.items():
            if name in self.fields:
                self.fields[name].help_text, self.fields[name].widget.attrs["placeholder"] = "", hint
        self.order_fields(["character", "condition", "count", "unit", "stacks"])

    def action_values(self) -> dict[str, Any]:
        values = super().action_values()
        typed = normalized(values["condition"])
        if typed in self.context.conditions() or typed == self._original_values().get("condition"):
            return values
        if time := self.TIME.search(typed):
            typed = typed[: time.start()]
            values |= {"count": int(time["count"] or 1), "unit": time["unit"]}
        elif self.UNREAD_TIME.search(typed):
            self.add_error("condition", "Write its time as a number and a unit, such as: for 3 rounds")
        stacks = self.STACKS.fullmatch(typed)
        if stacks and (name := stacks["name"] or stacks["first"]) in self._stacking_conditions:
            typed, values["stacks"] = name, int(stacks["before"] or stacks["after"])
        return values | {"condition": typed}

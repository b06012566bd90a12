"""Makes a Django form field from a field of an action. The action still does the validating."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from django import forms
from pydantic.fields import FieldInfo

from play.forms import fields
from play.forms.context import Choices, FormContext
from rules.action_base import ChoiceOf
from rules.effects import Effect
from rules.notation.rule_list import Rules
from rules.settings import setting_in_words
from rules.tables.table import Healing
from rules.values import MAX_NOTE
from rules.words import capital

# Draws a few radio buttons or boxes as buttons in a row.
CHIPS = {"class": "options"}
CHOICE_LABELS = {
    "none": "No rest",
    "sleep": "Ordinary sleep",
    "full": "Full days of rest",
    "advantage": "An advantage on a d20 roll",
    "melee": "+1 on a melee check",
    "own": "Their die",
    "opponent": "The winner’s",
    "usual": "The usual",
} | {unit: f"{unit}s" for unit in ("round", "minute", "hour", "day", "week", "month")}


@lru_cache(maxsize=1_024)
def parts_of(info: FieldInfo) -> tuple[Any, ...]:
    """Returns the types and the metadata of an action's field."""
    return *_annotation_parts(info.annotation), *info.metadata


def _annotation_parts(annotation: Any) -> Iterator[Any]:
    """Yields the types and the metadata in an annotation, looking inside unions and `Annotated`."""
    if get_origin(annotation) in (Annotated, Union, UnionType):
        for part in get_args(annotation):
            yield from _annotation_parts(part)
    elif annotation is not NoneType:
        yield annotation


def field_for(name: str, info: FieldInfo, context: FormContext) -> forms.Field:
    """Returns the form field that suits the type of the action's field."""
    parts = parts_of(info)
    options: dict[str, Any] = {
        "label": info.title or name.replace("_", " ").capitalize(),
        "help_text": info.description or "",
        "required": info.is_required(),
    }
    if pick := next((part for part in parts if isinstance(part, ChoiceOf)), None):
        return _pick_field(pick.what, name, context, options)
    if values := [value for part in parts if get_origin(part) is Literal for value in get_args(part)]:
        return _choice_field(values, info.default is None, options)
    if bool in parts:
        return forms.BooleanField(label=options["label"], help_text=options["help_text"], required=False)
    if int in parts:
        return forms.IntegerField(**options)
    if Rules in parts:
        return fields.RulesField(**options)
    if Healing in parts:
        return fields.HealingField(**options)
    if tuple[Effect, ...] in parts:
        return fields.EffectsField(**options)
    longest = max((getattr(part, "max_length", 0) for part in parts), default=0)
    if longest > MAX_NOTE:
        return forms.CharField(widget=forms.Textarea({"rows": 16}), strip=False, **options)
    widget = forms.Textarea({"rows": 2}) if longest == MAX_NOTE else forms.TextInput({"autocomplete": "off"})
    return forms.CharField(widget=widget, **options)


def _choice_field(values: list[Any], may_be_empty: bool, options: dict[str, Any]) -> forms.Field:
    """Returns a drop-down list of the values of a `Literal`."""
    words = {value: setting_in_words(value) for value in values}
    choices = [
        (v, CHOICE_LABELS.get(v) or (f"d{v}" if isinstance(v, int) else w[0].upper() + w[1:]))
        for v, w in words.items()
    ]
    coerce: Any = type(values[0])
    field = forms.TypedChoiceField(
        choices=[("", "As usual" if "sleep" in values else "—")] * may_be_empty + choices,
        coerce=coerce,
        empty_value=None,
        **options,
    )
    field.short = max(len(label) for _, label in choices) < 16  # type: ignore[attr-defined]
    return field


def _pick_field(what: str, name: str, context: FormContext, options: dict[str, Any]) -> forms.Field:
    """Returns the field for something that is picked from the campaign, such as a character or a table."""
    blank = [] if options["required"] else [("", "As usual" if what == "location_table" else "—")]
    match what:
        case "characters":
            return fields.PickManyField(choices=context.living_choices, **options)
        case "tags":
            tags = [(tag, capital(tag)) for tag in context.state.ruleset.hit_tags]
            options["label"] = "The hit is"
            return fields.PickManyField(choices=tags, widget=forms.CheckboxSelectMultiple(CHIPS), **options)
        case "chart" | "hit_track" | "healed_track" | "event":
            choices: dict[str, Callable[[], Choices]] = {
                "chart": lambda: context.table_choices("chart"),
                "hit_track": context.hit_track_choices,
                "healed_track": context.healed_track_choices,
                "event": context.event_choices,
            }
            return fields.PickField(choices=choices[what](), widget=forms.RadioSelect(CHIPS), **options)
        case "row":
            return fields.TableRowField(choices=lambda: blank + context.row_choices(), **options)
        case "location":
            return fields.LocationField(widget=fields.SuggestionInput(context.locations()), **options)
        case "day" | "past_day":
            return fields.DayField(context.dates, past=what == "past_day", **options)
        case "cause":
            return fields.CauseField(widget=fields.SuggestionInput(context.foes()), **options)
        case "condition" | "wound_name":
            suggestions = context.conditions() if what == "condition" else context.wound_names()
            return forms.CharField(widget=fields.SuggestionInput(suggestions), **options)
    lists: dict[str, Callable[[], Choices]] = {
        "character": context.character_choices,
        "wound": context.wound_choices,
        "lasting": context.lasting_choices,
        "table": context.table_choices,
        "location_table": lambda: context.table_choices("location"),
    }
    return fields.PickField(choices=lambda: blank + lists[what](), **options)

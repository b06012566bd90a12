"""The forms for a hit, for healing, and for a roll on a table."""

from functools import cached_property
from typing import Any

from journal.perform import server_seed
from play.forms.amount_field import AmountField
from play.forms.base import ActionForm
from play.forms.collapsible import CollapsibleForm
from rules.dice.rolls import Purpose, Roll
from rules.engine.table_rolls import PURPOSE_OF_ROLE


class AmountForm(ActionForm):
    """The base of the forms whose amount, if they have one, may be typed as a sum or as dice."""

    def adjust_fields(self) -> None:
        super().adjust_fields()
        if plain := self.fields.get("amount"):
            self.fields["amount"] = AmountField(
                server_seed(self.context.campaign, "amount"), label=plain.label
            )

    def clean(self) -> dict[str, Any] | None:
        field = self.fields.get("amount")
        if isinstance(field, AmountField) and field.working:
            # If the form comes back with a question, the dice are not rolled again.
            self.data["amount"] = str(self.cleaned_data["amount"])
            self.working = self["amount"].help_text = field.working
        return super().clean()


class TargetsForm(CollapsibleForm):
    """The base of the forms that may wound several characters alike."""

    def adjust_fields(self) -> None:
        others = [
            choice for choice in self.context.living_choices() if choice[0] != self["character"].value()
        ]
        self.set_choices("others", others)


class HitForm(AmountForm, TargetsForm):
    def is_relevant(self, name: str) -> bool:
        return self._relevance_by_name.get(name, True)

    @cached_property
    def _relevance_by_name(self) -> dict[str, bool]:
        context, relevance = self.context, self.context.relevance
        ruleset, has_own_table = context.state.ruleset, relevance.hit_has_modifier
        return {
            "track": len(ruleset.hit_tracks) > 1,
            "tags": bool(ruleset.hit_tags),
            "chart": ruleset.uses_charts and len(context.table_set.with_role("chart")) > 1,
            "modifier": has_own_table,
            "name": has_own_table,
            "location": "location" in relevance.hit_purposes,
            "melee": relevance.procedure_reads("melee"),
            "no_wound": relevance.hit_can_wound,
        }

    def advance_purposes(self) -> list[Purpose]:
        return self.context.relevance.hit_purposes

    def initial_values(self) -> dict[str, Any]:
        return {"modifier": None, "track": next(iter(self.context.state.ruleset.hit_tracks), None)}

    def adjust_fields(self) -> None:
        super().adjust_fields()
        dice = [f"roll_{purpose}" for purpose in self.advance_purposes()]
        if "amount" in self.fields:
            # Most such hits roll nothing, so only the first table's dice are in sight.
            first_table = [name for name in dice[:1] if name in ("roll_chart", "roll_table")]
            self.main_names = ("character", "amount", "track", "tags", "chart", *first_table, "cause")
        else:
            self.main_names = ("character", "modifier", "tags", "chart", *dice, "location", "cause")
        if "modifier" in self.fields:
            self.fields["modifier"].widget.attrs["placeholder"] = "0"
        rare = ["melee dice"] * ("melee_own" in self.fields) + ["several targets", "hidden"]
        self.more_label = f"{', '.join(rare + ['no wound'] * ('no_wound' in self.fields)).capitalize()}…"


class HealForm(AmountForm):
    def adjust_fields(self) -> None:
        super().adjust_fields()
        # A second button takes one tap less than a box and a button.
        if "magical" in self.fields and not (self.is_bound or self.original or self.initial["magical"]):
            del self.fields["magical"]
            self.other_button = ("magical", "Heal by magic")

    def is_relevant(self, name: str) -> bool:
        if name == "magical":
            return self.context.relevance.magic_matters
        return name != "track" or len(self.context.healed_track_choices()) > 1

    def initial_values(self) -> dict[str, Any]:
        return {"track": next((name for name, _ in self.context.healed_track_choices()), None)}


class RollTableForm(TargetsForm):
    """The form for a roll on a table. One box takes the dice of whichever table is picked."""

    main_names = ("character", "table", "roll_table", "roll_duration", "modifier", "location", "cause")
    more_label = "Several targets, hidden, further dice…"

    def advance_purposes(self) -> list[Purpose]:
        return ["table", *self.context.relevance.further_rolls(self.context.table_set.features)]

    def typed_rolls(self) -> list[Roll]:
        """Returns the typed rolls. The first roll in the table's box takes the purpose that suits the picked table."""
        roles = {table.key: table.role for table in self.context.table_set.in_play}
        purpose = PURPOSE_OF_ROLE[roles.get(self.cleaned_data["table"], "other")]
        first = (self.cleaned_data["roll_table"] or [None])[0]
        rolls = super().typed_rolls()
        return [roll.model_copy(update={"purpose": purpose}) if roll is first else roll for roll in rolls]

"""What templates show of an open wound, on the board, its character's page and the phone."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from healing.prognosis import heals_when
from play.buttons import Button, action_path
from rules.action_base import WoundAction
from rules.actions import ACTIONS
from rules.effects import Effect, summed
from rules.engine.sources import lacking_in
from rules.locations import location_beside
from rules.notation.sentences import rule_in_words
from rules.procedures.first_aid import OWN_WOUND_PENALTY, TREATMENT_SECONDS, treatment_ends_at
from rules.state import State, Wound
from rules.status import bleeding_of, is_reminder
from rules.time import day_of, span_in_words
from rules.words import capital, join_names

if TYPE_CHECKING:
    from play.cards import CharacterCard

WOUND_ACTIONS = {type: action for type, action in ACTIONS.items() if issubclass(action, WoundAction)}


class EffectChip(NamedTuple):
    words: str
    is_reminder: bool


def chips_of(effects: tuple[Effect, ...], state: State) -> list[EffectChip]:
    """Returns a chip in words for each summed effect, marked as a reminder if it does not apply automatically."""
    return [EffectChip(str(e), bool(e.when) or is_reminder(e, state)) for e in summed(effects)]


@dataclass
class WoundCard:
    owner: CharacterCard
    wound: Wound

    def allows(self, type: str) -> bool:
        """Returns whether the action of that type is available for the wound."""
        return WOUND_ACTIONS[type].is_available(self.owner.state, self.owner.character, self.wound)

    @cached_property
    def actions(self) -> set[str]:
        """The types of the actions that are available for the wound."""
        return set(filter(self.allows, WOUND_ACTIONS))

    @cached_property
    def cures(self) -> list[Button]:
        """A button for each event that the wound waits for."""
        return self.owner.cures.for_wound(self.wound) if self.wound.rules else []

    @property
    def noted_cures(self) -> list[Button]:
        """The `cures`, with a note on each that other wounds wait for too, since an event reaches them all."""
        counts = self.owner.wounds_per_cure
        return [
            each._replace(note=f"for {counts[each]} wounds") if counts[each] > 1 else each
            for each in self.cures
        ]

    @cached_property
    def remedies(self) -> list[Button]:
        """The buttons for what can be done about the wound in play, the likeliest first."""
        id = self.wound.id
        by_action = {
            "settle_mortal": Button("Settle it", action_path("settle_mortal", wound=id, survives="on")),
            "pressure": Button("Apply pressure", action_path("pressure", wound=id)),
            "treat": Button("Start treatment", action_path("treat", wound=id)),
            "push": Button("Push through", action_path("push", wound=id)),
        }
        return [*self.noted_cures, *(button for type, button in by_action.items() if type in self.actions)]

    @property
    def count_as_treated(self) -> Button:
        """The one-tap button that marks the wound as treated, with no check."""
        return Button(
            f"Count {self.wound.name} as treated", action_path("treat_wound", wound=self.wound.id), True
        )

    @property
    def reminders(self) -> list[str]:
        """The wound's rules that cannot run in this campaign, in words."""
        lacking = lacking_in(self.wound, self.owner.state.ruleset) if self.wound.rules else {}
        return [
            f"{rule_in_words(rule)} Do this by hand: the campaign has no {join_names(sorted(names), 'or')}."
            for rule, names in lacking.items()
        ]

    @cached_property
    def bleeding(self) -> int:
        return bleeding_of(self.wound, self.owner.state) if self.owner.character.in_play else 0

    @property
    def location(self) -> str:
        return location_beside(self.wound.name, self.wound.location)

    @property
    def date_taken(self) -> str:
        return self.owner.dates.on(day_of(self.wound.taken_at))

    @property
    def effects_now(self) -> list[EffectChip]:
        return chips_of(self.wound.effects, self.owner.state)

    @property
    def changes_when_treated(self) -> bool:
        return not self.wound.treated and bool(self.wound.kind.until_treated)

    @property
    def effects_once_treated(self) -> list[EffectChip]:
        return chips_of(self.wound.kind.until_healed, self.owner.state)

    @property
    def description(self) -> str:
        """The wound's text, or "" if one of its notes repeats it, as in a row that was imported from prose."""
        return "" if self.wound.text in {effect.text for effect in self.wound.effects} else self.wound.text

    @cached_property
    def brief(self) -> str:
        """The most pressing fact about the wound, in a few words for a board row."""
        owner, wound = self.owner, self.wound
        if not owner.character.in_play:
            return ""
        if self.bleeding:
            return f"bleeding {self.bleeding}" + (", held" if wound.pressure else "")
        if wound.pushed or not (wound.treated or wound.rules):
            return "pushed" if wound.pushed else "untreated"
        heals = heals_when(owner.state, owner.character, wound, owner.dates)
        # A check's sentence starts with its name.
        checks = tuple(rule.check.label for rule in wound.rules if rule.check)
        return heals if heals.startswith(checks) else heals[0].lower() + heals[1:]

    @property
    def prognosis(self) -> list[str]:
        return self.owner.prognoses[self.wound.id]

    @property
    def aid_under_way(self) -> str:
        """Who is holding or treating the wound, in words."""
        owner, pressure, treatment = self.owner, self.wound.pressure, self.wound.treatment
        parts = [f"held by {owner.names.get(pressure.healer, 'someone')}"] if pressure else []
        if treatment:
            left = span_in_words(treatment_ends_at(treatment) - owner.state.now)
            is_too_late = owner.danger and self.wound.id in owner.danger.treated_too_late
            outcome = ", and will not finish in time" if is_too_late else ""
            parts.append(
                f"{owner.names.get(treatment.healer, 'someone')} is treating it, {left} to go{outcome}"
            )
        return "; ".join(parts)

    @property
    def needs_first_aid(self) -> bool:
        return self.owner.character.in_play and (not self.wound.treated or bool(self.bleeding))

    @property
    def first_aid_advice(self) -> str:
        """Sentences that say what is wrong, who is helping, and which checks would help."""
        name, dc = self.wound.name, self.wound.kind.dc
        parts = [f"{name}: bleeding {self.bleeding}." if self.bleeding else f"{name} is untreated."]
        if aid := self.aid_under_way:
            parts.append(f"{capital(aid)}.")
        if dc and self.allows("pressure"):
            parts.append(f"Pressure: Heal DC {dc} ({dc + OWN_WOUND_PENALTY} on yourself).")
        if dc and self.allows("treat"):
            parts.append(f"Treatment: {span_in_words(TREATMENT_SECONDS)}, then Heal DC {dc}.")
        return " ".join(parts)

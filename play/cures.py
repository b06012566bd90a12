"""The events that pages offer: rests for the party, and cures for the wound or condition that waits for them."""

from collections.abc import Iterable, Iterator

from play.buttons import Button, action_path, care_button
from rules import tracks
from rules.actions.events import AUTOMATIC, OF_HEALING
from rules.actions.rests import is_called_for, rests_of
from rules.engine.carers import care_given
from rules.engine.sources import runnable_rules
from rules.engine.values import Values
from rules.notation import steps
from rules.notation.amounts import Presence
from rules.notation.rule import Rule
from rules.state import Character, State, Wound
from rules.words import capital


def _only_treats(rule: Rule) -> bool:
    return all(isinstance(step, steps.Treat) for step in rule.all_steps)


def event_button(state: State, event: str, character: Character | None = None) -> Button:
    """Returns the one-tap button for an event. It is for the party if it is a rest, or if no character is given."""
    span, path = state.ruleset.events.get(event), action_path("event", name=event)
    if character and (character.kind == "foe" or event not in rests_of(state.ruleset)):
        path += f"&characters={character.id}"
    return Button(capital(event), path, is_one_tap=True, takes=str(span or ""))


def rest_buttons(state: State) -> list[Button]:
    return [event_button(state, event) for event in rests_of(state.ruleset)]


class Cures:
    """Finds the buttons for the events that one character's rules wait for. A rule whose "if" fails has none."""

    def __init__(self, state: State, character: Character, conditions: dict[str, int]) -> None:
        self.state, self.character, self.ruleset = state, character, state.ruleset
        self.values = Values(character, state.ruleset, conditions)

    def for_wound(self, wound: Wound) -> list[Button]:
        """Returns a button for each event that the wound waits for."""
        rules = runnable_rules(wound, self.ruleset)
        return self._buttons_for_rules(
            (each for each in rules if not (wound.treated and _only_treats(each))), wound
        )

    def for_condition(self, name: str) -> list[Button]:
        """Returns a button for each event that would end the condition, or that does something only for it."""
        is_added = any(applied.name == name for applied in self.character.marks)

        def is_about_it(rule: Rule) -> bool:
            removes = any(
                isinstance(step, steps.Remove) and step.condition == name for step in rule.all_steps
            )
            return (removes and is_added) or Presence(name) in rule.tests

        return self._buttons_for_rules(
            [*self.ruleset.condition(name).rules, *filter(is_about_it, self.ruleset.rules)]
        )

    def for_character(self) -> list[Button]:
        """Returns the cures of their conditions, and then the ruleset's other events that are not rests."""
        rests = rests_of(self.ruleset)
        others = (
            rule for rule in self.ruleset.rules if is_called_for(rule.event) and rule.event not in rests
        )
        cures = (button for name in self.values.conditions for button in self.for_condition(name))
        return list(dict.fromkeys([*cures, *self._buttons_for_rules(others)]))

    def _buttons_for_rules(self, rules: Iterable[Rule], wound: Wound | None = None) -> list[Button]:
        """Returns the buttons for the events that the rules wait for, and for events that trigger one of them."""
        if self.character.minor or not self.character.in_play:
            return []
        events = [rule.event for rule in rules if rule.event and self.values.all_hold(rule.tests, wound)]
        if not events:
            return []
        # An event may also come about through another, as magical healing may through regeneration.
        triggers = set(map(steps.Trigger, events))
        events += [
            rule.event
            for rule in self.ruleset.rules
            if rule.event and is_called_for(rule.event) and not triggers.isdisjoint(rule.all_steps)
            if self.values.all_hold(rule.tests, None)
        ]
        return self.for_events(events)

    def for_events(self, events: Iterable[str]) -> list[Button]:
        """Returns the buttons that make those events happen to the character."""
        return [button for event in dict.fromkeys(events) for button in self._button_for_event(event)]

    def _button_for_event(self, event: str) -> Iterator[Button]:
        """Yields the button that brings the event about, unless only a hit or the clock does."""
        state, character, track = self.state, self.character, self.ruleset.healed_track
        if event in self.ruleset.events:
            yield event_button(state, event, character)
        elif event in OF_HEALING and track:
            path = action_path("heal", character=character.id) + "&magical=on" * (event != "healing")
            # With nothing to restore, any amount will do.
            is_full = tracks.value_of(character, track) == tracks.max_of(character, track)
            yield Button(capital(event), path + "&amount=1" * is_full)
        elif event == "care" and not care_given(state, character).carer:
            yield care_button(character)
        elif event not in AUTOMATIC:
            yield event_button(state, event, character)

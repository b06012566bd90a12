"""Actions that make an event happen: the end of a fight, and any that the GM calls for."""

from typing import Annotated, Literal

from pydantic import Field

from rules.action_base import Action, CharacterIds, ChoiceOf
from rules.actions.roster import Retire
from rules.actions.time import TimeAction
from rules.engine.morning import HARD_TRAVEL, NIGHTLY, Nights, end_fight_effects
from rules.engine.runner import runner_of
from rules.events import EventKind
from rules.scene import Scene
from rules.state import Rest, State
from rules.time import after
from rules.values import Name, tidied
from rules.words import capital, normalized

# The events that other actions and the clock bring about.
AUTOMATIC = NIGHTLY | {"hit", "fight ends", HARD_TRAVEL}
OF_HEALING = frozenset({"healing", "magical healing"})


class EndFight(Action):
    title, summary = "End the fight", "the end of the fight"
    needs_version = True
    type: Literal["end_fight"] = "end_fight"
    characters: CharacterIds | None = Field(None, title="Who was in it")
    retire: CharacterIds = Field((), title="Clear these foes", description="Untick one to keep them.")

    def play(self, scene: Scene) -> None:
        fighters = scene.state.active_party if self.characters is None else scene.characters(self.characters)
        scene.emit(EventKind.FIGHT_ENDED)
        for character in fighters:
            end_fight_effects(scene, character)
            for procedure in scene.state.ruleset.procedures:
                procedure.end_fight(scene, character)
            runner_of(scene, character).update()
            runner_of(scene, character).trigger("fight ends")
        if self.retire:
            Retire(characters=self.retire).play(scene)


def events_on_offer(state: State) -> list[str]:
    """Returns the events for the GM to call for: the ruleset's, and any that a table or a wound waits for."""
    ruleset = state.ruleset
    waited_for = {name.removeprefix("on ") for name in state.table_set.features if name.startswith("on ")}
    waited_for |= {event for each in state.living for wound in each.wounds for event in wound.rules.by_event}
    # The `heal` action brings the healing events about, where there is one.
    automatic = AUTOMATIC | OF_HEALING if ruleset.healed_track else AUTOMATIC
    return list(dict.fromkeys([*ruleset.events, *sorted((waited_for | ruleset.own_events) - automatic)]))


class CallFor(TimeAction):
    """Makes an event, such as a rest or a cure, happen to characters. Any time that it takes first passes for all."""

    title, summary = "Rest, cure or other event", "{action.name} for {who}"
    purposes = ("check", "amount", "duration", "table")
    type: Literal["event"] = "event"
    name: Annotated[Name, tidied(normalized), ChoiceOf("event")] = Field(title="What")
    characters: CharacterIds | None = Field(None, title="Who")
    rest: Rest = Field("sleep", title="Nights", description="For an event that takes days.")

    def play(self, scene: Scene) -> None:
        state, span = scene.state, scene.state.ruleset.events.get(self.name)
        characters = state.active_party if self.characters is None else scene.characters(self.characters)
        if span:
            until = after(state.now, span.amount.constant or 1, span.unit, state.settings.days_per_month)
            self.pass_time(scene, until, Nights(self.rest))
        characters = [character for character in characters if character.in_play]
        for character in characters:
            scene.emit(EventKind.CALLED_FOR, character, text=capital(self.name))
        for character in characters:
            runner_of(scene, character).trigger(self.name)
        if span:
            self.require_unannounced_deaths_confirmed(scene)

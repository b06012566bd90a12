"""Actions with which the GM sets a character's numbers and conditions, or the campaign's settings."""

from typing import Annotated, Literal

from pydantic import Field

from rules import tracks
from rules.action_base import Action, CharacterAction, ChoiceOf
from rules.actions.numbers import NumbersByName, set_track, track_values
from rules.actions.roster import Revive
from rules.engine import added
from rules.engine.death import die
from rules.engine.runner import runner_of
from rules.errors import require
from rules.events import EventKind
from rules.notation.amounts import Amount, Span, Term
from rules.rulesets.file import LowerName
from rules.scene import Scene
from rules.settings import Settings, setting_in_words
from rules.state import Character, Number, Points, State
from rules.time import Unit
from rules.visibility import without_hidden


class SetNumbers(CharacterAction):
    """Sets only the tracks that are given."""

    title, summary = "Set numbers", "setting {who}’s numbers"
    type: Literal["set_numbers"] = "set_numbers"
    tracks: NumbersByName = {}
    hp: Number | None = Field(None, title="Hit points")
    con_damage: Number | None = Field(None, title="Constitution damage")
    fatigue: Number | None = Field(None, description="The levels that rest can remove. Wounds may add more.")

    @classmethod
    def is_available(cls, state: State, character: Character) -> bool:
        return character.in_play and bool(tracks.readings(character, state))

    def play(self, scene: Scene) -> None:
        character = self.target(scene)
        for given in track_values(self):
            track, visible = set_track(character, given, scene.state), character.visible(given.name)
            scene.emit(EventKind.NUMBER_SET, character, text=track.in_words(visible))
            if visible != given.value:
                text = f"{track.in_words(given.value)} with what is hidden"
                scene.emit(EventKind.NUMBER_SET, character, text=text, secret=True, was_hidden=True)
        self.require_deaths_confirmed(scene)


class SetCondition(CharacterAction):
    title, summary = "Set or clear a condition", "the change to {who}’s condition"
    type: Literal["set_condition"] = "set_condition"
    condition: Annotated[LowerName, ChoiceOf("condition")]
    on: bool = Field(True, title="They have it", description="Untick to clear it, even if a wound causes it.")
    stacks: Points | None = Field(None, description="How many to add or to take off, if it stacks.")
    count: Points | None = Field(None, title="For", description="Leave empty for no end.")
    unit: Unit = "round"

    def play(self, scene: Scene) -> None:
        name = self.condition
        if name == "dead" and not self.on:
            Revive(character=self.character).play(scene)
            return
        character = scene.character(self.character)
        scene.mark_changed(character)
        if name == "dead":
            die(scene, character)
        elif self.on:
            self._add(scene, character)
        else:
            require(not self.count, "Only a condition that is added has a time.", "count")
            added.remove(scene, character, name, self.stacks)
            if not self.stacks:
                character.cleared = (*(other for other in character.cleared if other != name), name)

    def _add(self, scene: Scene, character: Character) -> None:
        """Adds the condition, or only un-clears it if it has a visible cause and no stacks or time are given."""
        name, was_cleared = self.condition, self.condition in character.cleared
        character.cleared = tuple(other for other in character.cleared if other != name)
        is_back = was_cleared and name in scene.status(without_hidden(character)).conditions
        if is_back and not (self.stacks or self.count):
            return
        span = Span(Amount((Term(self.count),)), self.unit) if self.count else None
        end = runner_of(scene, character).values.span_end(scene, span, None, "") if span else None
        added.add(scene, character, name, self.stacks or 1, end)


class ChangeSettings(Action):
    """Changes only the settings that are given, from now on."""

    title, summary = "Rules settings", "the change of settings"
    type: Literal["change_settings"] = "change_settings"
    settings: Settings

    def play(self, scene: Scene) -> None:
        old, new = scene.state.settings, scene.state.settings.changed(self.settings)
        scene.state.settings = new
        for name, value in new:
            if value != getattr(old, name):
                title = Settings.model_fields[name].title
                scene.emit(EventKind.SETTING_CHANGED, name=title, text=setting_in_words(value))
        for character in scene.state.living:
            scene.mark_changed(character)
        self.require_deaths_confirmed(scene)

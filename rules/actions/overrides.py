"""Actions with which the GM sets a character's numbers and conditions, or the campaign's settings."""

from typing import Annotated, Literal

from pydantic import Field

from rules import fatigue
from rules.actions.base import Action, CharacterAction, ChoiceOf, HitPoints
from rules.actions.effort import require_fatigue
from rules.actions.roster import Revive
from rules.errors import require
from rules.events import EventKind
from rules.procedures.consequences import die
from rules.scene import Scene
from rules.settings import Settings, setting_in_words
from rules.state import AppliedCondition, Character, State
from rules.values import MAX_POINTS, Name, tidied
from rules.visibility import without_hidden
from rules.words import count_of


class SetNumbers(CharacterAction):
    """Sets only the numbers that are given."""

    title, summary = "Set numbers", "setting {who}’s numbers"
    type: Literal["set_numbers"] = "set_numbers"
    hp: HitPoints | None = Field(None, title="Hit points")
    con_damage: int | None = Field(None, ge=0, le=MAX_POINTS, title="Constitution damage")
    fatigue: int | None = Field(
        None, ge=0, description="The levels that rest can remove. Wounds may add more."
    )

    @classmethod
    def is_available(cls, state: State, character: Character) -> bool:
        return character.in_play and (character.hp is not None or state.settings.fatigue)

    def play(self, scene: Scene) -> None:
        character = self.target(scene)
        if self.hp is not None:
            require(character.max_hp, "This system has no hit points.", "hp")
            require(self.hp <= (character.max_hp or 0), f"The maximum is {character.max_hp}.", "hp")
            character.hp = self.hp
            scene.emit(EventKind.NUMBER_SET, character, text=count_of(self.hp, "hit point"))
        if self.con_damage is not None:
            require(character.max_hp, "This system does not track Constitution.", "con_damage")
            character.con_damage = self.con_damage
            text = f"{self.con_damage} Constitution damage"
            scene.emit(EventKind.NUMBER_SET, character, text=text, secret=True)
        if self.fatigue is not None:
            require_fatigue(scene.state)
            most = fatigue.fainting_level(scene.state.settings)
            require(self.fatigue <= most, f"Fatigue is at most {most}.", "fatigue")
            character.fatigue = self.fatigue
            scene.emit(EventKind.NUMBER_SET, character, text=f"fatigue {character.visible_fatigue}")
            if character.visible_fatigue != self.fatigue:
                text = f"fatigue {self.fatigue} with what is hidden"
                scene.emit(EventKind.NUMBER_SET, character, text=text, secret=True, was_hidden=True)
        self.require_deaths_confirmed(scene)


class SetCondition(CharacterAction):
    title, summary = "Set or clear a condition", "the change to {who}’s condition"
    type: Literal["set_condition"] = "set_condition"
    condition: Annotated[Name, tidied(str.lower), ChoiceOf("condition")]
    on: bool = Field(True, title="They have it", description="Untick to clear it, even if a wound causes it.")

    def play(self, scene: Scene) -> None:
        if self.condition == "dead" and not self.on:
            Revive(character=self.character).play(scene)
            return
        character = scene.character(self.character)
        if self.condition == "dead":
            die(scene, character)
            return
        scene.mark_changed(character)
        character.marks = tuple(applied for applied in character.marks if applied.name != self.condition)
        others = tuple(name for name in character.cleared if name != self.condition)
        character.cleared = others if self.on else (*others, self.condition)
        if self.on and self.condition not in scene.status(without_hidden(character)).conditions:
            passing = self.condition == "downed"
            character.marks += (AppliedCondition(self.condition, scene.state.now, passing),)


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

"""Actions for ending a fight, fatigue, exertion, and drawing or stowing gear."""

from typing import Literal

from pydantic import Field

from rules.actions.base import Action, CharacterAction, CharacterIds
from rules.actions.roster import Retire
from rules.errors import require
from rules.events import EventKind
from rules.procedures.hits import tire
from rules.procedures.morning import end_fight_effects
from rules.scene import Scene, require_able
from rules.state import Character, State
from rules.values import Label

BACKPACK_SLOTS = 2


def require_fatigue(state: State) -> None:
    require(state.settings.fatigue, "This campaign does not track fatigue. Turn it on in the settings.")


class EndFight(Action):
    title, summary = "End the fight", "the end of the fight"
    needs_version = True
    type: Literal["end_fight"] = "end_fight"
    characters: CharacterIds | None = Field(None, title="Who was in it")
    retire: CharacterIds = Field((), title="Clear these foes", description="Untick one to keep them.")

    def play(self, scene: Scene) -> None:
        fighters = scene.state.party if self.characters is None else scene.characters(self.characters)
        scene.emit(EventKind.FIGHT_ENDED)
        for character in fighters:
            end_fight_effects(scene, character)
            tire(scene, character, 1)
        if self.retire:
            Retire(characters=self.retire).play(scene)


class Fatigue(Action):
    title, summary = "Fatigue", "fatigue for {who}"
    type: Literal["fatigue"] = "fatigue"
    characters: CharacterIds = Field(min_length=1, title="Who")
    amount: int = Field(ge=-99, le=99, title="Levels", description="A negative number takes fatigue away.")
    reason: Label = Field("", description="A forced march, a long swim, hunger…")

    def play(self, scene: Scene) -> None:
        require_fatigue(scene.state)
        for character in scene.characters(self.characters):
            tire(scene, character, self.amount, self.reason)


class Exert(CharacterAction):
    title, summary = "Exert", "{who}’s exertion"
    type: Literal["exert"] = "exert"
    buys: Literal["advantage", "melee"] = Field(title="A level of fatigue buys")

    @classmethod
    def require_available(cls, state: State, character: Character) -> None:
        require_fatigue(state)
        require_able(state, character)

    def play(self, scene: Scene) -> None:
        character = self.target(scene)
        allowed = self.buys == "advantage" or scene.state.settings.fatigue_buys_melee
        refusal = "In this campaign fatigue cannot buy +1 melee. Turn that on in the settings."
        require(allowed, refusal, "buys")
        bought = "an advantage" if self.buys == "advantage" else "+1 melee"
        scene.emit(EventKind.EXERTED, character, text=bought)
        tire(scene, character, 1)


class Draw(CharacterAction):
    title, summary = "Draw or stow", "{who}’s swap"
    purposes = ("draw",)
    type: Literal["draw"] = "draw"
    slots: int = Field(
        ge=0,
        le=99,
        description="Of everything taken out or put away. Letting a thing fall is free, but harms it. "
        "An ambush can catch people empty-handed.",
    )
    backpack: bool = Field(False, title="Sheds a backpack")

    @classmethod
    def require_available(cls, state: State, character: Character) -> None:
        require_able(state, character)

    def play(self, scene: Scene) -> None:
        character = self.target(scene)
        to_beat = self.slots + BACKPACK_SLOTS * self.backpack
        die = f"1d{scene.state.settings.draw_die}"
        rolled = scene.roll(character, "draw", die, f"swap (to beat {to_beat})")
        scene.outcome["quick"] = quick = rolled.total > to_beat
        kind = EventKind.DREW_QUICKLY if quick else EventKind.DREW_SLOWLY
        scene.emit(kind, character, working=(rolled.working,))

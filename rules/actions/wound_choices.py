"""Actions that a wound's row may offer: pushing through it, and settling it if it is mortal."""

from typing import Literal

from pydantic import Field

from rules.action_base import WoundAction
from rules.engine import wounds
from rules.engine.death import die
from rules.engine.runner import runner_of
from rules.errors import require
from rules.events import EventKind
from rules.scene import Scene, require_able, require_in_play
from rules.state import Character, State, Wound
from rules.words import with_the

PUSH_HOLDS = 4


class Push(WoundAction):
    title, summary = "Push through", "{who}’s push"
    purposes = ("push", "duration")
    type: Literal["push"] = "push"
    hidden: bool = Field(False, title="If it worsens, hide it from players")

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        require(wound.if_pushed, f"{wound.name} is not a wound that can be pushed through.", "wound")
        require(not wound.pushed, f"{wound.name} is already pushed.", "wound")
        require_able(state, patient, "wound")

    def play(self, scene: Scene) -> None:
        character, wound = self.target(scene)
        rolled = scene.roll(character, "push", "1d6", f"push (holds on {PUSH_HOLDS} or more)")
        if rolled.total >= PUSH_HOLDS:
            wound.pushed = True
            scene.emit(EventKind.PUSHED, character, wound, working=(rolled.working,))
        else:
            wound.hidden |= self.hidden
            wounds.become(scene, EventKind.WORSENED, character, wound, wound.if_pushed, rolled.working)
            runner_of(scene, character).start_rules(wound)


class SettleMortal(WoundAction):
    title, summary = "Settle a mortal wound", "settling {who}’s mortal wound"
    purposes = ("duration",)
    type: Literal["settle_mortal"] = "settle_mortal"
    survives: bool = Field(title="They survive")

    @classmethod
    def require_available(cls, state: State, patient: Character, wound: Wound) -> None:
        require_in_play(patient, "wound")
        require(wound.if_survived, f"{wound.name} is not a mortal wound.", "wound")

    def play(self, scene: Scene) -> None:
        character, wound = self.target(scene)
        if self.survives:
            wounds.become(scene, EventKind.SURVIVED, character, wound, wound.if_survived)
            runner_of(scene, character).start_rules(wound)
        else:
            die(scene, character, cause="" if wound.hidden else f"of {with_the(wound.name)}", wound=wound)

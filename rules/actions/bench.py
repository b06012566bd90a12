"""The action that leaves party members behind while time goes on for them, and has them rejoin."""

from typing import Literal

from pydantic import Field

from rules.action_base import Action, CharacterIds
from rules.engine.fitness import is_fit
from rules.errors import require
from rules.events import EventKind
from rules.scene import Scene
from rules.visibility import without_hidden


class Bench(Action):
    """Benches party members, or with `on` false has them rejoin. Anyone who is already there is left as they are."""

    title, summary = "Bench", "{action.doing} {who}"
    type: Literal["bench"] = "bench"
    characters: CharacterIds = Field(min_length=1, title="Who")
    on: bool = Field(True, title="On the bench", description="Untick this to have them rejoin the party.")

    @property
    def doing(self) -> str:
        """The words that begin the action's summary."""
        return "benching" if self.on else "the return of"

    def play(self, scene: Scene) -> None:
        for character in scene.characters(self.characters):
            require(character.kind == "party", f"{character.name} is not in the party.", "characters")
            if character.benched != self.on:
                character.benched = self.on
                character.benched_to_heal = self.on and not is_fit(without_hidden(character), scene.state)
                scene.emit(EventKind.BENCHED if self.on else EventKind.REJOINED, character)

"""The charts system's hit, and the healing of hit points."""

from typing import Annotated, Literal

from pydantic import Field

from rules.actions.base import CharacterAction, ChoiceOf
from rules.actions.severity import HitAction
from rules.errors import ChartNeeded, Refused, require
from rules.events import EventKind
from rules.procedures import first_aid, hits
from rules.scene import Scene
from rules.settings import Settings
from rules.state import Character, Points
from rules.status import bleeding_of
from rules.tables.table import Table
from rules.values import Name


def hit_points(character: Character) -> tuple[int, int]:
    """Returns the present and the maximum hit points, which everyone has in this system."""
    return character.hp or 0, character.max_hp or 0


def is_wounding(character: Character, amount: int, settings: Settings) -> bool:
    """Returns whether that much damage gives the character a wound."""
    hp, max_hp = hit_points(character)
    thresholds = {"off": None, "half_hp": max_hp / 2, "con": character.con}
    rule = settings.wound_threshold
    threshold = rule if isinstance(rule, int) else thresholds[rule]
    return not character.minor and (amount >= hp or (threshold is not None and amount > threshold))


class Damage(HitAction):
    title, summary = "Hit", "hit on {who}"
    system = "charts"
    purposes = ("chart", "death_save", "location", "duration")
    type: Literal["damage"] = "damage"
    amount: Points = Field(title="Damage")
    chart: Annotated[Name, ChoiceOf("chart")] | None = Field(None, title="Damage type")
    no_wound: bool = Field(False, description="Poison, or fire with no chart: it is taken in full.")

    def play(self, scene: Scene) -> None:
        chart = self._chart(scene)
        for character in self.targets(scene):
            first_aid.break_treatments(scene, character)
            if self.no_wound or not is_wounding(character, self.amount, scene.state.settings):
                _lose_hit_points(scene, EventKind.DAMAGED, character, self.amount)
            elif chart is None:
                raise ChartNeeded(f"{self.amount} damage wounds {character.name}. Which type is it?", "chart")
            else:
                whole = f"{self.amount} {chart.name.lower()}"
                _lose_hit_points(scene, EventKind.HALVED, character, max(1, self.amount // 2), whole)
                hits.roll_on(scene, chart, hits.Hit(character, hidden=self.hidden))

    def _chart(self, scene: Scene) -> Table | None:
        """Returns the damage chart that the action names, if it names one."""
        if self.chart is None:
            return None
        try:
            table = scene.table(self.chart)
        except Refused as refusal:
            raise Refused(refusal.message, "chart") from None
        require(table.role == "chart", f"“{table.name}” is not a damage chart.", "chart")
        return table


def _lose_hit_points(
    scene: Scene, kind: EventKind, character: Character, amount: int, text: str = ""
) -> None:
    """Takes hit points from the character, and emits an event of that kind."""
    character.hp = (character.hp or 0) - amount
    # A new hit is a new cause, whatever the GM had cleared.
    character.cleared = tuple(name for name in character.cleared if name not in ("disabled", "unconscious"))
    scene.emit(kind, character, amount=amount, total=character.hp, text=text)


class Heal(CharacterAction):
    title, summary = "Heal hit points", "healing {who}"
    system = "charts"
    type: Literal["heal"] = "heal"
    amount: Points = Field(title="Hit points")
    magical: bool = False

    def play(self, scene: Scene) -> None:
        character = self.target(scene)
        hp, max_hp = hit_points(character)
        points = min(self.amount, max_hp - hp)
        character.hp = hp + points
        scene.emit(EventKind.HEALED_HP, character, amount=points, total=character.hp)
        for wound in character.wounds if self.magical and scene.state.settings.magic_stops_bleeding else ():
            if bleeding_of(character, wound):
                wound.stanched = True
                scene.emit(EventKind.STANCHED, character, wound)

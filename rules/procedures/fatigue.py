"""Fatigue: its levels and their effects, what tires a character, and sleeping it off."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from rules.action_base import Action, CharacterAction, CharacterIds
from rules.effects import Effect, SourcedEffect, condition, modifier
from rules.engine.hit import TableRoll
from rules.errors import require
from rules.events import EventKind
from rules.hooks import BoardButton, Procedure
from rules.scene import Scene, require_able
from rules.settings import Settings
from rules.state import REST_MULTIPLIER, Character, Rest, State, Wound
from rules.values import Label
from rules.words import join_names

FATIGUE = "fatigue"
TIRED = (modifier("melee", -1), modifier("disadvantage", 1))
SPENT = (modifier("melee", -2), modifier("disadvantage", 2), modifier("encumbrance", 1))
FAINTED = (
    modifier("melee", -3),
    modifier("disadvantage", 3),
    modifier("encumbrance", 1),
    condition("fainted"),
)
LEVELS: tuple[tuple[Effect, ...], ...] = ((), (), TIRED, TIRED, SPENT, SPENT, FAINTED)
BUTTONS = (
    BoardButton("Tire", "fatigue", "t", "+1 fatigue", {"amount": 1}),
    BoardButton("Fatigue…", "fatigue", "g", "Fatigue for several"),
)


def fainting_level(settings: Settings) -> int:
    return len(LEVELS) - 1 + settings.free_fatigue_shifts


def capped(level: int, settings: Settings) -> int:
    """Returns the level kept between 0 and fainting, or 0 if the campaign has no fatigue."""
    return max(0, min(level, fainting_level(settings))) if settings.fatigue else 0


def level_of(character: Character, settings: Settings) -> int:
    """Returns the character's total level: what rest can remove, and what their injuries add."""
    if character.dead or not settings.fatigue:
        return 0
    extra = sum(
        e.amount for injury in character.present_injuries for e in injury.effects if e.kind == "fatigue"
    )
    return capped(character.tracks.get(FATIGUE, 0) + extra, settings)


def tire(scene: Scene, character: Character, levels: int, reason: str = "", hidden: bool = False) -> None:
    """Adds levels of fatigue, or takes them away if `levels` is negative."""
    change, unseen = _change_level(character, levels, scene.state.settings, hidden)
    if change:
        kind = EventKind.TIRED if levels > 0 else EventKind.REFRESHED
        scene.emit(kind, character, amount=change, unseen=unseen, text=reason)


def _change_level(
    character: Character, levels: int, settings: Settings, hidden: bool = False
) -> tuple[int, int]:
    """Changes the character's fatigue, and returns the size of the change and how much of it is hidden."""
    before, visible_before = character.tracks[FATIGUE], character.visible(FATIGUE)
    character.tracks[FATIGUE] = level = capped(before + levels, settings)
    visible = visible_before if hidden else capped(visible_before + levels, settings)
    character.set_unseen(FATIGUE, level - visible)
    # At either end of the track, the true level and the one that players see can move by different amounts.
    visible_change = abs(visible - visible_before)
    change = max(abs(level - before), visible_change)
    return change, change - visible_change


class FatigueProcedure(Procedure):
    name = "fatigue"
    about = (
        "Fights, hard travel and hard tasks tire characters until they faint, and sleep takes a level away."
    )
    settings = ("fatigue", "free_fatigue_shifts", "fatigue_buys_melee")
    tracks = (FATIGUE,)

    def form_fields(self, settings: Settings) -> tuple[str, ...]:
        return ("travel",) * settings.fatigue

    def effects(self, character: Character, settings: Settings) -> Iterable[SourcedEffect]:
        level = level_of(character, settings)
        effects = LEVELS[max(0, level - settings.free_fatigue_shifts)]
        return [SourcedEffect(effect, f"Fatigue {level}") for effect in effects]

    def applies(self, effect: Effect, settings: Settings) -> bool:
        return effect.kind == "fatigue" and settings.fatigue

    def highest(self, track: str, settings: Settings) -> int | None:
        return fainting_level(settings) * settings.fatigue if track == FATIGUE else None

    def shown(self, track: str, value: int, character: Character, settings: Settings) -> int:
        return level_of(character, settings) if track == FATIGUE else value

    def buttons(self, settings: Settings) -> tuple[BoardButton, ...]:
        return BUTTONS if settings.fatigue else ()

    def warnings(self, party: list[Character], settings: Settings) -> list[str]:
        tired = [each.name for each in party if level_of(each, settings) == fainting_level(settings) - 1]
        return [f"{join_names(tired)} would faint at the end of a fight."] if tired else []

    def after_change(self, scene: Scene, character: Character, original: Character) -> None:
        if level := character.tracks.get(FATIGUE):
            settings = scene.state.settings
            visible = capped(character.visible(FATIGUE), settings)
            character.tracks[FATIGUE] = capped(level, settings)
            character.set_unseen(FATIGUE, capped(level, settings) - visible)

    def on_reveal(self, character: Character) -> None:
        if not any(injury.hidden for injury in character.present_injuries):
            character.set_unseen(FATIGUE, 0)

    def at_once(self, scene: Scene, roll: TableRoll, wound: Wound | None, effect: Effect) -> bool:
        if applies := self.applies(effect, scene.state.settings):
            tire(scene, roll.character, effect.amount, hidden=roll.hidden)
        return applies

    def end_fight(self, scene: Scene, character: Character) -> None:
        tire(scene, character, 1)

    def travel(self, scene: Scene, marching: list[tuple[Character, Rest]]) -> None:
        for character, _ in marching:
            change, unseen = _change_level(character, 1, scene.state.settings)
            if change:
                scene.tally(EventKind.TIRED, character, None, change).unseen += unseen
                scene.mark_changed(character)

    def restores(self, settings: Settings) -> tuple[str, ...]:
        return (FATIGUE,)

    def is_rested(self, character: Character, settings: Settings) -> bool:
        return character.tracks[FATIGUE] <= 0

    def rest(self, scene: Scene, resting: list[tuple[Character, Rest]]) -> None:
        for character, rest in resting:
            if character.tracks[FATIGUE] > 0 and (
                levels := min(REST_MULTIPLIER[rest], character.tracks[FATIGUE])
            ):
                event = scene.tally(EventKind.RESTED_FATIGUE, character, None, levels)
                event.unseen += max(0, levels - character.visible(FATIGUE))
                character.tracks[FATIGUE] -= levels
                scene.mark_changed(character)


def require_fatigue(state: State) -> None:
    require(state.settings.fatigue, "This campaign does not track fatigue. Turn it on in the settings.")


class Fatigue(Action):
    title, summary = "Fatigue", "fatigue for {who}"
    procedure = FatigueProcedure.name
    type: Literal["fatigue"] = "fatigue"
    characters: CharacterIds = Field(min_length=1, title="Who")
    amount: int = Field(ge=-99, le=99, title="Levels", description="A negative number takes fatigue away.")
    reason: Label = Field("", description="A long swim, hunger, thirst…")

    def play(self, scene: Scene) -> None:
        require_fatigue(scene.state)
        for character in scene.characters(self.characters):
            tire(scene, character, self.amount, self.reason)


class Exert(CharacterAction):
    title, summary = "Exert", "{who}’s exertion"
    procedure = FatigueProcedure.name
    type: Literal["exert"] = "exert"
    buys: Literal["advantage", "melee"] = Field(title="A level of fatigue buys")

    @classmethod
    def require_available(cls, state: State, character: Character) -> None:
        require_fatigue(state)
        require_able(state, character)

    @staticmethod
    def on_offer(state: State) -> dict[str, str]:
        """Returns what a level of fatigue can buy in this campaign, each with its words."""
        return {"advantage": "an advantage"} | (
            {"melee": "+1 melee"} if state.settings.fatigue_buys_melee else {}
        )

    def play(self, scene: Scene) -> None:
        character, on_offer = self.target(scene), self.on_offer(scene.state)
        refusal = "In this campaign fatigue cannot buy +1 melee. Turn that on in the settings."
        require(self.buys in on_offer, refusal, "buys")
        scene.emit(EventKind.EXERTED, character, text=on_offer[self.buys])
        tire(scene, character, 1)

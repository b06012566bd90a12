"""Fortitude saves: what goes into one, and the save against death that a row can call for."""

from collections.abc import Iterable
from dataclasses import replace

from rules.checks import Check
from rules.effects import Effect
from rules.engine.death import die
from rules.engine.hit import TableRoll
from rules.events import EventKind
from rules.hooks import Procedure
from rules.procedures.hit_points import CON, CON_DAMAGE, constitution
from rules.scene import Scene
from rules.settings import Settings
from rules.state import Character, State, Wound
from rules.status import status_of

FORT = "fort"
# A death save's DC on a row whose wound has none.
PLAIN_DC = 15
# The track that weakens a save, and that rest gives back. The weekly odds follow it night by night.
WEAKNESS = CON_DAMAGE
# The tracks and conditions that change a save with no modifier of their own.
WEAKENED_BY = frozenset({WEAKNESS, "shock"})


def fortitude_save(character: Character, dc: int, state: State) -> Check:
    modifiers, score = status_of(character, state).modifiers, constitution(character)
    bonuses = {
        "Fortitude": character.stats.get(FORT, 0),
        "wounds": modifiers.get("fort", 0),
        "lost Constitution": (score - character.tracks.get(CON_DAMAGE, 0)) // 2 - score // 2,
        "pain": modifiers.get("all_actions", 0) if state.settings.pain_hinders_saves else 0,
    }
    return Check("Fortitude save", dc, bonuses, is_save=True)


def without_weakness(character: Character) -> Character:
    """Returns the character with their Constitution restored."""
    return replace(character, tracks=character.tracks | {WEAKNESS: 0})


def only_weakness(character: Character, points: int) -> Character:
    """Returns a blank character with this one's Constitution and `points` of damage to it, to isolate that penalty."""
    return Character("", 0, "", stats={CON: constitution(character)}, tracks={WEAKNESS: points})


def bear_on_saves(effects: Iterable[Effect], state: State) -> bool:
    """Returns whether any of those effects, or of the conditions that they bring, changes a save."""
    found, conditions = list(effects), set()
    # The list grows as it is read.
    for effect in found:
        if effect.condition not in conditions:
            conditions.add(effect.condition)
            found += state.ruleset.condition(effect.condition).effects
    traits = ("fort", "all_actions") if state.settings.pain_hinders_saves else ("fort",)
    return "shock" in conditions or any(
        e.kind == "modifier" and not e.when and e.name in traits for e in found
    )


class FortitudeSaves(Procedure):
    name = "fortitude saves"
    about = "A row’s death save is a Fortitude save against its wound’s DC, which Woundbook rolls."
    settings = ("pain_hinders_saves",)
    stats = (FORT,)

    def form_fields(self, settings: Settings) -> tuple[str, ...]:
        return ("roll_death_save", "dc")

    def at_once(self, scene: Scene, roll: TableRoll, wound: Wound | None, effect: Effect) -> bool:
        if effect.kind != "death_save":
            return False
        save = fortitude_save(roll.character, (wound and wound.kind.dc) or PLAIN_DC, scene.state)
        saved, working = scene.attempt(roll.character, "death_save", save, "death save")
        kind = EventKind.DEATH_SAVED if saved else EventKind.DEATH_SAVE_FAILED
        scene.emit(kind, roll.character, wound, working=(working,))
        if not saved:
            die(scene, roll.character, wound=wound)
        return True

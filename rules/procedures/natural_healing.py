"""Natural healing: each night's rest gives back hit points and Constitution."""

from rules import tracks
from rules.events import EventKind
from rules.hooks import Procedure
from rules.procedures.hit_points import CON_DAMAGE, HP
from rules.scene import Scene
from rules.settings import Settings
from rules.state import REST_MULTIPLIER, Character, Rest

LEVEL = "level"


class NaturalHealing(Procedure):
    name = "natural healing"
    about = "A night’s sleep gives back a level’s hit points and 1 Constitution, and a full day’s rest twice that."
    settings = ("natural_healing",)
    tracks = (HP,)
    stats = (LEVEL,)

    def restores(self, settings: Settings) -> tuple[str, ...]:
        return (HP, CON_DAMAGE) if settings.natural_healing else ()

    def is_rested(self, character: Character, settings: Settings) -> bool:
        is_whole = character.tracks[HP] == character.maxima.get(HP) and not character.tracks.get(CON_DAMAGE)
        return is_whole or not settings.natural_healing

    def rest(self, scene: Scene, resting: list[tuple[Character, Rest]]) -> None:
        track = scene.state.ruleset.tracks[HP]
        for character, rest in resting if scene.state.settings.natural_healing else ():
            hp, times = character.tracks[HP], REST_MULTIPLIER[rest]
            if hp != character.maxima.get(HP) and (
                points := tracks.set_value(character, track, hp + times * max(0, character.stats[LEVEL]))
            ):
                if any(hp <= level.high for level in track.levels):
                    scene.mark_changed(character)
                scene.tally(EventKind.RESTED_HP, character, None, points, track=track.label).total = (
                    hp + points
                )
            if (damage := character.tracks.get(CON_DAMAGE, 0)) > 0 and (points := min(times, damage)):
                event = scene.tally(EventKind.RESTED_CON, character, None, points)
                event.unseen += max(0, points - character.visible(CON_DAMAGE))
                character.tracks[CON_DAMAGE] -= points
                scene.mark_changed(character)

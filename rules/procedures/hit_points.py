"""Hit points as in the d20 games: death below 0 or with no Constitution left, and magic that stops bleeding."""

from rules.events import EventKind
from rules.hooks import Procedure
from rules.scene import Scene
from rules.settings import Settings
from rules.state import Character
from rules.status import bleeding_of

# Two tracks, and a stat.
HP, CON_DAMAGE, CON = "hp", "con_damage", "con"


def death_point(character: Character, settings: Settings) -> int:
    """Returns the hit points at which the character dies."""
    if character.minor:
        return 0
    return -10 if settings.death_at == "minus_ten" else -constitution(character)


def constitution(character: Character) -> int:
    """Returns the character's undamaged Constitution score."""
    return character.stats.get(CON, 10)


class HitPoints(Procedure):
    name = "hit points"
    about = (
        "Death comes at -10 hit points, or when Constitution damage equals the score. A minor foe dies at 0."
    )
    settings = ("death_at", "magic_stops_bleeding")
    tracks = (HP,)
    stats = (CON,)
    lowest_maxima = {HP: 1}

    def form_fields(self, settings: Settings) -> tuple[str, ...]:
        return ("magical",) if settings.magic_stops_bleeding else ()

    def cause_of_death(self, character: Character, settings: Settings) -> list[str] | None:
        if character.tracks.get(CON_DAMAGE, 0) >= max(1, constitution(character)):
            return ["No Constitution left"]
        return [] if character.tracks.get(HP, 1) <= death_point(character, settings) else None

    def points_to_death(self, character: Character, settings: Settings) -> int:
        return character.tracks[HP] - death_point(character, settings)

    def on_revive(self, character: Character) -> None:
        character.tracks[HP] = min(max(character.tracks[HP], 1), character.maxima.get(HP, 1))
        if CON_DAMAGE in character.tracks:
            character.tracks[CON_DAMAGE] = min(
                character.tracks[CON_DAMAGE], max(0, constitution(character) - 1)
            )

    def after_healing(self, scene: Scene, character: Character, magical: bool) -> None:
        for wound in character.wounds if magical and scene.state.settings.magic_stops_bleeding else ():
            if bleeding_of(wound, scene.state):
                wound.stanched = True
                scene.emit(EventKind.STANCHED, character, wound)

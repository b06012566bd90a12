"""The fatigue track: its levels and their effects."""

from rules.effects import Effect, condition, modifier
from rules.settings import Settings

TIRED = (modifier("melee", -1), modifier("disadvantage", 1))
SPENT = (modifier("melee", -2), modifier("disadvantage", 2), modifier("encumbrance", 1))
FAINTED = (
    modifier("melee", -3),
    modifier("disadvantage", 3),
    modifier("encumbrance", 1),
    condition("fainted"),
)
TRACK: tuple[tuple[Effect, ...], ...] = ((), (), TIRED, TIRED, SPENT, SPENT, FAINTED)
# The fainting level with one more free level, which is the highest that a campaign can have.
MAX_FATIGUE = len(TRACK)


def fainting_level(settings: Settings) -> int:
    return len(TRACK) - 1 + settings.free_fatigue_shifts


def capped(level: int, settings: Settings) -> int:
    """Returns the level kept between 0 and fainting, or 0 if the campaign has no fatigue."""
    return max(0, min(level, fainting_level(settings))) if settings.fatigue else 0


def effects_at(level: int, settings: Settings) -> tuple[Effect, ...]:
    return TRACK[max(0, level - settings.free_fatigue_shifts)]

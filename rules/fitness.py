"""Who is still on the mend, and who will not get better as things stand."""

from rules.care import is_stalled
from rules.morning import Nights
from rules.settings import Settings
from rules.state import Character, Wound


def is_fit(character: Character) -> bool:
    return not (character.wounds or character.fatigue or _is_depleted(character))


def is_mending(character: Character, nights: Nights, settings: Settings) -> bool:
    """Whether more time would do them good."""
    if any(_what_it_needs(character, wound) is None for wound in character.wounds):
        return True
    return nights.of(character) != "none" and bool(
        character.fatigue or (settings.natural_healing and _is_depleted(character))
    )


def obstacles(character: Character, nights: Nights, settings: Settings) -> list[str]:
    """What keeps them from being fit, that time alone will not mend."""
    found = [
        f"{wound.name} {need}" for wound in character.wounds if (need := _what_it_needs(character, wound))
    ]
    if nights.of(character) == "none" and (character.fatigue or _is_depleted(character)):
        found.append("they get no rest")
    elif _is_depleted(character) and not settings.natural_healing:
        found.append("natural healing is off")
    return found


def _is_depleted(character: Character) -> bool:
    return character.hp != character.max_hp or character.con_damage > 0


def _what_it_needs(character: Character, wound: Wound) -> str | None:
    if wound.kind.healing.by == "never":
        return "has to be settled" if wound.kind.survived else "never heals"
    return "needs a carer" if is_stalled(wound, character.care) else None

"""What keeps a character from travelling at the party's pace."""

import re

from rules.effects import Effect
from rules.state import Character, Rest, State
from rules.status import status_of

# Games measure speed in too many ways to add it up, so an effect that speaks of it is quoted as it is written.
ABOUT_SPEED = re.compile(r"\b(speed|pace|movement|travel|walk|march|carried|crutch|hobble|limp)s?\b", re.I)


def slowed_by(character: Character, state: State, rest: Rest) -> list[str]:
    """Returns a phrase for each thing that slows the character, who rests as `rest` says."""
    status, ruleset = status_of(character, state), state.ruleset
    unable = [name for name in status.conditions if name in ruleset.unable]
    if unable or rest == "full":
        return [f"{unable[0] if unable else 'resting all day'}, and has to be carried"]
    causes = [
        f"{name} ({str(effect).rstrip('.')})"
        for effect, name, _ in status.sources
        if _is_speed_penalty(effect)
    ]
    lasting = (name for name in status.conditions if not ruleset.condition(name).ends_with_fight)
    return causes + [name for name in lasting if ABOUT_SPEED.search(ruleset.condition(name).text)]


def _is_speed_penalty(effect: Effect) -> bool:
    is_penalty = effect.kind == "note" or (effect.kind == "modifier" and effect.amount < 0)
    return is_penalty and bool(ABOUT_SPEED.search(str(effect)))

"""What Needs you says about care."""

from collections.abc import Iterator

from rules.care import is_stalled, nights_to_lapse
from rules.state import Character, State
from rules.time import count_of


def care_notices(state: State, character: Character) -> Iterator[str]:
    """Yields a notice if the character's wounds need care that they are not getting."""
    stalled = [wound.name for wound in character.wounds if is_stalled(wound, character.care)]
    lapsing = [n for wound in character.wounds if (n := nights_to_lapse(wound, character.care, state.now))]
    if stalled:
        yield f"{character.name}’s {stalled[0]} does not mend without a carer."
    elif lapsing:
        yield f"{character.name} has no carer. Care lapses in {count_of(min(lapsing), 'night')}."

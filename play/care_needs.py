"""What Needs you says about care."""

from collections.abc import Iterator

from rules.procedures.care import is_stalled, nights_to_lapse
from rules.procedures.carers import Carers, care_given
from rules.state import Character, State
from rules.time import count_of


def care_notices(state: State, character: Character) -> Iterator[str]:
    """Yields a notice if the character's wounds need care that they are not getting."""
    name, carer, wounds = character.name, character.care.carer, character.wounds
    care = care_given(state, character)
    stalled = [wound.name for wound in wounds if is_stalled(wound, care)]
    lapsing = [nights for wound in wounds if (nights := nights_to_lapse(wound, care, state.now))]
    said = []
    if carer and not care.carer and any(wound.needs_care or wound.heals_weekly for wound in wounds):
        said.append(f"{Carers(state).absence_in_words(carer, character)}.")
    elif lapsing and not stalled:
        said.append(f"{name} has no carer.")
    if stalled:
        said.append(f"{name}’s {stalled[0]} does not mend without a carer.")
    elif lapsing:
        said.append(f"Care lapses in {count_of(min(lapsing), 'night')}.")
    if said:
        yield " ".join(said)

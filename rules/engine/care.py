"""Care for a timed wound: recording its nights, and the care check that ends them."""

from typing import NamedTuple

from rules.state import Care, CareRecord, Wound
from rules.time import DAY, WEEK_DAYS


class CareCheck(NamedTuple):
    dice: str
    skill: int
    advantages: tuple[str, ...]


def record_tending(wounds: list[Wound], day: int) -> None:
    """Adds the night that ended on the morning of `day` to each wound's nights with a carer."""
    for wound in wounds:
        runs = wound.tended
        if runs and runs[-1][1] == day - 1:
            wound.tended = (*runs[:-1], (runs[-1][0], day))
        else:
            wound.tended = (*runs, (day - 1, day))


def record_night(wound: Wound, care: Care) -> None:
    """Counts one night towards the wound's care check, its lapsing and its stalling."""
    if not wound.needs_care:
        return
    record = wound.record
    record.nights += 1
    record.bed_rest += care.bed_rest
    record.medicine += care.medicine
    if care.carer:
        record.untended_run, record.skill = 0, care.skill
        record.expert += care.expert
        return
    record.untended_run += 1
    # Only on reaching the week, so that a waived lapse stays waived for the rest of that run.
    if record.untended_run == WEEK_DAYS:
        record.lapsed = True
    if wound.due_at is not None and is_stalled(wound, care):
        wound.due_at += DAY


def is_stalled(wound: Wound, care: Care) -> bool:
    """Returns whether the wound has stopped mending for lack of a carer."""
    return wound.kind.healing.stalls and wound.record.untended_run >= WEEK_DAYS and not care.carer


def nights_to_lapse(wound: Wound, care: Care, now: int) -> int | None:
    """Returns how many more untended nights forfeit the care check, or None if that will not happen."""
    left = WEEK_DAYS - wound.record.untended_run
    if care.carer or wound.record.lapsed or not wound.needs_care or wound.due_at is None or left < 1:
        return None
    return left if wound.due_at // DAY - now // DAY >= left else None


def _extras(care: Care | CareRecord) -> dict[str, int]:
    """Returns bed rest, an expert and medicine by name: whether a plan has each, or a record's nights of each."""
    return {"bed rest": care.bed_rest, "an expert": care.expert, "fine medicine": care.medicine}


def care_check(wound: Wound) -> CareCheck | None:
    """Returns the roll that the wound gets on its due morning, or None if it has not earned one."""
    record = wound.record
    if not wound.kind.healing.care or record.skill is None or record.lapsed:
        return None
    earned = tuple(name for name, nights in _extras(record).items() if 2 * nights >= record.nights)
    return CareCheck(f"{len(earned) + 1}d20kh1" if earned else "1d20", record.skill, earned)


def care_in_words(care: Care) -> str:
    carer = f"{care.carer} ({care.skill:+})" if care.carer else "no carer"
    return ", ".join([carer, *(name for name, given in _extras(care).items() if given)])

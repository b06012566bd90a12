"""What happened. Events hold facts, and `rules.story` puts them into words when they are read."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Kind(StrEnum):
    JOINED = auto()
    EDITED = auto()
    RETIRED = auto()
    RECALLED = auto()
    REVIVED = auto()
    DIED = auto()
    NUMBER_SET = auto()
    SETTING_CHANGED = auto()
    CONDITION_GAINED = auto()
    CONDITION_LOST = auto()

    TIME_PASSED = auto()
    FIGHT_ENDED = auto()
    CARE_SET = auto()
    NEVER_FIT = auto()
    STILL_HURT = auto()
    DISCHARGED = auto()
    RESTED_HP = auto()
    RESTED_CON = auto()
    RESTED_FATIGUE = auto()

    TIRED = auto()
    REFRESHED = auto()
    EXERTED = auto()
    DREW_QUICKLY = auto()
    DREW_SLOWLY = auto()

    DAMAGED = auto()
    HALVED = auto()
    HEALED_HP = auto()
    UNHURT = auto()
    WOUNDED = auto()
    HEALS_ON = auto()
    REDATED = auto()
    SORE_PLACE = auto()
    REMINDER = auto()
    DEATH_SAVED = auto()
    DEATH_SAVE_FAILED = auto()
    PUSHED = auto()
    WORSENED = auto()
    PUSH_ENDED = auto()
    SURVIVED = auto()
    BECAME = auto()

    BLED = auto()
    DRAINED = auto()
    STANCHED = auto()
    HELD = auto()
    HOLD_FAILED = auto()
    LET_GO = auto()
    TREATING = auto()
    TREATMENT_BROKEN = auto()
    TREATMENT_FAILED = auto()
    TREATED = auto()
    SAVE_FAILED = auto()
    CLOSED_ITSELF = auto()

    LAPSED = auto()
    STALLED = auto()
    LAPSE_WAIVED = auto()
    RECOVERY_FAILED = auto()
    HEALED = auto()
    SCARRED = auto()
    WOUND_EDITED = auto()
    WOUND_HIDDEN = auto()
    WOUND_SHOWN = auto()
    WOUND_REMOVED = auto()


@dataclass(slots=True)
class Event:
    kind: Kind
    at: int
    character: str | None = None
    # Names as they were at the time.
    who: str = ""
    healer: str | None = None
    healer_name: str = ""
    # The wound or lasting effect that it is about or follows from, and the name of that or of a condition.
    wound: str | None = None
    name: str = ""
    amount: int = 0
    # Where the changed number now stands.
    total: int = 0
    day: int = 0
    text: str = ""
    # The dice and the arithmetic, for the GM alone.
    working: tuple[str, ...] = ()
    secret: bool = False
    # Its wound was hidden at the time.
    was_hidden: bool = False


def mentioned_in(events: list[Event]) -> set[str]:
    return {id for event in events for id in (event.character, event.healer) if id}

"""Events: the facts of what happened, which `rules.narration` puts into words."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Self


class Audience(Enum):
    """Who may read an event. `rules.visibility` also keeps back every event about a hidden wound."""

    # It is about no one character, shows a GM's override, or could reveal a hidden wound.
    GM = auto()
    # The GM, and the player of the character whom it is about.
    PLAYER = auto()
    # The same, but `text` is for the GM: a reason that may name anyone, or effects that may since have changed.
    PLAYER_WITHOUT_TEXT = auto()


class EventKind(StrEnum):
    """A kind of event: the name under which it is stored, and its audience."""

    audience: Audience

    def __new__(cls, name: str, audience: Audience) -> Self:
        kind = str.__new__(cls, name)
        kind._value_, kind.audience = name, audience
        return kind

    JOINED = "joined", Audience.PLAYER
    EDITED = "edited", Audience.GM
    RETIRED = "retired", Audience.PLAYER
    RECALLED = "recalled", Audience.PLAYER
    BENCHED = "benched", Audience.PLAYER
    REJOINED = "rejoined", Audience.PLAYER
    REVIVED = "revived", Audience.PLAYER
    DIED = "died", Audience.PLAYER_WITHOUT_TEXT
    NUMBER_SET = "number_set", Audience.PLAYER
    SETTING_CHANGED = "setting_changed", Audience.GM
    CONDITION_GAINED = "condition_gained", Audience.PLAYER
    CONDITION_LOST = "condition_lost", Audience.PLAYER
    # Players see a condition end that a hidden wound keeps up, or that only they saw.
    SEEMS_TO_LOSE = "seems_to_lose", Audience.PLAYER
    # Players see as unconscious someone whom a hidden wound stops in another way.
    SEEMS_TO_GAIN = "seems_to_gain", Audience.PLAYER
    # Its stacks or its time left.
    CONDITION_CHANGED = "condition_changed", Audience.PLAYER
    RULESET_CHANGED = "ruleset_changed", Audience.GM

    CALLED_FOR = "called_for", Audience.PLAYER
    TRACK_LOWERED = "track_lowered", Audience.PLAYER
    TRACK_RAISED = "track_raised", Audience.PLAYER
    CHECK_PASSED = "check_passed", Audience.PLAYER
    CHECK_FAILED = "check_failed", Audience.PLAYER
    DEADLINE = "deadline", Audience.GM
    RETIMED = "retimed", Audience.PLAYER
    ROW_ROLLED = "row_rolled", Audience.PLAYER
    SAID = "said", Audience.GM
    # It has only working, and no sentence.
    ROLLED = "rolled", Audience.GM

    TIME_PASSED = "time_passed", Audience.GM
    FIGHT_ENDED = "fight_ended", Audience.GM
    SLOWS_PARTY = "slows_party", Audience.GM
    CARE_SET = "care_set", Audience.GM
    NEVER_FIT = "never_fit", Audience.GM
    STILL_HURT = "still_hurt", Audience.GM
    DISCHARGED = "discharged", Audience.GM
    UNSEEN_CARE_ENDED = "unseen_care_ended", Audience.GM
    RESTED_HP = "rested_hp", Audience.PLAYER
    RESTED_CON = "rested_con", Audience.GM
    RESTED_FATIGUE = "rested_fatigue", Audience.PLAYER

    TIRED = "tired", Audience.PLAYER_WITHOUT_TEXT
    REFRESHED = "refreshed", Audience.PLAYER_WITHOUT_TEXT
    EXERTED = "exerted", Audience.PLAYER
    DREW_QUICKLY = "drew_quickly", Audience.PLAYER
    DREW_SLOWLY = "drew_slowly", Audience.PLAYER

    DAMAGED = "damaged", Audience.PLAYER
    HALVED = "halved", Audience.PLAYER
    HEALED_HP = "healed_hp", Audience.PLAYER
    UNHURT = "unhurt", Audience.PLAYER
    WOUNDED = "wounded", Audience.PLAYER_WITHOUT_TEXT
    HEALS_ON = "heals_on", Audience.PLAYER
    REDATED = "redated", Audience.PLAYER
    SORE_PLACE = "sore_place", Audience.GM
    REMINDER = "reminder", Audience.GM
    DEATH_SAVED = "death_saved", Audience.PLAYER
    DEATH_SAVE_FAILED = "death_save_failed", Audience.PLAYER
    PUSHED = "pushed", Audience.PLAYER
    WORSENED = "worsened", Audience.PLAYER_WITHOUT_TEXT
    PUSH_ENDED = "push_ended", Audience.PLAYER
    SURVIVED = "survived", Audience.PLAYER_WITHOUT_TEXT
    BECAME = "became", Audience.PLAYER_WITHOUT_TEXT

    BLED = "bled", Audience.PLAYER
    DRAINED = "drained", Audience.PLAYER
    STANCHED = "stanched", Audience.PLAYER
    HELD = "held", Audience.PLAYER
    HOLD_FAILED = "hold_failed", Audience.PLAYER
    LET_GO = "let_go", Audience.PLAYER
    TREATING = "treating", Audience.PLAYER
    TREATMENT_BROKEN = "treatment_broken", Audience.PLAYER
    TREATMENT_FAILED = "treatment_failed", Audience.PLAYER
    TREATED = "treated", Audience.PLAYER
    SAVE_FAILED = "save_failed", Audience.PLAYER
    CLOSED_ITSELF = "closed_itself", Audience.PLAYER

    LAPSED = "lapsed", Audience.PLAYER
    STALLED = "stalled", Audience.PLAYER
    LAPSE_WAIVED = "lapse_waived", Audience.PLAYER
    RECOVERY_FAILED = "recovery_failed", Audience.PLAYER
    HEALED = "healed", Audience.PLAYER
    SCARRED = "scarred", Audience.PLAYER_WITHOUT_TEXT
    BACKSTORY = "backstory", Audience.GM
    WOUND_EDITED = "wound_edited", Audience.GM
    WOUND_HIDDEN = "wound_hidden", Audience.GM
    WOUND_SHOWN = "wound_shown", Audience.PLAYER
    WOUND_REMOVED = "wound_removed", Audience.GM

    # Players read of game nights and shared notes through `journal.nights`.
    NIGHT_STARTED = "night_started", Audience.GM
    PRIVATE_NOTE = "private_note", Audience.GM
    SHARED_NOTE = "shared_note", Audience.GM


# A report of passing time ends with these, so that one sentence can tell them for the whole party.
TOLD_LAST = frozenset({EventKind.RESTED_FATIGUE})
# The events that are true only as players see things, each with the kind that they read it as.
SEEMING = {
    EventKind.SEEMS_TO_GAIN: EventKind.CONDITION_GAINED,
    EventKind.SEEMS_TO_LOSE: EventKind.CONDITION_LOST,
}
CONDITION_EVENTS = (
    EventKind.CONDITION_GAINED,
    EventKind.CONDITION_LOST,
    EventKind.CONDITION_CHANGED,
    *SEEMING,
)


@dataclass(slots=True)
class Event:
    kind: EventKind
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
    # How much of the amount is due to hidden wounds.
    unseen: int = 0
    # Where the changed number now stands.
    total: int = 0
    day: int = 0
    text: str = ""
    # The dice and the arithmetic, for the GM alone.
    working: tuple[str, ...] = ()
    # For the GM alone, whatever the audience of its kind.
    secret: bool = False
    # It is about a wound that was hidden at the time.
    was_hidden: bool = False
    # The label of the track that `amount` and `total` are on.
    track: str = ""
    # How often it has happened in this entry.
    times: int = 1
    # Who or what dealt the damage or the wound.
    cause: str | None = None
    # Its character was a foe at the time, so players never read it.
    of_foe: bool = False


def without_repeats(events: list[Event]) -> list[Event]:
    """Returns the events, keeping only the last occurrence of any event object that is listed more than once."""
    return list({id(event): event for event in reversed(events)}.values())[::-1]


def mentioned_in(events: list[Event]) -> set[str]:
    """Returns the ids of the characters and healers that the events name."""
    return {id for event in events for id in (event.character, event.healer) if id}

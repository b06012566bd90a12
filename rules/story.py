"""Events in words, to read aloud."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from string import Formatter

from rules.events import Event, Kind
from rules.time import count_of, numbered_day, span_in_words

DayNamer = Callable[[int], str]

# A number's format is its noun, so that {amount:level} reads "1 level" or "2 levels".
SENTENCES = {
    Kind.JOINED: "{who} joins {text}.",
    Kind.EDITED: "{who}’s sheet changes: {text}.",
    Kind.RETIRED: "{who} leaves play.",
    Kind.RECALLED: "{who} returns to play.",
    Kind.REVIVED: "{who} lives again{aside}.",
    Kind.DIED: "{who} dies.",
    Kind.NUMBER_SET: "{who} is set to {text}.",
    Kind.SETTING_CHANGED: "{name}: {text}.",
    Kind.CONDITION_GAINED: "{who} is {condition}.",
    Kind.CONDITION_LOST: "{who} is no longer {condition}.",
    Kind.SEEMS_TO_LOSE: "As players see it, {who} is no longer {condition}.",
    Kind.TIME_PASSED: "Time moves on {span}{to_day}{aside}.",
    Kind.FIGHT_ENDED: "The fight ends.",
    Kind.CARE_SET: "{who}’s care: {text}.",
    Kind.NEVER_FIT: "{who} will not be fit as things stand: {text}.",
    Kind.STILL_HURT: "{who} still has {text}.",
    Kind.DISCHARGED: "{who} needs no more care.",
    Kind.UNSEEN_CARE_ENDED: "{who} is up and about, so the care for their hidden wound ends.",
    Kind.RESTED_HP: "{who} regains {amount:hit point}, and is at {total}.",
    Kind.RESTED_CON: "{who} regains {amount} Constitution.",
    Kind.RESTED_FATIGUE: "{who} sleeps off {amount:level} of fatigue.",
    Kind.TIRED: "{who} gains {amount:level} of fatigue{aside}.",
    Kind.REFRESHED: "{who} sheds {amount:level} of fatigue{aside}.",
    Kind.EXERTED: "{who} strains for {text}, and tires after the roll.",
    Kind.DREW_QUICKLY: "{who} is quick, and has an action left.",
    Kind.DREW_SLOWLY: "{who} uses up the turn on the swap.",
    Kind.DAMAGED: "{who} takes {amount} damage, and is at {total:hit point}.",
    Kind.HALVED: "{who} takes {text}, halved to {amount}, and is at {total:hit point}.",
    Kind.HEALED_HP: "{who} is healed {amount:hit point}, and is at {total}.",
    Kind.UNHURT: "{who}: {name}, and nothing to track.",
    Kind.WOUNDED: "{who} is wounded: {name}{aside}.",
    Kind.HEALS_ON: "It heals in {text}, on {day}.",
    Kind.REDATED: "{who}’s {name} now heals on {day}.",
    Kind.SORE_PLACE: "{who} has been hurt there before: {name}{aside}.",
    Kind.REMINDER: "{text}",
    Kind.DEATH_SAVED: "{who} makes the death save.",
    Kind.DEATH_SAVE_FAILED: "{who} fails the death save.",
    Kind.PUSHED: "{who} pushes through {name}, and ignores it until the fight ends.",
    Kind.WORSENED: "{who} goes unhindered this once, but the wound worsens: {name}{aside}.",
    Kind.PUSH_ENDED: "{who} feels {name} again.",
    Kind.SURVIVED: "{who} pulls through: {name}{aside}.",
    Kind.BECAME: "{who}’s wound changes: {name}{aside}.",
    Kind.BLED: "{who} bleeds {amount:hit point} from {name}.",
    Kind.DRAINED: "{who} loses {amount} Constitution to shock. Take off any hit points that this costs.",
    Kind.STANCHED: "{who}’s {name} stops bleeding.",
    Kind.HELD: "{healer} holds pressure on {whose} {name}: it bleeds only once a minute.",
    Kind.HOLD_FAILED: "{healer} fails to get pressure on {whose} {name}.",
    Kind.LET_GO: "{healer} lets go of {whose} {name}.",
    Kind.TREATING: "{healer} starts to treat {whose} {name}. It takes 10 rounds.",
    Kind.TREATMENT_BROKEN: "The hit breaks off the treatment of {who}’s {name}.",
    Kind.TREATMENT_FAILED: "{healer} fails to treat {whose} {name}, and may start again.",
    Kind.TREATED: "{who}’s {name} is treated.",
    Kind.SAVE_FAILED: "{who} fails {amount:ten-minute save} for {name}.",
    Kind.CLOSED_ITSELF: "{who} makes a ten-minute save: {name} counts as treated.",
    Kind.LAPSED: "{who} misses a weekly checkup on {day}, and forfeits the care check for {name}.",
    Kind.STALLED: "{who}’s {name} does not mend for {amount:night}, for want of a carer.",
    Kind.LAPSE_WAIVED: "{who}’s missed checkup for {name} is waived.",
    Kind.RECOVERY_FAILED: "{who} fails {amount:recovery roll} for {name}.",
    Kind.HEALED: "{who} recovers on {day} from {name}{aside}.",
    Kind.SCARRED: "{who} is left with a lasting effect: {name}{aside}.",
    Kind.WOUND_EDITED: "The GM changes {who}’s {name}{aside}.",
    Kind.WOUND_HIDDEN: "{who}’s {name} is hidden from players.",
    Kind.WOUND_SHOWN: "{who}’s {name} is revealed.",
    Kind.WOUND_REMOVED: "{who}’s {name} is removed.",
}


# What reads better as one sentence when it happens to several characters in a row.
TO_SEVERAL = {
    Kind.CARE_SET: "Care for {who}: {text}.",
    Kind.DISCHARGED: "{who} need no more care.",
    Kind.JOINED: "{who} join {text}.",
    Kind.RETIRED: "{who} leave play.",
    Kind.TIRED: "{who} each gain {amount:level} of fatigue{aside}.",
    Kind.REFRESHED: "{who} each shed {amount:level} of fatigue{aside}.",
    Kind.RESTED_FATIGUE: "{who} each sleep off {amount:level} of fatigue.",
}
CONDITIONS = (Kind.CONDITION_GAINED, Kind.CONDITION_LOST, Kind.SEEMS_TO_LOSE)


class Nouns(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        return count_of(value, format_spec) if isinstance(value, int) and format_spec else str(value)


def _alike(event: Event) -> object:
    """Neighbours for which this is equal share a sentence."""
    if event.kind in TO_SEVERAL:
        return event.kind, event.amount, event.text
    return (event.kind, event.character) if event.kind in CONDITIONS else id(event)


def sentences(events: Iterable[Event], name_day: DayNamer = numbered_day) -> Iterator[str]:
    return (_sentence(list(alike), name_day) for _, alike in groupby(events, _alike))


def _sentence(events: list[Event], name_day: DayNamer) -> str:
    event, several = events[0], len(events) > 1 and events[0].kind in TO_SEVERAL
    day = name_day(event.day) if event.day else ""
    words = Nouns().format(
        (TO_SEVERAL if several else SENTENCES)[event.kind],
        who=listed(each.who for each in events) if several else event.who,
        whose="their own" if event.healer == event.character else f"{event.who}’s",
        healer=event.healer_name,
        name=event.name,
        condition=listed(
            (condition_in_words(each.name) for each in events),
            "and" if event.kind == Kind.CONDITION_GAINED else "or",
        ),
        amount=event.amount,
        total=event.total,
        span=span_in_words(event.amount),
        day=day,
        to_day=f", to {day}" if day else "",
        text=event.text,
        aside=f" ({event.text.rstrip('.')})" if event.text else "",
    )
    return words.replace("….", "…")


def story(events: Iterable[Event], name_day: DayNamer = numbered_day) -> str:
    return " ".join(sentences(events, name_day)) or "Nothing changes."


def paragraphs(events: list[Event], name_day: DayNamer = numbered_day) -> list[str]:
    """When time has passed, each patient's news is a paragraph of its own."""
    if not any(event.kind == Kind.TIME_PASSED for event in events):
        return [story(events, name_day)]
    groups = groupby(events, lambda event: None if event.kind in TO_SEVERAL else event.character)
    return [story(group, name_day) for _, group in groups]


def working(events: Iterable[Event]) -> list[str]:
    """The dice and the arithmetic, each with whose it is if they are several people's."""
    worked = [event for event in events if event.working]
    several = len({event.character for event in worked}) > 1
    return [f"{event.who}: {step}" if several else step for event in worked for step in event.working]


def condition_in_words(name: str) -> str:
    return "in shock" if name == "shock" else name


def listed(names: Iterable[str], word: str = "and") -> str:
    *most, last = names
    return f"{', '.join(most)} {word} {last}" if most else last

"""Events in words, to read aloud."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from string import Formatter

from rules.condition_words import as_adjective, conditions_after
from rules.events import CONDITION_EVENTS, SEEMING, Event, EventKind
from rules.procedures.first_aid import TREATMENT_SECONDS
from rules.time import DAY, day_of, numbered_day, span_in_words
from rules.words import amount_of, check_name, count_of, join_names, with_the, without_article

DayNamer = Callable[[int], str]

# A number's format is its noun, so that {amount:level} reads "1 level" or "2 levels".
SENTENCES = {
    EventKind.JOINED: "{who} joins {text}.",
    EventKind.EDITED: "{who}’s sheet changes: {text}.",
    EventKind.RETIRED: "{who} leaves play.",
    EventKind.RECALLED: "{who} returns to play.",
    EventKind.BENCHED: "{who} stays behind, on the bench.",
    EventKind.REJOINED: "{who} rejoins the party.",
    EventKind.REVIVED: "{who} lives again{aside}.",
    EventKind.DIED: "{who} dies{cause}{on_day}.",
    EventKind.NUMBER_SET: "{who} is now at {text}.",
    EventKind.SETTING_CHANGED: "{name}: {text}.",
    EventKind.CONDITION_GAINED: "{who} {conditions}.",
    EventKind.CONDITION_LOST: "{who} {conditions}.",
    EventKind.SEEMS_TO_GAIN: "As players see it, {who} {conditions}.",
    EventKind.SEEMS_TO_LOSE: "As players see it, {who} {conditions}.",
    EventKind.CONDITION_CHANGED: "{who} {conditions}.",
    EventKind.RULESET_CHANGED: "The ruleset changes{aside}.",
    EventKind.CALLED_FOR: "{text} for {who}.",
    EventKind.TRACK_LOWERED: "{who} loses {points}{to_source}{now_at}.",
    EventKind.TRACK_RAISED: "{who} gains {points}{from_source}{now_at}.",
    EventKind.CHECK_PASSED: "{who} passes {check}{for_source}{times}{count}.",
    EventKind.CHECK_FAILED: "{who} fails {check}{for_source}{times}{count}.",
    EventKind.DEADLINE: "{who}’s {own_name}: {text}.",
    EventKind.RETIMED: "{who} will now recover from {the_name} in {text}.",
    EventKind.ROW_ROLLED: "{who} rolls on {text}: {name}.",
    EventKind.SAID: "{who}{in_brackets}: {text}",
    EventKind.TIME_PASSED: "Time moves on {span}{to_day}{aside}.",
    EventKind.FIGHT_ENDED: "The fight ends.",
    EventKind.SLOWS_PARTY: "{who} slows the party: {text}.",
    EventKind.CARE_SET: "{who}’s care: {text}.",
    EventKind.NEVER_FIT: "{who} will not be fit as things stand: {text}.",
    EventKind.STILL_HURT: "{who} is still hurt: {text}.",
    EventKind.DISCHARGED: "{who} needs no more care.",
    EventKind.UNSEEN_CARE_ENDED: "{who} is up and about, so the care for their hidden wound ends{aside}.",
    EventKind.RESTED_HP: "{who} regains {points}, and is at {total}.",
    EventKind.RESTED_CON: "{who} regains {amount} Constitution.",
    EventKind.RESTED_FATIGUE: "{who} sleeps off {amount:level} of fatigue.",
    EventKind.TIRED: "{who} gains {amount:level} of fatigue{aside}.",
    EventKind.REFRESHED: "{who} sheds {amount:level} of fatigue{aside}.",
    EventKind.EXERTED: "{who} strains for {text}, and tires after the roll.",
    EventKind.DREW_QUICKLY: "{who} is quick, and has an action left.",
    EventKind.DREW_SLOWLY: "{who} uses up the turn on the swap.",
    EventKind.DAMAGED: "{who} takes {amount} damage{from_dealer}, and is at {points_left}.",
    EventKind.HALVED: "{who} takes {text}{from_dealer}, halved to {amount}, and is at {points_left}.",
    EventKind.HEALED_HP: "{who} is healed for {points}, and is at {total}.",
    EventKind.UNHURT: "{who}: {name}, and nothing to track.",
    EventKind.WOUNDED: "{who} is wounded{by_dealer}: {name}{aside}.",
    EventKind.HEALS_ON: "It heals in {text}, on {day}.",
    EventKind.REDATED: "{who} will now recover from {the_name} on {day}.",
    EventKind.SORE_PLACE: "{who} has been hurt there before: {name}{aside}.",
    EventKind.REMINDER: "{text}",
    EventKind.DEATH_SAVED: "{who} makes the death save.",
    EventKind.DEATH_SAVE_FAILED: "{who} fails the death save.",
    EventKind.PUSHED: "{who} pushes through {the_name} until the fight ends.",
    EventKind.WORSENED: "{who} goes unhindered this once, but the wound worsens: {name}{aside}.",
    EventKind.PUSH_ENDED: "{who} feels {the_name} again.",
    EventKind.SURVIVED: "{who} pulls through: {name}{aside}.",
    EventKind.BECAME: "{who}’s wound changes: {name}{aside}.",
    EventKind.BLED: "{who} bleeds {points} from {the_name}.",
    EventKind.DRAINED: "{who} loses {amount} Constitution to shock. Take off any hit points that this costs.",
    EventKind.STANCHED: "{who} stops bleeding from {the_name}.",
    EventKind.HELD: "{healer} holds pressure on {whose} {own_name}: it bleeds only once a minute.",
    EventKind.HOLD_FAILED: "{healer} fails to get pressure on {whose} {own_name}.",
    EventKind.LET_GO: "{healer} lets go of {whose} {own_name}.",
    EventKind.TREATING: "{healer} starts to treat {whose} {own_name}. It takes {treatment}.",
    EventKind.TREATMENT_BROKEN: "The hit breaks off the treatment of {who}’s {own_name}.",
    EventKind.TREATMENT_FAILED: "{healer} fails to treat {whose} {own_name}, and may start again.",
    EventKind.TREATED: "{who} is treated for {the_name}.",
    EventKind.SAVE_FAILED: "{who} fails {amount:ten-minute save} for {the_name}.",
    EventKind.CLOSED_ITSELF: "{who} makes a ten-minute save, which counts as treatment for {the_name}.",
    EventKind.LAPSED: "{who} misses a weekly checkup on {day}, and forfeits the care check for {the_name}.",
    EventKind.STALLED: "With no carer, {who} gets no better from {the_name} for {amount:night}.",
    EventKind.LAPSE_WAIVED: "{who}’s missed checkup for {the_name} is waived.",
    EventKind.RECOVERY_FAILED: "{who} fails {amount:recovery roll} for {the_name}.",
    EventKind.HEALED: "{who} recovers on {day} from {the_name}{aside}.",
    EventKind.SCARRED: "{who} is left with a lasting effect: {name}{aside}.",
    EventKind.BACKSTORY: "{name} is added to {who}’s past{aside}.",
    EventKind.WOUND_EDITED: "The GM changes {who}’s {own_name}{aside}.",
    EventKind.WOUND_HIDDEN: "The GM hides {who}’s {own_name} from players.",
    EventKind.WOUND_SHOWN: "The GM reveals {who}’s {own_name}.",
    EventKind.WOUND_REMOVED: "The GM removes {who}’s {own_name}.",
    EventKind.NIGHT_STARTED: "Game night {amount}{in_brackets} begins, on {text}.",
    EventKind.PRIVATE_NOTE: "Private note: {text}",
    EventKind.SHARED_NOTE: "Shared note: {text}",
}


# What reads better as one sentence when it happens to several characters in a row.
TO_SEVERAL = {
    EventKind.CALLED_FOR: "{text} for {who}.",
    EventKind.CARE_SET: "Care for {who}: {text}.",
    EventKind.DISCHARGED: "{who} need no more care.",
    EventKind.JOINED: "{who} join {text}.",
    EventKind.RETIRED: "{who} leave play.",
    EventKind.BENCHED: "{who} stay behind, on the bench.",
    EventKind.REJOINED: "{who} rejoin the party.",
    EventKind.TIRED: "{who} each gain {amount:level} of fatigue{aside}.",
    EventKind.REFRESHED: "{who} each shed {amount:level} of fatigue{aside}.",
    EventKind.RESTED_FATIGUE: "{who} each sleep off {amount:level} of fatigue.",
}


# For each event about conditions: the verb before an adjective, the verb before a noun, and what joins adjectives.
CONDITION_VERBS = {
    EventKind.CONDITION_GAINED: ("is", "gains", "and"),
    EventKind.CONDITION_CHANGED: ("is still", "still has", "and"),
    EventKind.CONDITION_LOST: ("is no longer", "loses", "or"),
}
TRACK_CHANGES = (EventKind.TRACK_RAISED, EventKind.TRACK_LOWERED)
# The names of charts that can stand for the word "damage".
DAMAGE_TYPES = ("slashing", "piercing", "bludgeoning")


class CountFormatter(Formatter):
    """Formats a number with the noun that is given as its format."""

    def format_field(self, value: object, format_spec: str) -> str:
        return count_of(value, format_spec) if isinstance(value, int) and format_spec else str(value)


def _sentence_key(event: Event) -> object:
    """Returns a grouping key: neighbouring events with the same key share a sentence."""
    if event.kind in TO_SEVERAL:
        return event.kind, event.amount, event.text
    return (event.kind, event.character, event.times) if event.kind in CONDITION_EVENTS else id(event)


def sentences(events: Iterable[Event], name_day: DayNamer = numbered_day) -> Iterator[str]:
    """Yields a sentence for each event, or for each run of like events."""
    told = list(_without_repeated_cause(event for event in events if event.kind in SENTENCES))
    # Gains and losses are summed apart, so only a track's last value adds up.
    last = {(event.character, event.track): event for event in told if event.kind in TRACK_CHANGES}
    for _, (event, *alike) in groupby(told, _sentence_key):
        yield _sentence([event, *alike], name_day, last.get((event.character, event.track)) is event)


def _without_repeated_cause(events: Iterable[Event]) -> Iterator[Event]:
    """Yields the events, with no cause on a death that only repeats the number in the sentence before."""
    last = None
    for event in events:
        is_repeat = (
            last is not None
            and (event.kind, event.character) == (EventKind.DIED, last.character)
            and event.text in (f"at {amount_of(last.total, last.track)}", f"at {last.track} {last.total}")
        )
        yield replace(event, text="") if is_repeat else event
        last = event


def _sentence(events: list[Event], name_day: DayNamer, is_last_change: bool) -> str:
    """Returns the one sentence for a run of like events. A track's last change says where that leaves it."""
    event, several = events[0], len(events) > 1 and events[0].kind in TO_SEVERAL
    day = name_day(event.day) if event.day else ""
    # Events of format 1 name no track, because they could be about only one.
    track, source = event.track or "hit points", event.name
    template = (TO_SEVERAL if several else SENTENCES)[event.kind]
    if event.kind == EventKind.HEALED_HP and not event.amount:
        template = "{who} is already at {points_left}."
    times = {1: "", 2: "twice"}.get(event.times, f"{event.times:,} times")
    # "Fails it 3 times" needs no "3 of 3".
    has_count = event.total and not event.times == event.amount == event.total
    words = CountFormatter().format(
        template,
        who=join_names(each.who for each in events) if several else event.who,
        whose="their own" if event.healer == event.character else f"{event.who}’s",
        healer=event.healer_name,
        name=event.name,
        the_name=with_the(event.name),
        own_name=without_article(event.name),
        conditions=_conditions_in_words(events),
        check=with_the(check_name(event.text)),
        amount=event.amount,
        total=event.total,
        now_at=f", and is at {event.total}" if is_last_change else "",
        points=amount_of(event.amount, track),
        points_left=amount_of(event.total, track),
        times=times and f" {times}",
        count=f" ({event.amount} of {event.total})" if has_count else "",
        to_source=_source_in_words("to", source),
        from_source=_source_in_words("from", source),
        for_source=_source_in_words("for", source),
        from_dealer=f" from {event.cause}" if event.cause else "",
        by_dealer=f" by {event.cause}" if event.cause else "",
        in_brackets=source and f" ({source})",
        span=span_in_words(event.amount),
        treatment=span_in_words(TREATMENT_SECONDS),
        day=day,
        on_day=f", on {day}" if day else "",
        to_day=f", to {day}" if day else "",
        text=_before_halving(event) if event.kind == EventKind.HALVED else event.text,
        cause=event.text and f" {event.text}",
        aside=f" ({event.text.rstrip('.')})" if event.text else "",
    )
    if times and "{times}" not in template:
        words = f"{words.removesuffix('.')} ({times})."
    return words.replace("….", "…")


def _conditions_in_words(events: list[Event]) -> str:
    """Returns what a run of events says of conditions, such as "is stunned and prone"."""
    verbs = CONDITION_VERBS.get(SEEMING.get(events[0].kind, events[0].kind))
    return conditions_after({each.name: each.text for each in events}, *verbs) if verbs else ""


def _source_in_words(preposition: str, name: str) -> str:
    """Returns the wound or condition whose rule has run, as in " to the Fever" or " while burning"."""
    adjective = as_adjective(name)
    return f" while {adjective}" if adjective else name and f" {preposition} {with_the(name)}"


def _before_halving(event: Event) -> str:
    """Returns a halved hit's full damage in words, such as "12 slashing" or "12 damage (burns)"."""
    # The event's text is "AMOUNT CHART".
    amount, _, chart = event.text.partition(" ")
    return event.text if chart in DAMAGE_TYPES else f"{amount} damage ({chart})"


def story(events: Iterable[Event], name_day: DayNamer = numbered_day) -> str:
    """Returns the events as one paragraph."""
    return " ".join(sentences(events, name_day)) or "Nothing changes."


def paragraphs(events: list[Event], name_day: DayNamer = numbered_day) -> list[str]:
    """Returns the events as one paragraph, or as one for each patient if time has passed."""
    passed = [event.amount for event in events if event.kind == EventKind.TIME_PASSED]
    if not passed:
        return [story(events, name_day)]
    if sum(passed) > DAY:
        events = [replace(e, day=day_of(e.at)) if e.kind == EventKind.DIED else e for e in events]
    groups = groupby(events, lambda event: None if event.kind in TO_SEVERAL else event.character)
    return [words for _, group in groups if (words := " ".join(sentences(group, name_day)))]


def working(events: Iterable[Event]) -> list[str]:
    """Returns the dice and arithmetic behind the events, with names if several characters rolled."""
    worked = [event for event in events if event.working]
    several = len({event.character for event in worked}) > 1
    return [f"{event.who}: {step}" if several else step for event in worked for step in event.working]

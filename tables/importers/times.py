"""Finds the times and the events that a row's sentences name, such as "1d6 days" or "a long rest"."""

import re
from functools import lru_cache
from math import inf

from rules.cells.phrases import COUNTS, UNIT, read_healing
from rules.cells.prose import FULL_STOP
from rules.dice import formula
from rules.tables.table import Healing
from rules.time import DAY, HOUR, MINUTE, SHORT_UNITS
from rules.values import MAX_ADVANCE_DAYS
from tables.importers.deadlines import FIRST_AID
from tables.importers.words import SECTIONS, expanded, words

ONCE = ", 1 times"
# A word that starts like this names an event of any name, as in "cure_holy_water".
NAMED_CURE = "cure_"
COUNT = rf"[1-9]\d{{0,2}}|{'|'.join(COUNTS)}"
TIME = rf"(?:(?:{COUNT}) |d?\d[\dd]{{0,6}}(?: ?[-+−–*x×] ?[\dd]{{1,6}}){{0,2}} ?){UNIT}"
DUE = re.compile(rf"\b(?:in|within|after) {TIME}")
# A longer sentence is too involved to read, and would be slow to search.
LONGEST_SENTENCE = 400
SECONDS = SHORT_UNITS | {"day": DAY, "week": 7 * DAY, "month": 30 * DAY}
# Roughly how long it is until these events. An effect that lasts until one may be a passing part of a longer wound.
SOON = {"fight ends": 10 * MINUTE, "first aid": HOUR, "short rest": 4 * HOUR, "long rest": DAY, "sleep": DAY}
SPELLINGS = [(re.compile(spelling), plain) for spelling, plain in SECTIONS["spellings"].items()]
SPAN = re.compile(rf"\b({COUNT}) (?:to|or) ({COUNT})(?= (?:{'|'.join(SECONDS)}))")


@lru_cache(maxsize=256)
def read_time(text: str) -> Healing | None:
    """Returns the healing that the whole text states, with its dice in full: 1d6 for D6."""
    return read_healing(re.sub(r"(?i)\bd(?!66)(?=\d)", "1d", text))


def is_plain(text: str) -> bool:
    """Returns whether a text is nothing but a number, or times and events with "or" between them."""
    parts = re.split(r",? or ", text.lower())
    return all(read_time(p) or read_time(f"{p} days") or time_or_event_pattern().fullmatch(p) for p in parts)


def is_brief(until: Healing | str) -> bool:
    """Returns whether a time, or the wait for an event, is usually under an hour."""
    return (SOON.get(until, inf) if isinstance(until, str) else seconds_of(until)) < HOUR


def can_start(event: str) -> bool:
    """Returns whether an event is a treatment, from which a healing time can count. A rest or the like is not."""
    return event == FIRST_AID or not (event in SOON or event.startswith("full rest") or "," in event)


def event_called(name: str) -> str:
    """Returns the event that the whole of a name stands for, such as "magical healing" for "magic", or ""."""
    # Some words name an event only after "by".
    found = time_or_event_pattern().finditer(f"by {name}, by a {name}, an {name}")
    events = (time_or_event(each) for each in found if each[0] == name)
    return next((each for each in events if isinstance(each, str) and " or " not in each), "")


def names_a_long_time(text: str) -> bool:
    """Returns whether a text has a time of a day or more."""
    named = (each for line in sentences(text) for each in named_in(plainer(line[:LONGEST_SENTENCE]), ()))
    return any(isinstance(each, Healing) and seconds_of(each) >= DAY for each in named)


def named_in(plain: str, events: tuple[str, ...]) -> list[Healing | str]:
    """Returns the times and the events in a text that `plainer` has normalized."""
    return list(filter(None, map(time_or_event, time_or_event_pattern(events).finditer(plain))))


def sentences(prose: str) -> list[str]:
    return [sentence for line in prose.split("\n") for sentence in FULL_STOP.split(line) if sentence]


@lru_cache(maxsize=64)
def plainer(sentence: str) -> str:
    """Returns a sentence in lower case, with standard spellings and without filler words."""
    sentence = SPAN.sub(lambda span: "-".join(str(COUNTS.get(n, n)) for n in span.groups()), sentence.lower())
    for spelling, plain in SPELLINGS:
        sentence = spelling.sub(plain, sentence)
    sentence = words("idle").sub("", words("character").sub("you", sentence))
    return " ".join(re.sub(r"[—()]| [-–] ", " , ", sentence).split()).strip(" ,")


@lru_cache(maxsize=32)
def time_or_event_pattern(own: tuple[str, ...] = ()) -> re.Pattern[str]:
    events = [f"(?P<event{n}>{expanded(entry)})" for n, entry in enumerate(SECTIONS["events"].values())]
    events += [f"(?P<own>{'|'.join(map(re.escape, own))})(?! of )"] if own else []
    return re.compile(
        rf"\b(?=\w)(?:(?P<count>{COUNT}) (?:more |consecutive )?(?P<rests>(?:long|short) rest)s|{'|'.join(events)}"
        rf"|{NAMED_CURE}(?P<named>[\w'-]+)"
        rf"|{expanded('{resting_for}')} (?P<rest_for>{TIME})|(?P<of_rest>{TIME})'?s? {expanded('{of_rest}')}"
        rf"|(?<!once )(?<!twice )(?<!times )(?P<time>{TIME}))(?!\w)"
    )


def time_or_event(found: re.Match[str]) -> Healing | str | None:
    """Returns what a match of `time_or_event_pattern` stands for, or None if no rule could count it."""
    group = found.lastgroup or ""
    if group.startswith("event"):
        return list(SECTIONS["events"])[int(group.removeprefix("event"))]
    if group == "named":
        return found[group].replace("_", " ")
    if group in ("own", "rests"):
        return f"{found[group]}, {COUNTS.get(count := found['count'], count or 1)} times".removesuffix(ONCE)
    if not (time := read_time(found[group])) or seconds_of(time) > MAX_ADVANCE_DAYS * DAY:
        return None
    if group == "time":
        return time
    is_whole_days = re.fullmatch(r"\d+ (?:day|week)s?", str(time)) and "night" not in found[0]
    return f"full rest, {seconds_of(time) / DAY:.0f} times".removesuffix(ONCE) if is_whole_days else None


def seconds_of(time: Healing) -> float:
    """Returns a time's mean length, roughly."""
    dice = formula.parse(time.dice or "0")
    return (dice.lowest + dice.highest) / 2 * SECONDS[time.unit]

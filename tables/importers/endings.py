"""Reads how a row ends from its words, or finds that they do not plainly say.

A sentence is rewritten in two steps. Each time becomes T, each event E and each change into another row R, with a
number, and then each of the statements in `words.toml` becomes its name:

    "It aches, and heals in a week."  ->  "it aches, and heals in T0."  ->  "it aches, and <heals>."

If a word that may matter is left over, or the statements disagree, the ending is unsure.
"""

import re
from collections import defaultdict
from functools import lru_cache
from math import inf
from typing import NamedTuple

from rules.cells.phrases import COUNTS, UNIT, read_healing
from rules.cells.prose import FULL_STOP
from rules.dice import formula
from rules.tables.table import Healing
from rules.time import DAY, HOUR, MINUTE, SHORT_UNITS
from rules.values import MAX_ADVANCE_DAYS
from tables.importers.deadlines import FIRST_AID, TREATMENT, Deadline, rules_on_events
from tables.importers.row_names import NO_ROWS, RowNames
from tables.importers.words import SECTIONS, expanded, says, words

UNSURE, NEVER = Healing(by="unsure"), Healing()
ONCE_TREATED, ONCE = "after {}, if treated: heal", ", 1 times"
# Among a row's doubts, these say that its healing may wait for a treatment, and that it may become another row.
WAITS, WORSENS = "<waits>", "<worsens>"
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
# The statements that can do without T, E or R, the only capitals of a rewritten sentence.
WITHOUT_A_TIME = [
    k for k in SECTIONS["statements"] if k not in ("deadline", "starts", "heals", "fades", "lasts")
]
SPELLINGS = [(re.compile(spelling), plain) for spelling, plain in SECTIONS["spellings"].items()]
SPAN = re.compile(rf"\b({COUNT}) (?:to|or) ({COUNT})(?= (?:{'|'.join(SECONDS)}))")


class Ending(NamedTuple):
    """How a row ends. `healing` is None if it makes no wound. `cures` are events."""

    healing: Healing | None
    cures: tuple[str, ...] = ()
    deadline: Deadline | None = None
    kills: bool = False
    # The words that leave it unsure.
    doubts: str = ""
    # The event from which its healing time counts, or "" if that counts from the wound.
    start: str = ""
    # True if the GM has said that it leaves no lasting effect.
    leaves_nothing: bool = False

    @property
    def by_itself(self) -> Healing | None:
        """How the wound heals without its rules."""
        return NEVER if self.start else self.healing

    @property
    def rules(self) -> list[str]:
        """The lines of rules for the deadline, for a healing time that starts with treatment, and for the cures."""
        deadline = self.deadline.rules if self.deadline else []
        timed = [*rules_on_events({self.start} - {TREATMENT}, "treat"), ONCE_TREATED.format(self.healing)]
        return list(
            dict.fromkeys([*deadline, *timed * bool(self.start), *rules_on_events(self.cures, "heal")])
        )


class Statement(NamedTuple):
    """One thing that a sentence says, with the times and the events that it names as alternatives."""

    words: str
    times: list[Healing]
    events: list[str]
    becomes: str = ""

    @property
    def seconds(self) -> float:
        """Roughly how long it lasts."""
        return min([*map(_seconds, self.times), *(SOON.get(event, inf) for event in self.events)], default=0)


class Wording:
    """What a row's words say: its statements by kind, and in `doubts` the words that may matter and were not read.

    `events` are a game's own, which it knows by name beside those in `words.toml`. `rows` are its table's.
    """

    def __init__(self, name: str, prose: str, events: tuple[str, ...], rows: RowNames) -> None:
        self.name, self.rows = name, rows
        # The rows that it says the wound turns into.
        self.next_rows: list[str] = []
        self.times_and_events = _time_or_event_pattern(events)
        self.text = re.sub(r"\b(?:roll on|see) [^.]*|no death save", "", f"{name}. {prose}".lower())
        self.names_an_injury = bool(prose) and says("body_part", name) and not says("blow", name)
        # The times and events that it names.
        self.values: list[Healing | str] = []
        self.said: defaultdict[str, list[Statement]] = defaultdict(list)
        self.doubts: list[str] = []
        # Whether something hinders the character, and no time is given for it.
        self.hinders = False
        # Whether a clause that was not understood follows a statement, and so may tell of what comes after.
        self.says_more = False
        # The words for treatment that no statement has taken, and whether a healing time follows "then" or the like.
        self.treatments: list[str] = []
        self.heals_later = False
        self._read_sentence(name)
        # A name such as "Badly set bone" asks for no treatment.
        self.treatments = [] if prose else self.treatments
        if prose and not self.values:
            # A name such as "Near death" or "Slow to heal" only describes.
            self.doubts, self.hinders, self.says_more = [], False, False
        for sentence in sentences(prose):
            self._read_sentence(sentence)

    def _read_sentence(self, sentence: str) -> None:
        if len(sentence) > LONGEST_SENTENCE:
            self.doubts.append(sentence)
            return
        sentence = self.rows.replace_changes(plain := plainer(sentence), self._to_row_placeholder)
        sentence, found = self.times_and_events.sub(self._to_placeholder, sentence), []
        for kind in WITHOUT_A_TIME if sentence.islower() else SECTIONS["statements"]:
            if said := words(kind, "statements").findall(sentence):
                found += [(kind, self._parse_statement(each)) for each in said]
                sentence = words(kind, "statements").sub(f" <{kind}> ", sentence)
        if any(kind == "heals" and statement.times for kind, statement in found):
            self.doubts = [doubt for doubt in self.doubts if not words("passing").match(doubt)]
        self._read_leftovers(sentence)
        if "<deadline>" not in sentence and self._may_worsen(plain):
            self.doubts.append(WORSENS)
        is_timed = any(kind in ("heals", "fades") and statement.times for kind, statement in found)
        # "Once treated" is understood only beside the healing time that it starts.
        if not is_timed and any(kind in ("starts", "if_treated") for kind, _ in found):
            self.doubts.append(TREATMENT)
        for kind, statement in found:
            # What is over within minutes may hang on a roll. Anything else that may not happen is a doubt.
            is_passing = kind == "moment" or (kind == "lasts" and statement.seconds < HOUR)
            if is_passing or kind == "open" or not words("conditional").search(sentence):
                self.said[kind].append(statement)
            else:
                self.doubts.append(statement.words)
            self.hinders |= is_passing and not statement.events and says("recurring", sentence)
            # "You can march for 4 hours" does not tell how long the harm lasts.
            self.hinders |= kind == "lasts" and not (statement.events or says("suffering", sentence))

    def _read_leftovers(self, sentence: str) -> None:
        """Records the doubts, treatments and hindrances in the words that a sentence's statements did not cover."""
        self.doubts += words("may_matter").findall(sentence)
        self.doubts += [WAITS] * bool(words("waits").search(sentence))
        self.treatments += words("treatment").findall(sentence)
        self.heals_later |= bool(words("later").search(sentence))
        clauses = re.split(r"[,;]| and | but ", sentence if self.said else sentence.partition("<")[2])
        self.says_more |= any(len(clause.split()) > 2 and ">" not in clause for clause in clauses)
        # A time covers the words before it, or all of them if it comes first.
        if not sentence.startswith((" <lasts>", " <moment>")):
            untimed = (re.split("<lasts>|<moment>", part)[-1] for part in re.split(";|, then", sentence))
            self.hinders |= any(says("hindrance", part) for part in untimed)

    def _may_worsen(self, plain: str) -> bool:
        """Returns whether a sentence may say that the wound turns into something else."""
        is_neglected, is_worse = says("neglect", plain), says("worsening", plain)
        if is_neglected and is_worse:
            return True
        is_due = DUE.search(plain) and not says("duration", plain)
        return bool((is_due or is_worse or is_neglected) and {*self.rows.mentioned_in(plain)} - {self.name})

    def _to_row_placeholder(self, row: str) -> str:
        self.next_rows.append(row)
        return f"R{len(self.next_rows) - 1}"

    def _to_placeholder(self, found: re.Match[str]) -> str:
        """Stores a matched time or event, and returns its placeholder, such as T0 or E1.

        For one that no rule could count it returns "days", which is later recorded as a doubt.
        """
        if not (value := _time_or_event(found)):
            return "days"
        self.values.append(value)
        return f"{'E' if isinstance(value, str) else 'T'}{len(self.values) - 1}"

    def _parse_statement(self, said: str) -> Statement:
        values = [self.values[int(n)] for n in re.findall(r"[TE](\d+)", said)]
        events = [event for value in values if isinstance(value, str) for event in value.split(" or ")]
        becomes = next((self.next_rows[int(n)] for n in re.findall(r"R(\d+)", said)), "")
        return Statement(said, [value for value in values if isinstance(value, Healing)], events, becomes)


def read_ending(name: str, prose: str, events: tuple[str, ...] = (), rows: RowNames = NO_ROWS) -> Ending:
    """Returns how a row ends according to its name and prose. Its healing is UNSURE unless they say so plainly."""
    wording = Wording(name, prose, events, rows)
    said, doubts = wording.said, wording.doubts
    deadlines = [*dict.fromkeys(_deadline(each, wording.text) for each in said["deadline"])]
    is_stray = not deadlines and (said["survived"] or said["if_treated"])
    if None in deadlines or len(deadlines) > 1 or is_stray:
        doubts.append("death" if deadlines else "treated")
    deadline = deadlines[0] if deadlines and None not in deadlines else None
    doubts += [WORSENS] * (len(wording.next_rows) > bool(deadline and deadline.becomes))
    ending = None if doubts else _agreed_ending(wording, deadline)
    if ending and not (ending := _with_start(ending, wording)):
        doubts.append(TREATMENT)
    doubts += [WAITS] * bool(said["needs"] or said["starts"])
    spoken = [each.words for kind in ("heals", "lasts", "fades", "permanent", "death") for each in said[kind]]
    return (ending or Ending(UNSURE, doubts=" ".join(doubts + spoken)))._replace(deadline=deadline)


def _with_start(ending: Ending, wording: Wording) -> Ending | None:
    """Returns the ending with the event that its healing time counts from, or None if that is in doubt."""
    said, is_timed = wording.said, ending.healing and ending.healing.dice
    if not (starts := said["starts"] + said["if_treated"]):
        has_treatment = said["deadline"] or any(map(can_start, ending.cures))
        may_wait = wording.treatments or (wording.heals_later and has_treatment)
        return None if said["needs"] or (is_timed and may_wait) else ending
    named = {event for each in starts + said["needs"] for event in each.events}
    start = min(named, default=TREATMENT)
    # A wound is treated only once, so the event that starts its time has to be the one that meets its deadline.
    saves = {event for each in said["deadline"] for event in each.events or [TREATMENT]}
    if named and (len(named | saves) > 1 or not can_start(start) or start in ending.cures):
        return None
    return ending._replace(start=start) if is_timed else None


def can_start(event: str) -> bool:
    """Returns whether an event is a treatment, from which a healing time can count. A rest or the like is not."""
    return event == FIRST_AID or not (event in SOON or event.startswith("full rest") or "," in event)


def _deadline(statement: Statement, text: str) -> Deadline | None:
    """Returns the deadline that a statement sets, or None if it may hang on a roll."""
    deadline, events = Deadline(str(statement.times[0]), becomes=statement.becomes), statement.events
    if not says("avertable", statement.words):
        return None if says("may_be_averted", text) else deadline._replace(treated_by=())
    if events and says("aid_or_event", statement.words):
        events = [FIRST_AID, *events]
    if events and all(says("magic", event) for event in events):
        return deadline._replace(treated_by=(), cured_by=tuple(events))
    return deadline._replace(treated_by=tuple(events)) if events else deadline


def _agreed_ending(wording: Wording, deadline: Deadline | None) -> Ending | None:
    """Returns the one ending that the statements agree on, or None."""
    said, text = wording.said, wording.text
    heals, lasts = said["heals"], said["lasts"] + said["fades"]
    is_permanent = said["permanent"] or said["never"]
    if said["death"]:
        return None if heals or lasts or deadline or says("chancy", text) else Ending(None, kills=True)
    if deadline and not deadline.treated_by:
        return None if heals or is_permanent or said["survived"] else Ending(NEVER)
    cures = tuple(event for s in heals + lasts for event in s.events if s in heals or event not in SOON)
    if times := {time for each in heals for time in each.times}:
        # Treatment that is named apart from the time may be needed before that time starts.
        needs_care = any({"surgery", "first aid"} & {*s.events} for s in heals + lasts if not s.times)
        is_outlasted = any(each.seconds > max(map(_seconds, times)) for each in lasts if each.times)
        is_doubtful = len(times) > 1 or is_permanent or needs_care or is_outlasted or says("maimed", text)
        return None if is_doubtful else Ending(times.pop(), cures)
    if is_permanent or any(each.seconds == inf for each in lasts):
        # A harm that lasts for days beside a permanent one may be a wound that heals, and leaves the other.
        is_partly_timed = any(each.times and (each in said["fades"] or each.seconds >= DAY) for each in lasts)
        return None if is_partly_timed else Ending(NEVER, cures)
    if cures and all(each.seconds < DAY for each in lasts):
        # What heals may be only the stump.
        return None if says("maimed", text) and "regeneration" not in cures else Ending(NEVER, cures)
    if says("lost", text) and not (cures or said["harmless"] or said["fades"] or says("roll", text)):
        return Ending(NEVER)
    if said["scar"]:
        return None if lasts or said["harmless"] else Ending(NEVER)
    if lasts:
        return _by_longest_effect(wording, cures, bool(deadline))
    is_slight = said["moment"] and not (wording.says_more or wording.names_an_injury)
    is_no_wound = said["harmless"] or (is_slight and not (says("grave", text) or says("maimed", text)))
    return Ending(None) if is_no_wound and not (deadline or wording.hinders or said["open"]) else None


def _by_longest_effect(wording: Wording, cures: tuple[str, ...], is_lethal: bool) -> Ending | None:
    """Returns the ending of a row that lasts as long as its longest effect, or None if any harm may outlast that."""
    said, text = wording.said, wording.text
    longest = max(said["lasts"] + said["fades"], key=lambda each: each.seconds)
    is_short = longest.seconds < DAY and "short rest" not in longest.events
    goes_on = wording.hinders or said["open"] or (wording.says_more and longest.times)
    # "It fades in a week" speaks for all that came before it, and "the pain fades in an hour" does not.
    if longest in said["fades"]:
        goes_on = is_short and longest.words.startswith("the ")
    if goes_on or says("maimed", text) or (is_short and (is_lethal or says("grave", text))):
        return None
    if longest.seconds < HOUR and not longest.events and says("helpless", text) and not says("penalty", text):
        # A condition that is over within minutes needs no wound to carry it.
        return None if wording.names_an_injury else Ending(None)
    return Ending(longest.times[0] if longest.times else NEVER, (*cures, *longest.events))


@lru_cache(maxsize=256)
def read_time(text: str) -> Healing | None:
    """Returns the healing that the whole text states, with its dice in full: 1d6 for D6."""
    return read_healing(re.sub(r"(?i)\bd(?!66)(?=\d)", "1d", text))


def is_plain(text: str) -> bool:
    """Returns whether a text is nothing but a number, or times and events with "or" between them."""
    parts = re.split(r",? or ", text.lower())
    return all(read_time(p) or read_time(f"{p} days") or _time_or_event_pattern().fullmatch(p) for p in parts)


def is_brief(until: Healing | str) -> bool:
    """Returns whether a time, or the wait for an event, is usually under an hour."""
    return (SOON.get(until, inf) if isinstance(until, str) else _seconds(until)) < HOUR


def event_called(name: str) -> str:
    """Returns the event that the whole of a name stands for, such as "magical healing" for "magic", or ""."""
    # Some words name an event only after "by".
    found = _time_or_event_pattern().finditer(f"by {name}, by a {name}, an {name}")
    events = (_time_or_event(each) for each in found if each[0] == name)
    return next((each for each in events if isinstance(each, str) and " or " not in each), "")


def names_a_long_time(text: str) -> bool:
    """Returns whether a text has a time of a day or more."""
    named = (each for line in sentences(text) for each in named_in(plainer(line[:LONGEST_SENTENCE]), ()))
    return any(isinstance(each, Healing) and _seconds(each) >= DAY for each in named)


def named_in(plain: str, events: tuple[str, ...]) -> list[Healing | str]:
    """Returns the times and the events in a text that `plainer` has normalized."""
    return list(filter(None, map(_time_or_event, _time_or_event_pattern(events).finditer(plain))))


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
def _time_or_event_pattern(own: tuple[str, ...] = ()) -> re.Pattern[str]:
    events = [f"(?P<event{n}>{expanded(entry)})" for n, entry in enumerate(SECTIONS["events"].values())]
    events += [f"(?P<own>{'|'.join(map(re.escape, own))})(?! of )"] if own else []
    return re.compile(
        rf"\b(?=\w)(?:(?P<count>{COUNT}) (?:more |consecutive )?(?P<rests>(?:long|short) rest)s|{'|'.join(events)}"
        rf"|{NAMED_CURE}(?P<named>[\w'-]+)"
        rf"|{expanded('{resting_for}')} (?P<rest_for>{TIME})|(?P<of_rest>{TIME})'?s? {expanded('{of_rest}')}"
        rf"|(?<!once )(?<!twice )(?<!times )(?P<time>{TIME}))(?!\w)"
    )


def _time_or_event(found: re.Match[str]) -> Healing | str | None:
    """Returns what a match of `_time_or_event_pattern` stands for, or None if no rule could count it."""
    group = found.lastgroup or ""
    if group.startswith("event"):
        return list(SECTIONS["events"])[int(group.removeprefix("event"))]
    if group == "named":
        return found[group].replace("_", " ")
    if group in ("own", "rests"):
        return f"{found[group]}, {COUNTS.get(count := found['count'], count or 1)} times".removesuffix(ONCE)
    if not (time := read_time(found[group])) or _seconds(time) > MAX_ADVANCE_DAYS * DAY:
        return None
    if group == "time":
        return time
    is_whole_days = re.fullmatch(r"\d+ (?:day|week)s?", str(time)) and "night" not in found[0]
    return f"full rest, {_seconds(time) / DAY:.0f} times".removesuffix(ONCE) if is_whole_days else None


def _seconds(time: Healing) -> float:
    """Returns a time's mean length, roughly."""
    dice = formula.parse(time.dice or "0")
    return (dice.lowest + dice.highest) / 2 * SECONDS[time.unit]

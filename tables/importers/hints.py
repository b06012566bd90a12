"""Guesses from an unsure row's words what the GM may want to answer. A guess is only ever offered, never applied."""

import re
from collections.abc import Iterable
from functools import cached_property
from math import ceil
from typing import NamedTuple

from rules.time import ROUND
from tables.importers.deadlines import FIRST_AID, TREATMENT, Deadline
from tables.importers.row_names import RowNames
from tables.importers.times import DUE, LONGEST_SENTENCE, can_start, named_in, plainer, sentences
from tables.importers.treatments import CLAUSE_END, with_cures_marked
from tables.importers.words import SECTIONS, expanded, says

LOOSE_SPELLINGS = [
    (re.compile(rf"\b{expanded(loose)}\b"), plain) for plain, loose in SECTIONS["loosely"].items()
]
ORDINALS = ["second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
NTH = re.compile(rf"\bthe ({'|'.join(ORDINALS)}) (?=round|hour|day|night|week)")
SECONDS = re.compile(r"\b([1-9]\d{0,2}) sec(?:ond)?s?\b")
TURNS = re.compile(r"\b(\d{0,2}d\d{1,3}|\d{1,3}) turns?\b")


class Clause(NamedTuple):
    """A part of a sentence, with the times and the events that it names."""

    words: str
    sentence: str
    times: list[str]
    events: list[str]

    @property
    def deadlines(self) -> list[str]:
        """Its times, unless they tell how long something lasts or takes to heal."""
        return self.times if says("may_kill", self.words) or not says("duration", self.words) else []


class Hints:
    """The deadlines, healing times and cures that a row's words may mean.

    `events` are a game's own, and `rows` are those of its table. `deadline` is the one that was read, if any.
    """

    def __init__(
        self, name: str, text: str, events: tuple[str, ...], rows: RowNames, deadline: Deadline | None
    ) -> None:
        self.text, self.deadline = text, deadline
        is_lethal = deadline and not deadline.becomes
        self.clauses: list[Clause] = []
        # The clauses of the sentences that speak of a death which no rule has taken.
        self.lethal: list[Clause] = []
        # Each row that the wound may become, with the clauses of the sentence that names it.
        self.next_rows: dict[str, list[Clause]] = {}
        for sentence in (_replace_vague_terms(each[:LONGEST_SENTENCE]) for each in [name, *sentences(text)]):
            clauses = [_read_clause(words, sentence, events) for words in CLAUSE_END.split(sentence)]
            self.clauses += clauses
            self.lethal += clauses if says("may_kill", sentence) and not is_lethal else []
            if (is_lethal or not deadline) and (
                says("neglect", sentence) or says("worsening", sentence) or DUE.search(sentence)
            ):
                self.next_rows |= {row: clauses for row in rows.mentioned_in(sentence) if row != name}

    @cached_property
    def times_to_die(self) -> list[str]:
        """The times in the sentences that speak of a death, starting with those in the same clause."""
        clauses = sorted(self.lethal, key=lambda clause: not says("may_kill", clause.words))
        return [time for clause in clauses for time in clause.deadlines]

    @property
    def deadlines(self) -> list[str]:
        """Answers such as "Dies in 1 day without surgery", the likeliest first.

        No list has every word for dying, so a time beside "unless" or the like is offered too.
        """
        if self.deadline and not (self.deadline.becomes and self.lethal):
            return self._ways_to_meet(self.deadline)
        others = [c for c in self.clauses if c.deadlines and (self.lethal or says("threat", c.sentence))]
        others = [] if self.changes and not self.lethal else others
        times = self.times_to_die or [time for clause in others for time in clause.deadlines]
        # The cures that are named beside the death or the time come first.
        near = {clause.sentence for clause in (self.lethal if self.times_to_die else others)}
        cures = _without_cures_phrase(clause for clause in self.clauses if clause.sentence in near)
        ways = [cures] if cures else ["unless treated", *filter(None, [_without_cures_phrase(self.clauses)])]
        return list(dict.fromkeys(f"Dies in {time} {way}" for way in ways for time in times))

    @cached_property
    def changes(self) -> list[str]:
        """Answers such as "Becomes Gangrene in 1 day unless treated"."""
        found = []
        for row, clauses in self.next_rows.items():
            is_avertable = says("neglect", clauses[0].sentence)
            ways = [_without_cures_phrase(clauses) or "unless treated", *[""] * (not is_avertable)]
            near = [time for clause in clauses if not says("heals_by", clause.words) for time in clause.times]
            others = (clause for clause in self.clauses if not says("heals_by", clause.sentence))
            times = near or [time for clause in others for time in clause.deadlines]
            found += [f"Becomes {row} in {time} {way}".strip() for time in times for way in ways]
        return list(dict.fromkeys(found))

    def _ways_to_meet(self, deadline: Deadline) -> list[str]:
        """Returns an answer for each treatment that may meet the deadline, or none if that is not in doubt."""
        named = [event for event in _cures_in(self.clauses) if can_start(event)]
        ways = [f"without {event}" for event in named] + [""] * says("incurable", self.text)
        is_settled = len(ways) == 1 and named == [*deadline.treated_by, *deadline.cured_by]
        if not ways or (is_settled and not says("any_treatment", self.text)):
            return []
        outcome = f"Becomes {deadline.becomes}" if deadline.becomes else "Dies"
        ways += ["unless treated"] * (FIRST_AID not in named)
        return [f"{outcome} in {deadline.time} {way}".strip() for way in ways]

    @property
    def endings(self) -> list[str]:
        """The row's times, each also as counted from a treatment that the row names, and then its events."""
        events = [event for clause in self.clauses for event in clause.events]
        starts = [event for event in events if can_start(event) and not says("magic", event)]
        starts += [TREATMENT for clause in self.clauses if says("any_treatment", clause.words)]
        # A deadline has settled what treats the wound.
        after = [f" after {TREATMENT if self.deadline else start}" for start in starts[:1]]
        return [
            time + each for clause in self.clauses for time in clause.times for each in [*after, ""]
        ] + events


def _read_clause(words: str, sentence: str, events: tuple[str, ...]) -> Clause:
    # An answer cannot hold a count, as in "long rest, 2 times".
    named = [each for each in named_in(words, events) if "," not in str(each)]
    times = [str(each) for each in named if not isinstance(each, str)]
    return Clause(words, sentence, times, [each for each in named if isinstance(each, str)])


def _without_cures_phrase(clauses: Iterable[Clause]) -> str:
    """Returns words such as "without surgery or first aid", or "" if the clauses name no cure."""
    events = _cures_in(clauses)
    return f"without {' or '.join(events)}" if events else ""


def _cures_in(clauses: Iterable[Clause]) -> list[str]:
    return [*dict.fromkeys(e for each in clauses if not says("of_no_use", each.words) for e in each.events)]


def _replace_vague_terms(sentence: str) -> str:
    """Returns a sentence with its vague times and cures put as the nearest that a rule can name."""
    sentence = NTH.sub(lambda nth: f"{ORDINALS.index(nth[1]) + 2} ", plainer(sentence))
    sentence = SECONDS.sub(lambda seconds: f"{ceil(int(seconds[1]) / ROUND)} rounds", sentence)
    for spelling, plain in LOOSE_SPELLINGS:
        sentence = spelling.sub(plain, sentence)
    sentence = with_cures_marked(sentence)
    # A turn is a round in some games, and ten minutes in others.
    return TURNS.sub(lambda n: f"{n[1]} rounds or {_times_ten(n[1])} minutes", sentence)


def _times_ten(amount: str) -> str:
    return f"{amount}0" if amount.isdigit() else f"{amount}*10"

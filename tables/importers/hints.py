"""Guesses from an unsure row's words what the GM may want to answer. A guess is only ever offered, never applied."""

import re
from collections.abc import Iterable
from functools import cached_property
from math import ceil
from typing import NamedTuple

from rules.time import ROUND
from tables.importers.endings import LONGEST_SENTENCE, TREATMENT, can_start, named_in, plainer, sentences
from tables.importers.words import SECTIONS, expanded, says

CLAUSE_END = re.compile(r"[,;:] |(?= (?:and|but|then|otherwise) )")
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
    """The deadlines, healing times and cures that a row's words may mean. `events` are a game's own."""

    def __init__(self, name: str, text: str, events: tuple[str, ...], has_deadline: bool) -> None:
        self.has_deadline = has_deadline
        self.clauses: list[Clause] = []
        # The clauses of the sentences that speak of a death which no rule has taken.
        self.lethal: list[Clause] = []
        for sentence in (_replace_vague_terms(each[:LONGEST_SENTENCE]) for each in [name, *sentences(text)]):
            clauses = [_read_clause(words, sentence, events) for words in CLAUSE_END.split(sentence)]
            self.clauses += clauses
            self.lethal += clauses if says("may_kill", sentence) and not has_deadline else []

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
        others = [c for c in self.clauses if c.deadlines and (self.lethal or says("threat", c.sentence))]
        times = self.times_to_die or [time for clause in others for time in clause.deadlines]
        # The cures that are named beside the death or the time come first.
        near = {clause.sentence for clause in (self.lethal if self.times_to_die else others)}
        cures = _without_cures_phrase(clause for clause in self.clauses if clause.sentence in near)
        ways = [cures] if cures else ["unless treated", *filter(None, [_without_cures_phrase(self.clauses)])]
        found = dict.fromkeys(f"Dies in {time} {way}" for way in ways for time in times)
        return [] if self.has_deadline else list(found)

    @property
    def endings(self) -> list[str]:
        """The row's times, each also as counted from a treatment that the row names, and then its events."""
        events = [event for clause in self.clauses for event in clause.events]
        starts = [event for event in events if can_start(event) and not says("magic", event)]
        starts += [TREATMENT for clause in self.clauses if says("any_treatment", clause.words)]
        # A deadline has settled what treats the wound.
        after = [f" after {TREATMENT if self.has_deadline else start}" for start in starts[:1]]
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
    events = dict.fromkeys(
        e for clause in clauses if not says("of_no_use", clause.words) for e in clause.events
    )
    return f"without {' or '.join(events)}" if events else ""


def _replace_vague_terms(sentence: str) -> str:
    """Returns a sentence with its vague times and cures put as the nearest that a rule can name."""
    sentence = NTH.sub(lambda nth: f"{ORDINALS.index(nth[1]) + 2} ", plainer(sentence))
    sentence = SECONDS.sub(lambda seconds: f"{ceil(int(seconds[1]) / ROUND)} rounds", sentence)
    for spelling, plain in LOOSE_SPELLINGS:
        sentence = spelling.sub(plain, sentence)
    # A turn is a round in some games, and ten minutes in others.
    return TURNS.sub(lambda n: f"{n[1]} rounds or {_times_ten(n[1])} minutes", sentence)


def _times_ten(amount: str) -> str:
    return f"{amount}0" if amount.isdigit() else f"{amount}*10"

"""Reads a row's words as statements, such as that it heals in a week.

A sentence is rewritten in two steps. Each time becomes T, each event E and each change into another row R, with a
number, and then each of the statements in `words.toml` becomes its name:

    "It aches, and heals in a week."  ->  "it aches, and heals in T0."  ->  "it aches, and <heals>."
"""

import re
from collections import defaultdict
from math import inf
from typing import NamedTuple

from rules.tables.table import Healing
from rules.time import HOUR
from tables.importers.deadlines import TREATMENT
from tables.importers.row_names import RowNames
from tables.importers.times import (
    DUE,
    LONGEST_SENTENCE,
    SOON,
    plainer,
    seconds_of,
    sentences,
    time_or_event,
    time_or_event_pattern,
)
from tables.importers.words import SECTIONS, says, words

# Among a row's doubts, these say that its healing may wait for a treatment, and that it may become another row.
WAITS, WORSENS = "<waits>", "<worsens>"
# The statements that can do without T, E or R, the only capitals of a rewritten sentence.
WITHOUT_A_TIME = [
    k for k in SECTIONS["statements"] if k not in ("deadline", "starts", "heals", "fades", "lasts")
]


class Statement(NamedTuple):
    """One thing that a sentence says, with the times and the events that it names as alternatives."""

    words: str
    times: list[Healing]
    events: list[str]
    becomes: str = ""

    @property
    def seconds(self) -> float:
        """Roughly how long it lasts."""
        return min(
            [*map(seconds_of, self.times), *(SOON.get(event, inf) for event in self.events)], default=0
        )


class Wording:
    """What a row's words say: its statements by kind, and in `doubts` the words that may matter and were not read.

    `events` are a game's own, which it knows by name beside those in `words.toml`. `rows` are its table's.
    """

    def __init__(self, name: str, prose: str, events: tuple[str, ...], rows: RowNames) -> None:
        self.name, self.rows = name, rows
        # The rows that it says the wound turns into.
        self.next_rows: list[str] = []
        self.times_and_events = time_or_event_pattern(events)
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
        if not (value := time_or_event(found)):
            return "days"
        self.values.append(value)
        return f"{'E' if isinstance(value, str) else 'T'}{len(self.values) - 1}"

    def _parse_statement(self, said: str) -> Statement:
        values = [self.values[int(n)] for n in re.findall(r"[TE](\d+)", said)]
        events = [event for value in values if isinstance(value, str) for event in value.split(" or ")]
        becomes = next((self.next_rows[int(n)] for n in re.findall(r"R(\d+)", said)), "")
        return Statement(said, [value for value in values if isinstance(value, Healing)], events, becomes)

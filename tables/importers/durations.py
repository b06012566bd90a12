"""Effects that say how long they last, as in "-2 all actions for 1d4 days"."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple, get_args

from rules.effects import WHILE_OPEN
from rules.notation.phrases import DURATION, read_effects, read_healing
from rules.tables.table import Healing
from rules.time import Unit
from tables.importers.names import has_effects

FOR_A_TIME = re.compile(rf",? \(?(?:for|lasting) (?:the next |another |about )?(?P<time>{DURATION})\)?", re.I)
# Where the words that a time speaks of begin. Bleeding in a clause of its own goes on until it is treated.
START = re.compile(r"(?<!\bft)(?<!\bvs)[.!?] |; |\n|\b(?:bleed(?:ing|s)? \d+|shock)(?:,| and) ", re.I)
LOOK_BACK, MOST_TIMES = 300, 10
# Nobody stays like this for as long as a wound takes to heal.
PASSING = {"downed", "prone", "stunned", "dazed", "winded"}
# What happens only at times says nothing of how long the wound lasts.
AT_TIMES = re.compile(r"\b(?:if|unless|when|whenever|each|every|next time)\b", re.I)
MAIMED = re.compile(
    r"\b(?:sever(?:ed|s)|amputat\w+|(?:cut|torn|hacked) off|lose (?:an?|your)|lost|destroyed)\b", re.I
)


class Timed(NamedTuple):
    """`words` are the whole phrase, and `bare` the phrase without its time."""

    words: str
    bare: str
    lasts: Healing


def timed_in(prose: str) -> Iterator[Timed]:
    after = 0
    for found in islice(FOR_A_TIME.finditer(prose), MOST_TIMES):
        before = prose[max(after, found.start() - LOOK_BACK) : found.start()]
        bare, after = START.split(before)[-1].lstrip(".,; "), found.end()
        if bare and not AT_TIMES.search(bare) and (lasts := read_healing(found["time"])):
            yield Timed(bare + found[0], bare, lasts)


def lifetime(name: str, prose: str) -> Healing | None:
    """A wound lasts as long as its longest effect, unless it does something else that has no end."""
    phrases = list(timed_in(prose))
    if not phrases:
        return None
    longest = max((phrase.lasts for phrase in phrases), key=lambda lasts: get_args(Unit).index(lasts.unit))
    for phrase in phrases:
        prose = prose.replace(phrase.words, "", 1)
    if any(e.kind in WHILE_OPEN - {"note", "fatigue"} and e.name not in PASSING for e in read_effects(prose)):
        return None
    return longest if longest.ends_on_a_morning or not MAIMED.search(f"{name} {prose}") else None


def without_times(prose: str, healing: Healing | None) -> tuple[str, list[str]]:
    """The prose with no time on what ends with the wound, and apart from it what is over within the day."""
    brief = []
    for phrase in list(timed_in(prose)):
        if phrase.lasts == healing:
            prose = prose.replace(phrase.words, phrase.bare if has_effects(phrase.bare) else phrase.words, 1)
        elif not phrase.lasts.ends_on_a_morning and has_effects(phrase.bare):
            prose = _without(prose, phrase.words)
            brief.append(phrase.words)
    return prose, brief


def _without(prose: str, words: str) -> str:
    before, _, after = prose.partition(words)
    return before + after.lstrip(".,; ")

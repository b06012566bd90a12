"""Reads what treats a wound from a Treatment cell, and finds the names of cures that Woundbook does not know."""

import re
from functools import lru_cache

from rules.cells.phrases import NOTHING
from tables.importers.deadlines import FIRST_AID, TREATMENT
from tables.importers.times import (
    LONGEST_SENTENCE,
    NAMED_CURE,
    can_start,
    event_called,
    named_in,
    plainer,
    sentences,
)
from tables.importers.words import expanded, says, words

NAME = r"[^\W\d_]{2,20}(?:'s)?(?:[ -][^\W\d_]{2,20}(?:'s)?){0,3}?"
ARTICLE = r"(?:(?:an?|the|some) )?"
CURE = re.compile(rf"\b({expanded('{before_a_cure}')} ){ARTICLE}({NAME})(?={expanded('{after_a_cure}')})")
CLAUSE_END = re.compile(r"[,;:] |\n|(?= (?:and|but|then|otherwise) )")
ALTERNATIVES = re.compile(r" or |/")


@lru_cache(maxsize=256)
def read_treatment(cell: str) -> tuple[str, ...] | None:
    """Returns the events that a Treatment cell names as alternatives, or None if it says more than that.

    A splint, a bandage and the like give TREATMENT. "None" and "Rest" give no event.
    """
    plain = " ".join(words("only").sub("", plainer(cell[:LONGEST_SENTENCE])).split()).strip(" ,.")
    if NOTHING.fullmatch(plain) or words("no_treatment").fullmatch(plain):
        return ()
    events = [_event_named(each.strip(" ,")) for each in ALTERNATIVES.split(plain)]
    if not all(events):
        return None
    is_usual = set(events) == {TREATMENT}
    return tuple(dict.fromkeys(FIRST_AID if e == TREATMENT and not is_usual else e for e in events))


def _event_named(plain: str) -> str:
    """Returns the event that the words stand for, or ""."""
    name = re.sub(f"^{ARTICLE}", "", plain)
    if words("usual_treatment").fullmatch(name):
        return TREATMENT
    return event_called(name) or (name if is_cure_name(name) else "")


def cures_named_in(text: str) -> tuple[str, ...]:
    """Returns the treatments that a text names, known or not, apart from those that it says are of no use."""
    plain = (with_cures_marked(plainer(each[:LONGEST_SENTENCE])) for each in sentences(text))
    clauses = (clause for sentence in plain for clause in CLAUSE_END.split(sentence))
    named = (each for clause in clauses if not says("of_no_use", clause) for each in named_in(clause, ()))
    return tuple(dict.fromkeys(each for each in named if isinstance(each, str) and can_start(each)))


def names_simple_aid(text: str) -> bool:
    """Returns whether a text says that first aid, a bandage or the like helps."""
    clauses = CLAUSE_END.split(text.replace(". ", "; "))
    return any(says("simple_aid", clause) and not says("of_no_use", clause) for clause in clauses)


def may_need_more(text: str, cures: tuple[str, ...]) -> bool:
    """Returns whether a lethal row's words suggest that first aid may not save them. `cures` are known to end it."""
    if names_simple_aid(text):
        return False
    if cures and all(says("magic", each) for each in cures) and "only" not in text.lower():
        return False
    is_denied = says("simple_aid", text) or says("incurable", text)
    return is_denied or says("specialist", text) or bool(cures_named_in(text))


def is_cure_name(name: str) -> bool:
    """Returns whether lower-case words could be the name of a cure that Woundbook does not know."""
    if not re.fullmatch(NAME, name) or says("no_name", name) or says("simple_aid", name):
        return False
    if words("usual_treatment").fullmatch(name.rpartition(" ")[2]):
        return False
    return not (words("no_treatment").fullmatch(name) or named_in(f"by a {name} by {name}", ()))


def marked(name: str) -> str:
    """Returns a cure's name as a word that `read_ending` takes for an event."""
    return NAMED_CURE + name.replace(" ", "_")


def with_cures_marked(plain: str) -> str:
    """Returns a lower-case sentence with each unknown cure marked, as in "without holy water"."""
    return CURE.sub(lambda found: found[1] + marked(found[2]) if is_cure_name(found[2]) else found[0], plain)

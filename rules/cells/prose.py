"""Picking effects out of a line of prose, and keeping the rest of it as notes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from rules.cells.clauses import MAX_CLAUSE, read_clause
from rules.effects import Effect

# It starts with the space and looks back from there, which makes the search several times quicker.
FULL_STOP = re.compile(
    r"\s(?<=[.!?]\s)(?:(?<!\b[Vv]s\.\s)(?<!\b[Ff]t\.\s)(?<!e\.g\.\s)(?<!i\.e\.\s)\s*"
    r"|(?<=ft\.\s)\s*(?=[A-Z])(?!Move|Speed))"
)
CLAUSE = re.compile(r"(?:\([^()]{0,300}\)|[^,;])+")
AND = re.compile(r" (?:and|&|\+|plus) (?!\d)", re.I)
# After one of these words, what the sentence goes on to name may not happen at all.
DOUBT = re.compile(
    r"\b(?:if|unless|when|whenever|while|once|after|until|or|nor|not|no|never|without|may|might|can|could|"
    r"chance|risks?|saves?|saving|check|test|rolls?|fail\w*|succe\w+|otherwise|else|either|choose|instead|"
    r"immun\w+|resist\w*|ignor\w+|avoid\w*|prevent\w*|cure[sd]?|removes?|ends?|stops?|against|next|each|"
    r"every|then|later|should|upon|on an?|\d*d\d+|allies|enem\w+|attacker|opponent)\b"
    r"|%|\d:|^\s*(?:in|on|at|for)\b",
    re.I,
)
# A clause like this casts the same doubt on those before it.
AFTERTHOUGHT = re.compile(
    r"^\W*(?:(?:but|and|only) ){0,2}(?:if|unless|when|whenever|while|or|for|on|in|after|except|\d+%)(?!\w)"
    r"|\b(?:negates|save ends|to avoid|to resist)\b|^\W*(?:and )?\w+(?<!save) or \w+\W*$",
    re.I,
)
# In "the limb is cold, numb and dead", it is not the character who is dead.
DESCRIBES = re.compile(r"(?<!you )\b(?:is|are|becomes?|goes|looks?|feels?|turns?|left)\b", re.I)


@dataclass
class Clause:
    """A clause's position in its line, and the effects that it states."""

    start: int
    end: int
    effects: tuple[Effect, ...]


def sentences_of(line: str) -> Iterator[tuple[int, int]]:
    """Yields where each sentence starts and ends."""
    start = 0
    for stop in FULL_STOP.finditer(line):
        yield start, stop.start()
        start = stop.end()
    yield start, len(line)


def read_line(line: str) -> Iterator[Effect]:
    """Yields the effects that a line states, and a note for each stretch that is not understood."""
    clauses = (clause for start, end in sentences_of(line) for clause in _clauses(line, start, end))
    for understood, group in groupby(clauses, lambda clause: bool(clause.effects)):
        run = list(group)
        if understood:
            yield from (effect for clause in run for effect in clause.effects)
        elif words := line[run[0].start : run[-1].end].strip():
            yield Effect(kind="note", text=words)


def _clauses(line: str, start: int, end: int) -> list[Clause]:
    """Splits a sentence into clauses, each with the effects that it states for certain."""
    # Most sentences only describe, and the search for doubts is slow.
    if not any(_read_joined_effects(words.strip()) for words in CLAUSE.findall(line, start, end)):
        return [Clause(found.start(), found.end(), ()) for found in CLAUSE.finditer(line, start, end)]
    clauses: list[Clause] = []
    doubtful = describing = False
    for found in CLAUSE.finditer(line, start, end):
        words = found[0].strip()
        is_marked = words.lower().startswith("condition:")
        effects = () if doubtful and not is_marked else _read_joined_effects(words)
        if describing and not is_marked and any(effect.kind in ("death", "condition") for effect in effects):
            effects = ()
        if not effects and not doubtful:
            describing = describing or bool(DESCRIBES.search(words))
            doubtful = bool(DOUBT.search(words))
            if len(words) <= MAX_CLAUSE and AFTERTHOUGHT.search(words):
                _drop_effects(clauses, line)
                doubtful = True
        clauses.append(Clause(found.start(), found.end(), effects))
    return clauses


def _drop_effects(clauses: list[Clause], line: str) -> None:
    """Removes the effects from the clauses since the last semicolon."""
    for clause in reversed(clauses):
        clause.effects = ()
        if line[clause.start - 1 : clause.start] == ";":
            break


def _read_joined_effects(words: str) -> tuple[Effect, ...]:
    """Reads one effect, or several joined by "and". An "and" after a situation belongs to that situation."""
    parts = AND.split(words) if len(words) <= MAX_CLAUSE else []
    effects = [effect for part in parts if (effect := read_clause(part))]
    if len(effects) == len(parts) and not any(effect.when for effect in effects[:-1]):
        return tuple(effects)
    whole = read_clause(words) if len(parts) > 1 else None
    return (whole,) if whole else ()

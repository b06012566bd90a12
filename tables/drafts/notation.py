"""Care bands, name ideas and places as they are typed in a cell, and back again."""

import re
from collections.abc import Iterable

from rules.locations import as_location, location_in_words
from rules.tables.table import CareBand, NameIdea
from tables.drafts.columns import GRADES

BAND = re.compile(rf"(-?\d{{1,6}})(?:\+| or more)?[:= ]+({'|'.join(GRADES)}|nothing)", re.I)
ANY_LIMB = re.compile(r"any (?:(arm|leg|other)|place)\b,? ?", re.I)


def read_care(text: str) -> tuple[CareBand, ...]:
    bands = tuple(_band(part.strip()) for part in re.split(r"[\n,;]", text) if part.strip())
    if len({band.at_least for band in bands}) < len(bands):
        raise ValueError("Two lines start at the same total.")
    return bands


def write_care(bands: Iterable[CareBand]) -> str:
    return "\n".join(f"{band.at_least}: {band.leaves or 'nothing'}" for band in bands)


def read_ideas(text: str) -> tuple[NameIdea, ...]:
    return tuple(_idea(line.strip()) for line in text.split("\n") if line.strip())


def write_ideas(ideas: Iterable[NameIdea]) -> str:
    return "\n".join(map(_idea_in_words, ideas))


def write_place(location: str | None) -> str:
    """In words, unless those would read back as something else."""
    words = location_in_words(location)
    return words if as_location(words) == location and not ANY_LIMB.match(words) else location or ""


def _band(words: str) -> CareBand:
    if not (found := BAND.fullmatch(words)):
        raise ValueError("Write a total and what it leaves: nothing, susceptible, light or severe.")
    leaves = found[2].lower()
    return CareBand.model_validate({"at_least": found[1], "leaves": None if leaves == "nothing" else leaves})


def _idea(line: str) -> NameIdea:
    place, colon, name = line.partition(": ")
    if not colon:
        return NameIdea(name=line)
    limb = None
    if found := ANY_LIMB.match(place):
        limb, place = found[1] and found[1].lower(), place[found.end() :]
    return NameIdea.model_validate({"name": name, "limb": limb, "location": place or None})


def _idea_in_words(idea: NameIdea) -> str:
    place = ", ".join(filter(None, [idea.limb and f"any {idea.limb}", write_place(idea.location)]))
    return f"{place or 'any place'}: {idea.name}" if place or ": " in idea.name else idea.name

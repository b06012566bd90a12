"""Each character's colour and letters, which are the same on every page."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from django.utils.html import format_html

from rules.state import Character, State

# As many as base.css has classes for.
COLOURS = 8


class Monogram(NamedTuple):
    """The letters and the colour of the badge beside a character's name."""

    letters: str
    # A class that sets the CSS variable `--own`.
    colour: str

    def __str__(self) -> str:
        """Returns its HTML. It goes beside a name, so screen readers and copied text leave it out."""
        return format_html('<span class="monogram {1}" data-letters="{0}" aria-hidden="true"></span>', *self)


def monogram_of(character: Character, state: State) -> Monogram:
    """Returns the character's monogram. Foes share one colour."""
    if character.kind == "foe":
        return Monogram(next(_possible_letters(character.name)), "colour-foe")
    party = {each.id: each.name for each in state.roster if each.kind == "party"}
    party.setdefault(character.id, character.name)
    return _party_monograms(tuple(party.items()))[character.id]


@lru_cache(maxsize=256)
def _party_monograms(party: tuple[tuple[str, str], ...]) -> dict[str, Monogram]:
    """Returns each id's monogram. It follows from the name, and differs from those of earlier members if it can."""
    found, colours, letters = {}, set[int](), set[str]()
    for id, name in party:
        if len(colours) == COLOURS:
            colours.clear()
        start = crc32(name.encode())
        colour = next(n % COLOURS for n in range(start, start + COLOURS) if n % COLOURS not in colours)
        unused = (each for each in _possible_letters(name) if each not in letters)
        found[id] = Monogram(next(chain(unused, _possible_letters(name))), f"colour-{colour}")
        colours.add(colour)
        letters.add(found[id].letters)
    return found


def _possible_letters(name: str) -> Iterator[str]:
    """Yields the letters that could stand for the name, the best first."""
    first, *others = re.findall(r"\w[\w'’]*", name) or [name]
    initial = first[:1].upper()
    if others:
        yield initial + (others[-1][-2:] if others[-1].isdecimal() else others[-1][0].upper())
    yield initial
    yield from (initial + letter for letter in first[1:] if letter.isalnum())

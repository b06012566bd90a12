"""Rows that lead to other tables of the same file."""

import re
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

POINTER = re.compile(
    r"\b(?:(?:re-?)?roll\w*(?: [\w+-]+){0,3}? (?:on|for)|see|go to|consult)(?= ([^.\n]{1,100}))", re.I
)
# The mark of a pack or a die after a table's name, as in "Limbs - [Core]" or "Limbs (d6)".
SUFFIX = re.compile(r"[(\[][^()\[\]]*[)\]]$")
FILLER = {"the", "a", "table", "chart", "subtable"}

Words = tuple[str, ...]


class Targets:
    """The tables that a row may lead to, by the words that prose calls them."""

    def __init__(self, names: Iterable[str]) -> None:
        self.by_words = {
            words: name for name in names for words in (_words(SUFFIX.sub("", name)), _words(name))
        }
        self.by_words.pop((), None)

    def named_in(self, text: str, is_place: bool) -> str:
        """A hit location needs no "roll on" to lead to the table of its own name."""
        if not self.by_words:
            return ""
        for pointer in POINTER.finditer(text):
            words = _words(pointer[1])
            for count in range(len(words), 0, -1):
                if name := self.by_words.get(words[:count]):
                    return name
        return self.by_words.get(_words(text), "") if is_place else ""


def only_points(name: str, prose: str, target: str) -> bool:
    """Whether a row has nothing to say but where to roll next."""
    said = _words(POINTER.sub("", prose or name))
    return set(said) <= {*_words(target), "below", "above", "instead"} and (
        not prose or len(name.split()) < 3
    )


def loop_in(leads_to: Mapping[str, Iterable[str]]) -> list[str]:
    """The names along one loop, with the first again at the end. Empty if there is none."""
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _words(text: str) -> Words:
    return tuple(word for word in re.findall(r"\w+", text.casefold()) if word not in FILLER)

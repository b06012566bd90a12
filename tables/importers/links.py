"""Finds the rows that lead to other tables of the same file, and loops among those tables."""

import re
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

POINTER = re.compile(
    r"\b(?:(?:re-?)?roll\w*(?: [\w+-]+){0,3}? (?:on|for)|see|go to|consult)(?= ([^.\n]{1,100}))", re.I
)
# The mark of a pack or a die after a table's name, as in "Limbs - [Core]" or "Limbs (d6)".
SUFFIX = re.compile(r"[(\[][^()\[\]]*[)\]]$")
FILLER = {"the", "a", "table", "chart", "subtable"}


class LinkTargets:
    """The tables that a row may lead to, indexed by the words of their names."""

    def __init__(self, names: Iterable[str]) -> None:
        self.by_words = {
            words: name for name in names for words in (_key_words(SUFFIX.sub("", name)), _key_words(name))
        }
        self.by_words.pop((), None)

    def named_in(self, text: str, is_location: bool) -> str:
        """Returns the table that the text says to roll on, or "". A hit location also leads to its namesake."""
        if not self.by_words:
            return ""
        for pointer in POINTER.finditer(text):
            words = _key_words(pointer[1])
            for count in range(len(words), 0, -1):
                if name := self.by_words.get(words[:count]):
                    return name
        return self.by_words.get(_key_words(text), "") if is_location else ""


def only_points(name: str, prose: str, target: str) -> bool:
    """Returns whether a row says nothing but which table to roll on next."""
    said = _key_words(POINTER.sub("", prose or name))
    return set(said) <= {*_key_words(target), "below", "above", "instead"} and (
        not prose or len(name.split()) < 3
    )


def loop_in(leads_to: Mapping[str, Iterable[str]]) -> list[str]:
    """Returns the names along one loop, with the first again at the end, or [] if there is none."""
    try:
        TopologicalSorter(leads_to).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _key_words(text: str) -> tuple[str, ...]:
    """Returns the words in lower case, without those such as "the" and "table"."""
    return tuple(word for word in re.findall(r"\w+", text.casefold()) if word not in FILLER)

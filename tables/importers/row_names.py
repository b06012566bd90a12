"""Finds where a row's words name another row of its table, as in "it becomes Gangrene"."""

import re
from collections.abc import Callable, Iterable

from tables.importers.words import expanded, words

WORD = re.compile(r"[\w'’-]+")
# Without this, "infected" matches "Infection".
SUFFIX = re.compile(r"(?<=\w{4})(?:ed|ion|ing|ous|es?|s)\b")
MOST_WORDS = 5
NAME = rf"[\w'-]+(?: [\w'-]+){{0,{MOST_WORDS - 1}}}"
BECOMES = re.compile(rf"\b{expanded('{becomes}')} (?:an? |the )?(?=({NAME}))")


class RowNames:
    """The names of the rows that a wound can become."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.by_words = {" ".join(_words_of(name)): name for name in names}
        self.by_stems = {tuple(SUFFIX.sub("", key).split()): n for key, n in self.by_words.items()}

    def replace_changes(self, plain: str, placeholder: Callable[[str], str]) -> str:
        """Returns a lower-case sentence with a placeholder for words such as "it becomes Gangrene"."""
        if not self.by_words:
            return plain
        for verb in BECOMES.finditer(plain):
            after = verb[1].split()
            if key := self._first_known(after[:count] for count in range(len(after), 0, -1)):
                before, rest = plain[: verb.start()], plain[verb.end() + len(key) :]
                return before + placeholder(self.by_words[key]) + rest
        if onset := words("sets_in").search(plain):
            earlier = plain[: onset.start()].split()[-MOST_WORDS:]
            if key := self._first_known(earlier[start:] for start in range(len(earlier))):
                before, rest = plain[: onset.start() - len(key) - 1], plain[onset.end() :]
                return before + placeholder(self.by_words[key]) + rest
        return plain

    def mentioned_in(self, sentence: str) -> list[str]:
        """Returns the rows whose names the sentence has, in any form of their words."""
        stems = _words_of(SUFFIX.sub("", sentence.lower())) if self.by_stems else []
        runs = (tuple(stems[n : n + size]) for size in range(MOST_WORDS, 0, -1) for n in range(len(stems)))
        return list(dict.fromkeys(self.by_stems[run] for run in runs if run in self.by_stems))

    def _first_known(self, candidates: Iterable[list[str]]) -> str:
        return next((key for key in map(" ".join, candidates) if key in self.by_words), "")


def _words_of(text: str) -> list[str]:
    return WORD.findall(text.lower().replace("’", "'"))


NO_ROWS = RowNames()

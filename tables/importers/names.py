"""Picks out the names of rows and tables, and finds the tables that a row names."""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from itertools import chain, count

from rules.cells.phrases import read_effects
from rules.values import MAX_NAME, MAX_NOTE
from tables.importers.markup import Cell
from tables.importers.words import says, words

NEARBY_LINES = 30
SHORT_LINE = re.compile(r"(?=.{1,100}$)(?=.*\w)(?:\S+ ){0,11}\S*[^\s.,;|]")
LABELLED = re.compile(r"(?:injury|wound|name|result): *(.+)\n(?=[^\n:]{1,30}:)", re.I)
SEPARATOR = re.compile(r":(?:\s|$)| (?:-|--|–|=|->|→) |—|\n")
FIRST_SENTENCE = re.compile(r"[^.!?]+(?=[.!](?:\s|$))")
PROSE = re.compile(r"^(?:you|your|the target|they|their|it|if|when|roll)\b|[.!?;] |\b\d*d\d", re.I)
DC_ASIDE = re.compile(r" ?[(\[]((?:\w+ )?DC:? ?\d+)[)\]]", re.I)
POINTER = re.compile(
    r"\b(?:(?:re-?)?roll\w*(?: [\w+-]+){0,3}? (?:on|for)|see|go to|consult)(?= ([^.\n]{1,100}))", re.I
)
# The mark of a pack or a die after a table's name, as in "Limbs - [Core]" or "Limbs (d6)".
SUFFIX = re.compile(r"[(\[][^()\[\]]*[)\]]$")
FILLER = {"the", "a", "table", "chart", "sub", "subtable", "below", "above", "instead"}


class TableNames:
    """The tables that a row may lead to, indexed by the words of their names."""

    def __init__(self, names: Iterable[str]) -> None:
        self.by_words = {_key_words(each): name for name in names for each in (SUFFIX.sub("", name), name)}
        self.by_words.pop((), None)

    def pointed_to(self, text: str) -> str:
        """Returns the table that the text says to roll on, or ""."""
        pointers = [_key_words(pointer[1]) for pointer in POINTER.finditer(text)] if self.by_words else []
        starts = (words[:end] for words in pointers for end in range(len(words), 0, -1))
        return next(filter(None, map(self.by_words.get, starts)), "")


def title_among(lines: Sequence[Cell]) -> str:
    """Returns the last heading among the lines above a table, or else the last line that looks like one."""
    if headings := [line.text for line in lines if line.is_heading]:
        return headings[-1]
    texts = [line.text for line in lines[-NEARBY_LINES:] if SHORT_LINE.fullmatch(line.text)]
    titles = [text for text in texts if not says("no_title", text) and not says("only_dice", text)]
    # A line that ends in a colon is more often a lead-in.
    titles = [text for text in titles if text[-1] not in ":?!"] or [t for t in titles if len(t.split()) < 6]
    return titles[-1].removesuffix(":") if titles else ""


def split_names(cells: Sequence[Cell]) -> list[tuple[str, str]]:
    """Returns each cell's name, or "" where it has none, and its other words.

    A short first sentence is a name only in a table where most rows have one.
    """
    marked = [split_name(cell) for cell in cells]
    if len({name for name, _ in marked}) < len(marked) and all(name for name, _ in marked):
        # Bold words that repeat are grades, such as "Lesser hurt", if a name follows each.
        inner = [split_name(Cell(rest), by_sentence=True) for _, rest in marked]
        if len({name for name, _ in inner if name and not has_effects(name)}) == len(inner):
            return [(name, f"{marked[n][0]}. {rest}".strip()) for n, (name, rest) in enumerate(inner)]
    loose = [split_name(cell, by_sentence=True) for cell in cells]
    return loose if sum(bool(name) for name, _ in loose) >= 0.6 * len(cells) else marked


def split_name(cell: Cell, by_sentence: bool = False) -> tuple[str, str]:
    """Returns a cell's name, or "", and its other words.

    The name is marked by a label, bold or a separator, or is the whole text. With `by_sentence`, it may also be a
    short first sentence.
    """
    text = cell.text
    if labelled := LABELLED.match(text):
        return labelled[1], text[labelled.end() :]
    # Bold that covers a whole row marks no name.
    is_all_bold = cell.lead == text and SEPARATOR.search(text.rstrip(":"))
    if cell.lead and text.startswith(cell.lead) and not is_all_bold:
        return _split_at(text, len(cell.lead))
    if (separator := SEPARATOR.search(text)) and is_name(text[: separator.start()], 8):
        return _split_at(text, separator.start())
    # "Bleeding 2" is what happens to a character, where "Stunned" is a name as well.
    if is_name(text, 6) and text[-1] != "." and not (re.search(r"\d", text) and has_effects(text)):
        return _split_at(text, len(text))
    first = FIRST_SENTENCE.match(text) if by_sentence else None
    if first and is_name(first[0], 6) and not re.search(r"\d", DC_ASIDE.sub("", first[0])):
        return _split_at(text, first.end() + 1)
    return "", text


def is_name(text: str, most_words: int) -> bool:
    """Returns whether the text is short enough for a name, and does not read as prose."""
    words = DC_ASIDE.sub("", text) if len(text) <= MAX_NAME else ""
    return 0 < len(words.split()) <= most_words and not PROSE.search(words)


def has_effects(text: str) -> bool:
    """Returns whether the text states any effect other than a note."""
    return any(effect.kind != "note" for effect in read_effects(text[:MAX_NOTE]))


def is_body_part(name: str) -> bool:
    named = re.findall(r"\w+", words("which_part").sub("", name.lower()))
    return bool(named) and all(says("body_part", word) for word in named)


def shortened(name: str) -> str:
    """Returns a name on one line, cut to the longest allowed."""
    name = " ".join(name.split())
    return name if len(name) <= MAX_NAME else name[: MAX_NAME - 1].rstrip() + "…"


def distinct(names: Iterable[str]) -> list[str]:
    """Returns the names, with a number added to each that repeats an earlier one."""
    taken: dict[str, str] = {}
    for free in (unused(name, taken) for name in names):
        taken[free.casefold()] = free
    return list(taken.values())


def unused(name: str, taken: Container[str]) -> str:
    """Returns the name, with a number added if it is among `taken`, which holds names in folded case."""
    name = shortened(name)
    candidates = chain([name], (f"{name[: MAX_NAME - 6]} ({number})" for number in count(2)))
    return next(candidate for candidate in candidates if candidate.casefold() not in taken)


def _split_at(text: str, at: int) -> tuple[str, str]:
    """Splits a text into a name and the rest. A DC in brackets moves from the name to the rest."""
    # A dash that touches a number is its sign.
    rest = re.sub(r"^(?:[\s.:,;=→—]|->|[-–](?!\d))+", "", text[at:])
    asides = "".join(f"{aside}\n" for aside in DC_ASIDE.findall(text[:at]))
    return DC_ASIDE.sub("", text[:at]).rstrip(" \n.:,;-–—=>→"), asides + rest


@lru_cache(maxsize=1_024)
def _key_words(text: str) -> tuple[str, ...]:
    """Returns the words in lower case, without those such as "the" and "table"."""
    return tuple(word for word in re.findall(r"\w+", text.casefold()) if word not in FILLER)

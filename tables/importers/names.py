"""Picking a row's name out of its words."""

import re
from collections.abc import Sequence

from rules.notation.phrases import read_effects
from rules.values import MAX_NAME, MAX_NOTE
from tables.importers.markup import Cell

LABELLED = re.compile(r"(?:injury|wound|name|result): *(.+)\n(?=[^\n:]{1,30}:)", re.I)
SEPARATOR = re.compile(r":(?:\s|$)| (?:-|--|–|=|->|→) |—|\n")
FIRST_SENTENCE = re.compile(r"([^.!?]+)(?:[.!](?:\s|$))")
PROSE = re.compile(r"^(?:you|your|the target|they|their|it|if|when|roll)\b|[.!?;] |\b\d*d\d", re.I)
DC_ASIDE = re.compile(r" ?[(\[](?:\w+ )?DC:? ?\d+[)\]]", re.I)
PUNCTUATION = " \n.:,;-–—=>→"


def split_names(cells: Sequence[Cell]) -> list[tuple[str, str]]:
    """Each cell's name, or "" where it has none, and its other words.

    A short first sentence is a name only in a table where most rows have one.
    """
    marked = [_marked(cell) for cell in cells]
    loose = [found if found[0] else _first_sentence(found[1]) for found in marked]
    return loose if sum(bool(name) for name, _ in loose) >= 0.6 * len(cells) else marked


def is_name(text: str, most_words: int = 8) -> bool:
    words = DC_ASIDE.sub("", text) if len(text) <= MAX_NAME else ""
    return 0 < len(words.split()) <= most_words and not PROSE.search(words)


def is_only_a_name(cell: Cell) -> bool:
    return is_name(cell.text) and not SEPARATOR.search(cell.text) and cell.lead in ("", cell.text)


def has_effects(text: str) -> bool:
    return any(effect.kind != "note" for effect in read_effects(text[:MAX_NOTE]))


def shortened(name: str) -> str:
    name = " ".join(name.split())
    return name if len(name) <= MAX_NAME else name[: MAX_NAME - 1].rstrip() + "…"


def _marked(cell: Cell) -> tuple[str, str]:
    text = cell.text
    if labelled := LABELLED.match(text):
        return labelled[1], text[labelled.end() :]
    # Bold that covers a whole row marks no name.
    all_bold = cell.lead == text and SEPARATOR.search(text.rstrip(":"))
    if cell.lead.strip(PUNCTUATION) and text.startswith(cell.lead) and not all_bold:
        return _cut(text, len(cell.lead))
    separator = SEPARATOR.search(text)
    if separator and is_name(text[: separator.start()]):
        return _cut(text, separator.start())
    # "Bleeding 2" is what happens to a character, where "Stunned" is a name as well.
    if is_name(text, 6) and text[-1] != "." and not (re.search(r"\d", text) and has_effects(text)):
        return _cut(text, len(text))
    return "", text


def _first_sentence(text: str) -> tuple[str, str]:
    found = FIRST_SENTENCE.match(text)
    if found and is_name(found[1], 6) and not re.search(r"\d", DC_ASIDE.sub("", found[1])):
        return _cut(text, found.end())
    return "", text


def _cut(text: str, at: int) -> tuple[str, str]:
    # A dash that touches a number is its sign.
    rest = re.sub(r"^(?:[\s.:,;=>→—]|[-–](?!\d))+", "", text[at:])
    asides = "".join(f"{aside.strip(' ()[]')}\n" for aside in DC_ASIDE.findall(text[:at]))
    return DC_ASIDE.sub("", text[:at]).rstrip(PUNCTUATION), asides + rest

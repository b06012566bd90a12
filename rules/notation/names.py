"""The words that the notation reserves, and how a name is written so that it reads back the same."""

import re

KEYWORDS = frozenset({"if", "and", "not", "by", "to", "for", "plus", "on", "times"})
DICE = r"\d*d(?:\d+|%)(?:k[lh]?\d*)?"
PLAIN_WORDS = re.compile(r"\w+(?: \w+)*")
CHOSEN_TABLE = "the chosen table"
ARTICLES = ("a", "an")
# Without quotation marks, a name that starts like this could be read as part of the notation.
TAKEN = re.compile(rf"(?:{DICE}|\d+|{CHOSEN_TABLE}|it heals|{'|'.join(ARTICLES)})(?: |$)", re.I)

# The names that every ruleset has.
OF_THE_CHARACTER = frozenset({"open wounds", "foe"})
OF_THE_WOUND = frozenset({"treated", "untreated"})
OF_THE_HIT = frozenset({"damage", "overkill"})
BUILT_IN = OF_THE_CHARACTER | OF_THE_WOUND | OF_THE_HIT
# Before a track's name.
MAX, LOST = "max ", "lost "
# Before an event's name.
HOURS = "hours of "


def quoted(words: str) -> str:
    return '"' + words.replace("\\", "\\\\").replace('"', '\\"') + '"'


def written(name: str) -> str:
    """Returns the name as it is written in a rule, in quotation marks if it needs them."""
    is_plain = PLAIN_WORDS.fullmatch(name) and not TAKEN.match(name)
    return name if is_plain and {*KEYWORDS, "or"}.isdisjoint(name.lower().split()) else quoted(name)


def written_label(label: str) -> str:
    """Returns a check's label as it is written in a rule. Unlike a name, it needs no quotation marks for a keyword."""
    return label if PLAIN_WORDS.fullmatch(label) else quoted(label)

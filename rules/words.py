"""Small helpers for writing English: lists, plurals and capitals."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

# They end in "s", but one point of them is not one of anything.
UNCOUNTED = ("ss", "us", "is", "wits", "guts", "nerves", "smarts", "chaos")
SINGULAR_ENDINGS = {
    "ies": "y",
    "sses": "ss",
    "shes": "sh",
    "tches": "tch",
    "xes": "x",
    "lives": "life",
    "s": "",
}
WORD = re.compile(r"\w+")
AFTER_A_SENTENCE = re.compile(r"(?<=[.!?])(?=\s+[^\sa-z])")
# Only what can surely follow "is". Any other name gets a wording that suits every part of speech.
ADJECTIVE = re.compile(
    r"""(in|on|off|out|under|knocked)\ .+
    | (\w+ly\ |\w+-)?
      ( \w{2,}(?<!e)ed | \w{2,}(less|ous|ful|[ai]ble)
      | \w*(broken|shaken|stricken|ridden|frozen|bound|sick)
      | bleeding | burning | choking | drowning | dying | freezing | raging | starving | suffocating
      | afraid | asleep | blind | catatonic | cold | comatose | dead | deaf | dizzy | down | drunk | hidden
      | hungry | hurt | ill | insane | lame | mute | prone | sore | thirsty | weak | weary )
      (\ (down|out|up))?""",
    re.VERBOSE,
)
# As a wound's or a check's name, these are nouns.
NOUN_TOO = re.compile(r".*(ing|check|save|roll|test|throw)|cold|hurt|sore")


def join_names(names: Iterable[str], word: str = "and") -> str:
    """Returns one or more names as a list in words: "A, B and C"."""
    *most, last = names
    return f"{', '.join(most)} {word} {last}" if most else last


def first_few(names: Sequence[str], most: int, word: str = "and") -> str:
    """Returns up to `most` of the names as a list in words, and counts any others: "A, B and 3 more"."""
    more = len(names) - most
    return join_names([*names[:most], f"{more:,} more"] if more > 0 else names, word)


def count_of(count: int, noun: str) -> str:
    """Returns a count with its noun: "1 day" or "2 days"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def is_plural(label: str) -> bool:
    """Returns whether a label such as "hit points" or "levels of fear" names several things."""
    noun = label.lower().partition(" of ")[0]
    return noun.endswith("s") and not noun.endswith(UNCOUNTED)


def amount_of(count: int, label: str) -> str:
    """Returns a count with a track's label: "2 hit points", "1 hit point" or "1 stress"."""
    if count != 1 or not is_plural(label):
        return f"{count} {label}"
    noun, of, rest = label.partition(" of ")
    ending = next(each for each in SINGULAR_ENDINGS if noun.lower().endswith(each))
    return f"1 {noun[: -len(ending)]}{SINGULAR_ENDINGS[ending]}{of}{rest}"


def with_article(noun: str) -> str:
    """Returns the noun after "a" or "an"."""
    return f"{'an' if noun.lower().startswith(('a', 'e', 'i', 'o', 'un')) else 'a'} {noun}"


def without_article(name: str) -> str:
    """Returns a name that can follow a possessive: "shakes" for "The shakes"."""
    return re.sub(r"(?i)^(an?|the) ", "", name)


def with_the(name: str) -> str:
    """Returns a name as the object of a sentence: "the Gash", but "Hag’s curse" and "being Winded"."""
    if ADJECTIVE.fullmatch(name.lower()) and not NOUN_TOO.fullmatch(name.lower()):
        return f"being {name}"
    return name if re.match(r"\w+['’]s ", name) else f"the {without_article(name)}"


def check_name(label: str) -> str:
    """Returns a check's label as a noun: "Healing check", but "Death save" as it is."""
    return label if label.lower().endswith(("check", "save", "roll", "test", "throw")) else f"{label} check"


@lru_cache(maxsize=256)
def not_yet_said(text: str, said: str) -> str:
    """Returns the text, leaving out each sentence whose words all appear in `said`."""
    known = set(WORD.findall(said.lower()))
    kept = (each for each in AFTER_A_SENTENCE.split(text) if not known.issuperset(WORD.findall(each.lower())))
    return "".join(kept).strip()


def normalized(text: str) -> str:
    """Returns the text in lower case and with single spaces, as names are compared."""
    return " ".join(text.lower().split())


def capital(text: str) -> str:
    """Returns the text with its first letter in upper case. Unlike `str.capitalize`, it keeps the rest."""
    return text[:1].upper() + text[1:]

"""Reads effects and healing times from a GM's words, and writes effects back."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import cast

from rules.cells.clauses import MAX_CLAUSE, STACKS, opens_situation, read_clause
from rules.cells.prose import read_line
from rules.dice.formula import FOREIGN_DIE, FORMULA
from rules.effects import Effect, condition, modifier_in_words
from rules.locations import Limb
from rules.tables.table import Healing
from rules.values import MAX_NOTE
from rules.words import normalized

NOTHING = re.compile(r"(?:none|nothing|no effects?|n/a|[-–—]*)\.?", re.I)
BULLET = re.compile(r"^(?:[•*]|-(?! *\d)) +")
LIMB = re.compile(r"(arm|leg|other): *(?=\S)", re.I)
NOTE = re.compile(r"note: *(\S.*)", re.I)
# Quotation marks hold any words exactly, with the escapes of JSON.
QUOTED = r'"(?:[^"\\\x00-\x1f]++|\\["\\bfnrt]|\\u00[01][0-9a-f])+"'
CONDITION = re.compile(rf"condition: *({QUOTED}|[\w'’-]+(?: [\w'’-]+){{0,3}}?){STACKS}\.?", re.I)
QUOTED_MODIFIER = re.compile(rf"([+-]\d{{1,4}}) ({QUOTED})(?: ({QUOTED}))?")
LONE_MODIFIER = re.compile(rf"(?!.* (?:and|plus) )[+-]\d[\w ()-]{{1,{MAX_CLAUSE - 2}}}", re.I)
_quoted = json.JSONEncoder(ensure_ascii=False).encode

NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
COUNTS = {"a": 1, "an": 1, "twenty": 20, "thirty": 30} | {
    word: n for n, word in enumerate(NUMBERS.split(), 1)
}
UNITS = {"rd": "round", "rnd": "round", "min": "minute", "hr": "hour", "wk": "week", "night": "day"}
# Read only where a text is nothing but a time, as in a Heals cell.
FOREIGN_UNITS = {
    "round": "runden?|tours?|asaltos?|rondas?|rund[ay]?",
    "minute": "minuten|minutos?|minuti|minut[ay]?",
    "hour": "stunden?|heures?|horas?|or[ae]|godzin[ay]?",
    "day": "tag(?:en?)?|jours?|d[ií]as?|giorn[oi]|dni|dzień|dag(?:en)?|дн(?:я|ей)|день",
    "week": "wochen?|semaines?|semanas?|settiman[ae]|tygodnie?|tydzień|weken|недел[ьия]",
    "month": "monat(?:en?)?|mois|mes(?:es|[ei])?|miesi[ąę]c[ey]?|maand(?:en)?|месяц(?:а|ев)?",
}
UNIT = rf"(?:round|minute|hour|day|week|month|year|{'|'.join(UNITS)})(?:s|\(s\))?(?!\w)"
DURATION = rf"(?P<count>(?:{'|'.join(COUNTS)}) |\(?(?:\d++ (?=d\d))?{FORMULA} ?\)? ?)(?P<unit>{UNIT})"
TIMED = re.compile(rf"(?:(?:heals?|healed|recovers?|lasts?|healing time):? )?(?:in |after |for )?{DURATION}")
UNTIMED = {
    r"never(?: heals)?|permanent(?:ly)?|perm|does(?: not|n['’]t) heal|forever|dauerhaft": Healing(),
    r"(?:heals )?(?:by )?weekly(?: recovery| saves?| rolls?)?": Healing(by="weekly"),
    r"(?:heals )?(?:when the )?[gd]m(?: says| decides|['’]s (?:call|choice|discretion))?": Healing(by="gm"),
    r"unsure": Healing(by="unsure"),
}


# An import reads the same words several times, and a table's rows repeat their effects.
@lru_cache(maxsize=128)
def read_effects(text: str) -> tuple[Effect, ...]:
    """Returns the effects in the text, with the rest as notes. Raises `ValueError` for too long a note."""
    return tuple(
        effect
        for line in text.replace("\r", "\n").split("\n")
        for effect in _read_line_with_limb(line.strip())
    )


def write_effects(effects: Iterable[Effect], is_exact: bool = False) -> str:
    """Returns one effect a line, each in the plainest words that read back the same.

    With `is_exact`, its words are in quotation marks, which is much quicker to write and to read.
    """
    return "\n".join(_write(effect, is_exact) for effect in effects)


@lru_cache(maxsize=256)
def read_healing(text: str) -> Healing | None:
    """Returns the healing that a text such as "2d6 weeks" or "never" states, or None."""
    words = normalized(text).rstrip(".")
    for pattern, healing in UNTIMED.items():
        if re.fullmatch(pattern, words):
            return healing
    found = TIMED.fullmatch(_in_english(words).removesuffix(" of rest"))
    return _timed_healing(found["count"].strip("() "), found["unit"].rstrip("(s)")) if found else None


def _in_english(words: str) -> str:
    """Returns a duration with a foreign die letter and unit translated."""
    count, _, last = FOREIGN_DIE.sub(r"\1d", words).rpartition(" ")
    unit = next((unit for unit, names in FOREIGN_UNITS.items() if re.fullmatch(names, last)), last)
    return f"{count} {unit}".lstrip()


def _timed_healing(count: str, unit: str) -> Healing | None:
    """Returns the healing for a count and a unit, or None if they make no valid duration."""
    dice, unit = str(COUNTS.get(count, count)), UNITS.get(unit, unit)
    if span := re.fullmatch(r"(\d{1,4}) ?[-−–] ?(\d{1,4})", dice):
        dice = _dice_between(int(span[1]), int(span[2]))
    if unit == "year":
        dice, unit = str(int(dice) * 12) if dice.isdecimal() else re.sub(r"(?=[+-]|$)", "*12", dice), "month"
    try:
        return Healing.model_validate({"by": "time", "dice": dice, "unit": unit})
    except ValueError:
        return None


def _dice_between(low: int, high: int) -> str:
    """Returns the dice that roll from `low` to `high`: 2d4 for 2-8, and 1d3+1 for 2-4."""
    if low and high / low in (4, 6, 8, 10, 12):
        return f"{low}d{high // low}"
    return f"1d{max(high - low + 1, 0)}{low - 1:+}".removesuffix("+0")


def _read_line_with_limb(line: str) -> Iterable[Effect]:
    """Reads a line's effects, keeping them to one limb if it starts with "arm:", "leg:" or "other:"."""
    # Most lines are one modifier, and need none of the slower ways of reading.
    if LONE_MODIFIER.fullmatch(line) and (effect := read_clause(line)):
        return [effect]
    line = BULLET.sub("", line)
    if not (limb := LIMB.match(line)):
        return _read_marked_or_prose(line)
    return (
        replace(effect, limb=cast(Limb, limb[1].lower()))
        for effect in _read_marked_or_prose(line[limb.end() :])
    )


def _read_marked_or_prose(line: str) -> Iterable[Effect]:
    """Reads a line as one marked effect, such as "note: It itches", or else as prose."""
    # A marker before words that make no such effect is only prose.
    with suppress(ValueError):
        if effect := _read_marked(line):
            return [effect]
    return [] if NOTHING.fullmatch(line) else read_line(line)


def _read_marked(line: str) -> Effect | None:
    """Reads a line that starts with "note:" or "condition:", or a modifier in quotation marks."""
    if found := NOTE.fullmatch(line):
        return Effect(kind="note", text=_unquoted(found[1]))
    if found := CONDITION.fullmatch(line):
        return condition(_unquoted(found[1]).lower(), int(found[2] or 0))
    if found := QUOTED_MODIFIER.fullmatch(line):
        trait, when = _unquoted(found[2]), _unquoted(found[3] or "")
        return Effect(kind="modifier", name=trait, amount=int(found[1]), when=when)
    return None


def _unquoted(words: str) -> str:
    return str(json.loads(words)) if re.fullmatch(QUOTED, words) else words


def _write(effect: Effect, is_exact: bool) -> str:
    """Returns the plainest spelling of the effect that reads back the same, or else the one in quotation marks."""
    limb = f"{effect.limb}: " if effect.limb else ""
    for words in () if is_exact else _plain_spellings(effect):
        if len(line := limb + words) <= MAX_NOTE and read_effects(line) == (effect,):
            return line
    return limb + _exact_spelling(effect)


def _plain_spellings(effect: Effect) -> Iterator[str]:
    """Yields ways to write the effect without quotation marks, from the plainest."""
    # Any other situation needs brackets. Prose is slow to read, so a long note keeps its marker.
    needs_brackets = (
        effect.kind == "modifier" and effect.when and not opens_situation(effect.when.split(" ")[0])
    )
    if not (needs_brackets or (effect.kind == "note" and len(effect.text) > MAX_CLAUSE)):
        yield str(effect)
    if effect.kind == "modifier":
        yield f"{modifier_in_words(effect.name, effect.amount)} ({effect.when})"
    elif effect.kind in ("note", "condition"):
        yield f"{effect.kind}: {effect}"


def _exact_spelling(effect: Effect) -> str:
    """Returns the effect with its words in quotation marks, so that it always reads back the same."""
    if effect.kind == "modifier":
        return " ".join([f"{effect.amount:+}", *(_quoted(w) for w in (effect.name, effect.when) if w)])
    if effect.kind in ("note", "condition"):
        words = effect.name if effect.kind == "condition" else effect.text
        return f"{effect.kind}: {_quoted(words)}{str(effect).removeprefix(words)}"
    return str(effect)

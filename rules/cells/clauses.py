"""Reads one effect from a clause such as "Bleeding 2" or "-1 Fortitude against poison"."""

import re
from functools import lru_cache

from rules.effects import Effect, EffectKind, condition
from rules.tables.ranges import DASHES
from rules.values import MAX_NAME


def _set_of(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Longer than any effect, and short enough to keep the patterns below quick.
MAX_CLAUSE = 300

CONDITIONS = _set_of(
    "blinded blind charmed confused cowering dazed dazzled deafened deaf deprived disabled downed entangled "
    "dying exhausted fatigued frightened grappled helpless immobilized immobilised incapacitated mute "
    "nauseated panicked paralyzed paralysed petrified poisoned prone restrained shaken sickened slowed "
    "staggered stunned unconscious weakened winded"
)
PLAIN = {
    r"(in )?shock": Effect(kind="shock"),
    r"(make |roll )?(a )?death (save|saving throw)|save (vs\.?|versus) death|save or die": Effect(
        kind="death_save"
    ),
    r"(instant |instantly |immediate )?(death|dead|dies?|killed)( instantly| outright| immediately)?": Effect(
        kind="death"
    ),
}
TRAIT_WORDS = {
    "all_actions": r"(all )?actions|all rolls|everything",
    "fort": r"fort(itude)?( saves?| saving throws?)?",
    "movement_ft": r"(ft\.?|feet|foot|['’]) ?(of |to )?(movement|move|speed)( speed)?|movement ft|ft\.?|feet|['’]",
    "melee": r"melee( checks?| rolls?| attacks?)?",
    "movement_rate": r"move(ment)? rate",
}
# Words that open the phrase which makes a modifier situational.
SITUATIONS = _set_of(
    "with without against vs vs. versus on when whenever while if unless using involving requiring for until "
    "in during at per that where after to"
)
DURATIONS = _set_of("permanent permanently lasting temporary temporarily")
# Words that show a phrase to be prose, or a cost, and not the name of a trait.
NOT_TRAITS = SITUATIONS | _set_of(
    "a an the and or but not no of you your they their it is are has have take takes gain gains get gets "
    "suffer suffers lose loses by from each every next more roll hp round rounds turn turns minute minutes "
    "hour hours day days week weeks month months points bleeding bleed fatigue ft feet "
    # The small words of other languages, whose phrases are not understood.
    "auf für bei zu zum zur alle alles allen und à au aux sur pour de des du en tous tout toutes et al para por "
    "todo todos todas em su tutti tutto op voor na do wszystkich wszystkiego на ко всем всё все"
)

AMOUNT = r"(?P<amount>[1-9]\d{0,3})"
SIGNED = r"(?P<amount>[+-] ?[1-9]\d{0,3})"
SUBJECT = re.compile(
    r"(?:and )?(?:you(?:['’]re| are| take| have| suffer| gain| fall| get) (?:at )?(?:a )?|you |knocked )?",
    re.I,
)
COUNTED: list[tuple[EffectKind, re.Pattern[str]]] = [
    (
        "bleeding",
        re.compile(rf"bleed(?:ing|s)?:? ?\(?{AMOUNT}\)?(?: ?hp)?(?: ?(?:/|per|a|each) ?round)?", re.I),
    ),
    ("bleeding", re.compile(rf"{AMOUNT} bleed(?:ing)?", re.I)),
    ("fatigue", re.compile(rf"fatigue:? ?\+?{AMOUNT}", re.I)),
    ("fatigue", re.compile(rf"\+?{AMOUNT} (?:levels? of )?fatigue", re.I)),
]
DISADVANTAGE = re.compile(rf"disadvantage(?: {AMOUNT})?(?P<rest> .+)?", re.I)
AMOUNT_FIRST = re.compile(rf"{SIGNED}(?: penalty| bonus)?(?: to| on)?(?P<rest>(?: |(?=ft|['’])).+)", re.I)
TRAIT_FIRST = re.compile(rf"(?P<trait>\D+?):? {SIGNED}(?P<feet> ?(?:ft\.?|feet|['’]))?(?P<rest> .+)?", re.I)
STACKS = r"(?: [x×]([1-9][0-9]{0,3}))?"
MARKED_CONDITION = re.compile(rf"condition: ?(\w[\w'’-]*(?: [\w'’-]+){{0,3}}?){STACKS}")
IN_FEET = re.compile(TRAIT_WORDS["movement_ft"], re.I)
IN_BRACKETS = re.compile(r"\(([^()]*)\)")
TRAIT_NAME = re.compile(r"[^\W\d_]{2,}(?: [^\W\d_]{2,}){0,3}")
SIGN = re.compile(r"(?<!\w)(?:[^\w +-](?= ?\d)|minus (?=\d))", re.I)


# An import reads each clause in the file, and again to write it in a cell.
@lru_cache(maxsize=16_384)
def read_clause(clause: str) -> Effect | None:
    """Returns the effect that the whole clause states, or None."""
    words = SUBJECT.sub("", " ".join(clause.split()).rstrip(".!"), count=1)
    words = SIGN.sub(lambda sign: sign[0].translate(DASHES) if len(sign[0]) == 1 else "-", words)
    # Most effects are penalties, and no other effect starts with a minus.
    if words.startswith("-"):
        return _modifier(words)
    return _marked_condition(words) or _plain(words.lower()) or _counted(words) or _modifier(words)


def _marked_condition(words: str) -> Effect | None:
    """Reads a condition of any name, which follows "condition:"."""
    found = MARKED_CONDITION.fullmatch(words.lower())
    return condition(found[1], int(found[2] or 0)) if found and len(found[1]) <= MAX_NAME else None


def _plain(words: str) -> Effect | None:
    """Reads an effect that has no number: a condition, shock, a death save or death."""
    if words in CONDITIONS:
        return condition(words)
    return next((effect for pattern, effect in PLAIN.items() if re.fullmatch(pattern, words)), None)


def _counted(words: str) -> Effect | None:
    """Reads bleeding or fatigue, with its amount."""
    for kind, pattern in COUNTED:
        if found := pattern.fullmatch(words):
            return Effect(kind=kind, amount=int(found["amount"]))
    return None


def _modifier(words: str) -> Effect | None:
    """Reads a modifier, with its trait and any situation."""
    if found := DISADVANTAGE.fullmatch(words):
        phrase = f"disadvantage{found['rest'] or ''}"
    elif found := AMOUNT_FIRST.fullmatch(words):
        phrase = found["rest"]
    elif found := TRAIT_FIRST.fullmatch(words):
        # In "severe -1 Stealth", the first word only describes the modifier.
        after = (found["rest"] or "").split()
        if found["trait"].lower() in DURATIONS or (
            after and not found["feet"] and not opens_situation(after[0])
        ):
            return None
        phrase = f"{found['feet'] or ''} {found['trait']}{found['rest'] or ''}"
    else:
        return None
    trait_words, when = _split_situation(phrase.split())
    # A situation that is only its first word has been cut short.
    if when.lower() in SITUATIONS or not (trait := _trait(trait_words)):
        return None
    amount = int((found["amount"] or "1").replace(" ", ""))
    return Effect(kind="modifier", name=trait, amount=amount, when=when)


def opens_situation(word: str) -> bool:
    """Returns whether a word can start the phrase that makes a modifier situational."""
    return word.lower() in SITUATIONS or word.startswith("(")


def _split_situation(words: list[str]) -> tuple[str, str]:
    """Splits a modifier's words into its trait and its situation."""
    # In "ft. to speed", the second word is part of the trait.
    at = 2 if IN_FEET.fullmatch(" ".join(words[:3])) else 1
    while at < len(words) and not opens_situation(words[at]):
        at += 1
    situation = " ".join(words[at:])
    return " ".join(words[:at]), found[1] if (found := IN_BRACKETS.fullmatch(situation)) else situation


@lru_cache(maxsize=1_024)
def _trait(words: str) -> str | None:
    """Returns the trait that the words name, built in or not, or None if they are prose."""
    words = words.lower().replace("_", " ")
    for trait, pattern in TRAIT_WORDS.items():
        if re.fullmatch(pattern, words):
            return trait
    is_name = len(words) <= MAX_NAME and TRAIT_NAME.fullmatch(words) and NOT_TRAITS.isdisjoint(words.split())
    return words.replace(" ", "_") if is_name else None

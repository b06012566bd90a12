"""Separates what a wound leaves once it has healed from what it does while it is open."""

import re
from typing import NamedTuple

from rules.cells.phrases import read_effects
from rules.effects import LASTING, Effect
from rules.words import capital
from tables.importers.times import LONGEST_SENTENCE, is_brief, named_in, plainer, sentences
from tables.importers.words import expanded, says, words

CLAUSE_START = r"(?:^|[,;:] | [-–—] |(?<=\w) (?=and |but |leav|then ))(?:(?:and|but|though|although) )?"
# Opens a clause about what comes later. One that is `healed` says so of the wound's end.
LATER = re.compile(
    rf"(?i){CLAUSE_START}(?:(?P<healed>{expanded('{once_healed}')})|{expanded('{afterwards}')})\b[,:]? ?"
)
NEXT_CLAUSE = re.compile(r"(?i)[,;] (?:(?:and|but|though|although) )?| (?:and|but) (?=you|the|an? |[-−–]\d)")
LATER_AT_END = re.compile(
    rf"(?i) ({expanded('{once_healed}')}|thereafter|after(?:wards?| that)?|from then on)\.?$"
)
SIGNED = re.compile(r"(?<!\w)[-+−–]\d")
FOR_GOOD = re.compile(rf"(?i)(?:\b(?:an?|is|are) )?\b{expanded('{for_good}')}\b")
BRACKETS = re.compile(r" ?\(([^()]*)\)")


class Aftermath(NamedTuple):
    """A row's words in two parts. `during` is read for how the wound ends, and `lasting` is what it leaves."""

    during: str
    lasting: tuple[str, ...] = ()
    # False unless the words say both that it comes after the wound and that it stays.
    is_plain: bool = True
    # True if any of it is said to come later, and is not just permanent.
    comes_later: bool = False

    @property
    def effects(self) -> list[Effect]:
        return [effect for clause in self.lasting for effect in _lasting_effects(clause)]


def split_aftermath(prose: str) -> Aftermath:
    """Returns the prose without its clauses about what comes after the wound, and the clauses that may last."""
    if not says("may_last", prose):
        return Aftermath(prose)
    during, lasting, is_plain, before = list[str](), list[str](), True, ""
    comes_later = False
    for sentence in sentences(prose):
        # A hindrance that follows may belong to either part.
        is_plain &= not (lasting and says("reminder", sentence))
        ordered = _with_marker_first(sentence) if len(sentence) <= LONGEST_SENTENCE else ""
        later = LATER.search(ordered)
        head, tail = (ordered[: later.start()], ordered[later.end() :]) if later else ("", "")
        if later and _may_stay(sentence, tail) and (later["healed"] or not _is_soon_over(head or before)):
            is_plain &= bool(later["healed"]) or is_permanent(ordered[later.start() :])
            during += [f"{head}."] * bool(head)
            lasting.append(tail)
            comes_later = True
        else:
            during.append(sentence)
            clauses = NEXT_CLAUSE.split(sentence) if ordered else []
            staying = (each for each in clauses if is_permanent(each) or says("lingers", each))
            permanent = [each for each in staying if _may_stay(sentence, each)]
            lasting += permanent
            is_plain &= not permanent
        before = sentence
    return (
        Aftermath("\n".join(during), tuple(lasting), is_plain, comes_later) if lasting else Aftermath(prose)
    )


def is_permanent(text: str) -> bool:
    """Returns whether the text says that something other than a scar is permanent."""
    return says("permanent", words("scar", "statements").sub("", text.lower()), "statements")


def _with_marker_first(sentence: str) -> str:
    """Returns a sentence with a last word such as "afterwards" moved to the start of its clause."""
    if not (marker := LATER_AT_END.search(sentence)) or sentence.endswith(("ever after", "ever after.")):
        return sentence
    rest = sentence[: marker.start()].rstrip(",")
    start = max((each.end() for each in NEXT_CLAUSE.finditer(rest)), default=0)
    return f"{rest[:start]}{'afterwards' if marker[1] == 'after' else marker[1]} {rest[start:]}"


def _may_stay(sentence: str, clause: str) -> bool:
    """Returns whether a clause of the sentence tells of a harm that is certain, and gives it no end."""
    plain, whole = plainer(clause), words("once_healed").sub("", plainer(sentence))
    is_harm = is_permanent(plain) or says("reminder", plain) or says("helpless", plain)
    has_end = named_in(plain, ()) or says("an_end", words("lingers").sub("", FOR_GOOD.sub("", plain)))
    return is_harm and not (
        has_end or says("chancy", words("afterwards").sub("", whole)) or says("may", whole)
    )


def _is_soon_over(text: str) -> bool:
    """Returns whether the text tells of a passing effect, so that what follows it comes while the wound is open."""
    plain = plainer(text[:LONGEST_SENTENCE])
    named = named_in(plain, ())
    return is_brief(named[-1]) if named else says("moment", plain, "statements")


def _lasting_effects(clause: str) -> list[Effect]:
    """Returns the effects that a clause states, or else the clause as a note and any modifiers that it gives."""
    bare = " ".join(FOR_GOOD.sub("", clause).replace("()", "").split()).strip(" ,;:.")
    if not bare:
        return []
    if effects := _understood(re.sub(r"(?i)^(?:you (?:with )?|with )?an? ", "", bare)):
        return effects
    bracketed = [effect for inside in BRACKETS.findall(bare) for effect in _understood(inside.strip())]
    if not bracketed and (sign := SIGNED.search(bare)) and not says("recurring", bare):
        return [Effect(kind="note", text=capital(clause.strip(" ,;:."))), *_understood(bare[sign.start() :])]
    said = BRACKETS.sub(
        lambda found: "" if _understood(FOR_GOOD.sub("", found[1]).strip()) else found[0], clause
    ).strip(" ,;:.")
    return [Effect(kind="note", text=capital(said)), *bracketed]


def _understood(text: str) -> list[Effect]:
    effects = read_effects(text)
    return [*effects] if all(each.kind in LASTING and each.kind != "note" for each in effects) else []

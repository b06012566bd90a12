"""Suggesting a wound's parts from a row's words: its effects by stage, its DC and its healing."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import chain

from rules.effects import AT_ONCE, LASTING, WHILE_OPEN, Effect
from rules.notation.phrases import DURATION, read_effects, read_healing
from rules.notation.prose import sentences_of
from rules.tables.table import Healing
from tables.importers.durations import PASSING, lifetime, without_times
from tables.importers.headers import ColumnRole, role_named

ALLOWED = {"at_once": AT_ONCE, "until_treated": WHILE_OPEN, "until_healed": WHILE_OPEN, "lasting": LASTING}

LABEL = re.compile(r"(?:^|(?<=[.;,] ))([^\W\d][\w ]{1,24}): *")
UNTIL = re.compile(r" \(?(until (?:treated|healed))\)?(?:[.,;]|$)", re.I)
BARE_DC = re.compile(
    r"(?:^|(?<=[.;,] ))\(?(?:(?:heal|treat\w*) )?DC:? ?([1-9]\d{0,2})\)?(?: to treat)?(?:[.,;:]|$)", re.I
)
TREATMENT_DC = re.compile(
    r"\b(?:treat\w*|first aid|medicine|heal check)\b[^.\n]{0,30}?\bDC:? ?([1-9]\d{0,2})\b"
    r"|\bDC ?([1-9]\d{0,2})\b[^.\n]{0,20}?\b(?:medicine|heal|first aid|surgery|to treat)\b",
    re.I,
)
HEALS_IN = re.compile(
    r"\b(?:heal(?:s|ed|ing)?|recover(?:s|y)?|mends?|lasts?|duration)(?: time| up| naturally| fully)?"
    rf"(?: in| after| for| takes| within|:)? ?(?P<time>{DURATION})",
    re.I,
)
TO_HEAL = re.compile(r" (?:to (?:heal|recover|mend)|of (?:healing|recovery))", re.I)
LAST_DURATION = re.compile(rf"\b(?P<time>{DURATION})$", re.I)
DENIED = re.compile(r"(?:\bnot|n['’]t|never|cannot)\b[^.,;]{0,12}$", re.I)
PERMANENT = re.compile(r"(?<!not )\bpermanent(?:ly)?\b|\bnever heals\b", re.I)
# A clause that says only how the wound heals needs no note.
HEALING_CLAUSE = re.compile(
    r"(?:^|(?<=[.;,] ))(?:heal|recover|lasts|permanent|never|weekly)[^.;,]{0,60}(?:[.;,]|$)", re.I
)


@dataclass
class Suggestion:
    stages: dict[ColumnRole, list[Effect]] = field(default_factory=lambda: defaultdict(list))
    dc: int | None = None
    healing: Healing | None = None

    def add(self, text: str, stage: ColumnRole | None = None) -> None:
        """Each effect goes to that stage if it can happen then, and otherwise to the one where it belongs."""
        for effect in read_effects(text):
            fits = stage and effect.kind in ALLOWED[stage]
            self.stages[stage if stage and fits else self._stage_for(effect)].append(effect)

    def read(self, name: str, prose: str) -> None:
        self.dc = self.dc or _dc_in(prose)
        self.healing = self.healing or healing_in(prose) or (None if self.dc else lifetime(name, prose))
        prose, brief = without_times(prose, self.healing)
        self.stages["at_once"] += [Effect(kind="note", text=words) for words in brief]
        for line in prose.split("\n"):
            line = HEALING_CLAUSE.sub(
                lambda found: "" if read_healing(found[0].strip(",;")) else found[0], line
            )
            for stage, words in _by_label(BARE_DC.sub("", line).strip()):
                self._add_by_ending(words.strip(" ,;"), stage)

    def _add_by_ending(self, words: str, stage: ColumnRole | None) -> None:
        """Takes "Bleeding 2 until treated" from the start of its sentence."""
        *pairs, rest = UNTIL.split(words)
        for before, until in zip(pairs[::2], pairs[1::2], strict=True):
            start = max(start for start, _ in sentences_of(before))
            self.add(before[:start], stage)
            self.add(before[start:], role_named(until))
        self.add(rest, stage)

    def _stage_for(self, effect: Effect) -> ColumnRole:
        if effect.kind in ("bleeding", "shock"):
            return "until_treated"
        passes = effect.kind == "condition" and effect.name in PASSING and not self.healing
        return "at_once" if passes or effect.kind not in WHILE_OPEN else "until_healed"


def healing_in(prose: str) -> Healing | None:
    # Looking back from "to heal" is far quicker than trying a duration at every number.
    before = (LAST_DURATION.search(prose, max(m.start() - 40, 0), m.start()) for m in TO_HEAL.finditer(prose))
    for found in chain(HEALS_IN.finditer(prose), filter(None, before)):
        denied = DENIED.search(prose[max(found.start() - 30, 0) : found.start()])
        if not denied and (healing := read_healing(found["time"])):
            return healing
    if re.search(r"(?i)\bweekly recovery\b", prose):
        return Healing(by="weekly")
    return Healing() if any(_is_for_good(prose, found) for found in PERMANENT.finditer(prose)) else None


def _is_for_good(prose: str, found: re.Match[str]) -> bool:
    sentence = prose[max(found.start() - 200, 0) : found.start()].rpartition(". ")[2]
    return not re.search(r"(?i)\b(?:if|unless|or)\b", sentence)


def _dc_in(prose: str) -> int | None:
    """Only a DC for treatment: prose also has DCs for saves."""
    found = next(filter(None, map(BARE_DC.search, prose.split("\n"))), None) or TREATMENT_DC.search(prose)
    return int(found[found.lastindex or 1]) if found else None


def _by_label(line: str) -> list[tuple[ColumnRole | None, str]]:
    """Cuts a line at labels such as "Untreated:"."""
    labels = [(m, role) for m in LABEL.finditer(line) if (role := role_named(m[1])) in (*ALLOWED, "effects")]
    starts = [*(label.start() for label, _ in labels), len(line)]
    parts: list[tuple[ColumnRole | None, str]] = [(None, line[: starts[0]])]
    for (label, role), end in zip(labels, starts[1:], strict=True):
        parts.append((None if role == "effects" else role, line[label.end() : end]))
    return parts

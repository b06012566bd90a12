"""The harm that a row does: what happens at once, and the wound that it makes, if any."""

import re
from typing import Any

from rules.effects import MAX_EFFECTS, Effect
from rules.tables.table import Healing
from tables.importers.cells import healing_of, makes_no_wound, single, value
from tables.importers.headers import STAGES
from tables.importers.hints import USUAL_DC, Doubts
from tables.importers.locations import is_side
from tables.importers.names import has_effects
from tables.importers.prose import Suggestion, healing_in
from tables.importers.source_rows import SourceRow

HARMLESS = re.compile(
    r"(?:no (?:\w+ )?(?:effects?|injury|wound|harm)|nothing(?: happens| special| serious)?|none"
    r"|fine|unharmed|unhurt|uninjured|unscathed|(?:near )?miss"
    r"|nichts|kein effekt|rien|aucun effet|nada|sin efecto|[-–—]+)(?:[.!:;,]|$)",
    re.I,
)
NO_EFFECT = re.compile(r"no (?:\w+ )?(?:effects?|harm|penalty)[.!]?", re.I)
REROLL = re.compile(r"re-?roll\b|roll (?:again|twice)\b", re.I)


def harm_of(entry: SourceRow, name: str, prose: str, doubts: Doubts) -> dict[str, Any]:
    """The row's `at_once` and `wound`."""
    found = _suggestion(entry, name, prose)
    at_once = _capped(found.stages.pop("at_once", []))
    if makes_no_wound(entry) or (_sounds_harmless(entry, name, prose) and not _hurts(found)):
        return {"at_once": at_once}
    if not found.dc and (found.stages["until_treated"] or found.healing == Healing(by="weekly")):
        found.dc = USUAL_DC
        doubts.given_a_dc.append(entry.ends)
    if not found.healing and value(entry, "healing"):
        doubts.unread_times.append(entry.ends)
    return {"at_once": at_once, "wound": _wound(entry, found)}


def says_nothing_happens(words: str) -> bool:
    return bool(HARMLESS.match(words) or REROLL.match(words))


def _suggestion(entry: SourceRow, name: str, prose: str) -> Suggestion:
    dc, heals = single(entry, "dc"), entry.text("healing")
    found = Suggestion(dc=int(dc) if dc else None, healing=healing_of(entry) or healing_in(heals))
    for stage in STAGES:
        found.add(entry.text(stage), stage)
    found.read(name, prose)
    if not prose and entry.cells.keys().isdisjoint([*STAGES, "healing"]):
        # A row that says only "Dead" or "Unconscious" means it.
        found.add(name if has_effects(name) else "")
    return found


def _sounds_harmless(entry: SourceRow, name: str, prose: str) -> bool:
    if not prose and (not name or is_side(name)):
        return entry.cells.keys().isdisjoint([*STAGES, "text"])
    last = re.split(r"[.!;,] |\n| (?:has|have|but) ", prose)[-1]
    return says_nothing_happens(name or prose) or bool(HARMLESS.fullmatch(prose) or NO_EFFECT.fullmatch(last))


def _hurts(found: Suggestion) -> bool:
    acts = any(effect.kind != "note" for effects in found.stages.values() for effect in effects)
    return bool(acts or found.dc or found.healing)


def _wound(entry: SourceRow, found: Suggestion) -> dict[str, Any]:
    lasting = _capped(found.stages["lasting"])
    leaves = single(entry, "leaves") or ("severe" if lasting else None)
    return {
        "severity": single(entry, "severity"),
        "dc": found.dc,
        "until_treated": _capped(found.stages["until_treated"]),
        "until_healed": _capped(found.stages["until_healed"]),
        "healing": found.healing or Healing(by="weekly" if found.dc else "never"),
        "leaves": leaves,
        "lasting": {leaves: lasting} if lasting else {},
    }


def _capped(effects: list[Effect]) -> list[Effect]:
    """Past the limit, the remaining effects become one note."""
    if len(effects) <= MAX_EFFECTS:
        return effects
    rest = "\n".join(map(str, effects[MAX_EFFECTS - 1 :]))
    return [*effects[: MAX_EFFECTS - 1], Effect(kind="note", text=rest)]

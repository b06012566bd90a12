"""Makes a table's rows from its source rows: each with its name, its link, its location and its wound."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from rules.effects import MAX_EFFECTS, Effect
from rules.tables.coverage import totals_in_words
from rules.tables.ranges import Range
from rules.tables.table import Healing, Row
from rules.values import MAX_NAME
from tables.importers.headers import STAGES, ColumnRole
from tables.importers.limits import check_row_text, quoted
from tables.importers.links import LinkTargets, only_points
from tables.importers.markup import Cell
from tables.importers.names import has_effects, shortened, split_names
from tables.importers.prose import Suggestion, healing_in
from tables.importers.source_rows import SourceRow
from tables.importers.table_role import are_hit_locations, is_body_part

USUAL_DC = 15
WOUND_COLUMNS: frozenset[ColumnRole] = frozenset([*STAGES, "dc", "healing"])
SIDES = ("left", "right", "front", "back", "both")
HARMLESS = re.compile(
    r"(?:no (?:\w+ )?(?:effects?|injury|wound|harm)|nothing(?: happens| special| serious)?|none"
    r"|fine|unharmed|unhurt|uninjured|unscathed|(?:near )?miss"
    r"|nichts|kein effekt|rien|aucun effet|nada|sin efecto|[-–—]+)(?:[.!:;,]|$)",
    re.I,
)
NO_EFFECT = re.compile(r"no (?:\w+ )?(?:effects?|harm|penalty)[.!]?", re.I)
REROLL = re.compile(r"re-?roll\b|roll (?:again|twice)\b", re.I)


@dataclass
class RowMaker:
    """Makes the rows of one table, and remembers those for which something had to be assumed."""

    title: str
    roles: Collection[ColumnRole]
    targets: LinkTargets
    warnings: list[str]
    given_a_dc: list[Range] = field(default_factory=list)
    unread_times: list[Range] = field(default_factory=list)

    def rows(self, sources: list[SourceRow]) -> tuple[Row, ...]:
        leads = split_names([next(iter(source.prose()), Cell()) for source in sources])
        named = [self._name_and_prose(source, *lead) for source, lead in zip(sources, leads, strict=True)]
        names, with_prose = [name for name, _ in named], sum(bool(prose) for _, prose in named)
        is_bare = WOUND_COLUMNS.isdisjoint(self.roles) and 2 * with_prose < len(named)
        of_locations = is_bare and ("location" in self.roles or are_hit_locations(self.title, names))
        return tuple(self._row(row, *words, of_locations) for row, words in zip(sources, named, strict=True))

    def hints(self) -> list[str]:
        """Returns a sentence for each kind of assumption that was made."""
        sentences = {
            f"DC {USUAL_DC} is suggested for the rows that need a DC and give none: {{}}.": self.given_a_dc,
            "The healing time of {} could not be read. Write it like “1d4 weeks”.": self.unread_times,
        }
        return [sentence.format(totals_in_words(ranges)) for sentence, ranges in sentences.items() if ranges]

    def _name_and_prose(self, source: SourceRow, lead: str, rest: str) -> tuple[str, str]:
        """Returns a row's name, and the words to look for effects in: not its text, if stages have columns."""
        name, prose = source.text("name"), [cell.text for cell in source.prose()]
        has_stages = any(stage in self.roles for stage in STAGES)
        if not name and not (has_stages and "name" in self.roles):
            name, prose[:1] = lead or source.text("location"), [rest]
        return " ".join(name.split()), source.text("effects") if has_stages else "\n".join(
            filter(None, prose)
        )

    def _row(self, source: SourceRow, name: str, prose: str, of_locations: bool) -> Row:
        then = source.value("then") or self.targets.named_in(f"{name}\n{prose}", of_locations)
        is_location = of_locations and (is_body_part(name) or not (then or _says_nothing_happens(name)))
        only_links = then and only_points(name, prose, then) and WOUND_COLUMNS.isdisjoint(source.cells)
        return Row(
            low=source.ends[0],
            high=source.ends[1],
            name=shortened(name),
            text=self._text(source, name),
            location=shortened(source.value("location") or (name if is_location else "")) or None,
            then=shortened(then) or None,
            **({} if of_locations or only_links else self._wound_fields(source, name, prose)),
        )

    def _text(self, source: SourceRow, name: str) -> str:
        """Returns a row's text, which keeps the whole of a name that is too long."""
        text = source.full_text()
        if len(name) > MAX_NAME:
            self.warnings.append(f"The name {quoted(name)} was shortened. The row's text has all of it.")
            text = f"{name}\n{text}" if "name" in source.cells else text
        elif text == name and "name" not in source.cells:
            return ""
        check_row_text(text)
        return text

    def _wound_fields(self, source: SourceRow, name: str, prose: str) -> dict[str, Any]:
        """Returns a row's `at_once`, and its `wound` if it makes one."""
        found = _suggest_wound(source, name, prose)
        at_once = _capped(found.stages.pop("at_once", []))
        acts = any(effect.kind != "note" for effects in found.stages.values() for effect in effects)
        hurts = acts or found.dc or found.healing
        if source.says_no_wound() or (not hurts and _sounds_harmless(source, name, prose)):
            return {"at_once": at_once}
        if not found.dc and (
            found.stages["until_treated"] or (found.healing and found.healing.by == "weekly")
        ):
            found.dc = USUAL_DC
            self.given_a_dc.append(source.ends)
        if not found.healing and source.value("healing"):
            self.unread_times.append(source.ends)
        lasting = _capped(found.stages["lasting"])
        leaves = source.single("leaves") or ("severe" if lasting else None)
        wound = {
            "severity": source.single("severity"),
            "dc": found.dc,
            "until_treated": _capped(found.stages["until_treated"]),
            "until_healed": _capped(found.stages["until_healed"]),
            "healing": found.healing or Healing(by="weekly" if found.dc else "never"),
            "leaves": leaves,
            "lasting": {leaves: lasting} if lasting else {},
        }
        return {"at_once": at_once, "wound": wound}


def _suggest_wound(source: SourceRow, name: str, prose: str) -> Suggestion:
    """Returns the effects, DC and healing in a row's columns, filled in from its prose."""
    dc = source.single("dc")
    found = Suggestion(
        dc=int(dc) if dc else None, healing=source.healing() or healing_in(source.text("healing"))
    )
    for stage in STAGES:
        found.add(source.text(stage), stage)
    found.read(name, prose)
    # A row that says only "Dead" or "Unconscious" means it.
    if not prose and source.cells.keys().isdisjoint([*STAGES, "healing"]) and has_effects(name):
        found.add(name)
    return found


def _sounds_harmless(source: SourceRow, name: str, prose: str) -> bool:
    """Returns whether a row is empty, names only a side, or says "no effect" or the like."""
    if not prose and (not name or name.lower() in SIDES):
        return source.cells.keys().isdisjoint([*STAGES, "text"])
    last = re.split(r"[.!;,] |\n| (?:has|have|but) ", prose)[-1]
    return _says_nothing_happens(name or prose) or bool(
        HARMLESS.fullmatch(prose) or NO_EFFECT.fullmatch(last)
    )


def _says_nothing_happens(words: str) -> bool:
    return bool(HARMLESS.match(words) or REROLL.match(words))


def _capped(effects: list[Effect]) -> list[Effect]:
    """Returns at most MAX_EFFECTS effects, with any others joined into a last note."""
    if len(effects) <= MAX_EFFECTS:
        return effects
    rest = "\n".join(map(str, effects[MAX_EFFECTS - 1 :]))
    return [*effects[: MAX_EFFECTS - 1], Effect(kind="note", text=rest)]

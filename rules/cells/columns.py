"""Reads the text of each kind of cell, and writes a row as cells. A reader raises ValueError for bad text."""

import re
from collections.abc import Callable, Iterable
from typing import Any, get_args

from rules.cells.phrases import read_effects, read_healing, write_effects
from rules.dice import formula
from rules.effects import Effect
from rules.locations import as_location, location_in_words
from rules.notation.rule_list import read_rules
from rules.tables.ranges import Range, read_range, write_range
from rules.tables.table import CareBand, Grade, Healing, NameIdea, Row, WoundKind

Reader = Callable[[str], Any]

GRADES: tuple[Grade, ...] = get_args(Grade)
YES, NO_WOUND, STAGE = "yes", "no wound", "stage"
HOW_IT_HEALS = (
    "Say how it heals: a time such as “1d4 weeks”, “weekly recovery”, “when the GM says”, “never” "
    "or “no wound”. If only a cure heals it, say “never”, and give it a rule such as “on surgery: heal”."
)
# In characters, of which an effect counts as EFFECT_LENGTH more than its words.
MOST_IN_PLAIN_WORDS, EFFECT_LENGTH = 300_000, 20
CARE_BAND = re.compile(rf"(-?\d{{1,6}})(?:\+| or more)?[:= ]+({'|'.join(GRADES)}|nothing)", re.I)
ANY_LIMB = re.compile(r"any (?:(arm|leg|other)|place)\b,? ?", re.I)


def read_dice(text: str) -> str:
    if not text or not formula.parse(text).pools:
        raise ValueError("Give the dice to roll, such as 1d20, 2d6 or 2d10kl1.")
    return text


def read_yes_or_no(text: str) -> bool:
    if text not in ("", YES):
        raise ValueError("Choose one from the list.")
    return bool(text)


def _read_range(text: str) -> Range | None:
    """Returns the range, or None for a stage."""
    if text.lower() == STAGE:
        return None
    if not (ends := read_range(text)):
        raise ValueError("Write a range such as 7, 3-5, 11+ or 2 or less.")
    return ends


def _read_healing(text: str) -> Healing | None:
    if not (healing := read_healing(text)) and text.lower() != NO_WOUND:
        raise ValueError(HOW_IT_HEALS)
    return healing


def _read_dc(text: str) -> int:
    if not (found := re.fullmatch(r"(?:DC ?)?([1-9][0-9]{0,2})", text, re.I)):
        raise ValueError("A DC is a number from 1 to 999.")
    return int(found[1])


def _read_lasting_effects(text: str) -> tuple[Effect, ...]:
    return WoundKind(lasting={"light": read_effects(text)}).lasting["light"]


def _read_care_bands(text: str) -> tuple[CareBand, ...]:
    """Returns the bands of a care check, which are typed as "12: light, 16: nothing"."""
    bands = []
    for part in filter(None, map(str.strip, re.split(r"[\n,;]", text))):
        if not (found := CARE_BAND.fullmatch(part)):
            raise ValueError("Write a total and what it leaves: nothing, susceptible, light or severe.")
        leaves = None if found[2].lower() == "nothing" else found[2].lower()
        bands.append(CareBand.model_validate({"at_least": found[1], "leaves": leaves}))
    if len({band.at_least for band in bands}) < len(bands):
        raise ValueError("Two lines start at the same total.")
    return tuple(bands)


def _read_name_ideas(text: str) -> tuple[NameIdea, ...]:
    return tuple(_read_name_idea(line.strip()) for line in text.split("\n") if line.strip())


def _read_name_idea(line: str) -> NameIdea:
    """Returns a suggested name for a wound, typed as "Graze", "head: Concussion" or "any arm: Cut hand"."""
    location, colon, name = line.partition(": ")
    if not colon:
        return NameIdea(name=line)
    limb = None
    if found := ANY_LIMB.match(location):
        limb, location = found[1] and found[1].lower(), location[found.end() :]
    return NameIdea.model_validate({"name": name, "limb": limb, "location": location or None})


def _field_reader(model: type[Row | WoundKind], name: str, read: Reader = str) -> Reader:
    """Returns a reader that also validates its result as that field of the model."""
    return lambda text: getattr(model.model_validate({name: read(text)}), name)


READERS: dict[str, Reader] = {
    "range": _read_range,
    "heals": _read_healing,
    "dc": _read_dc,
    "care": _read_care_bands,
    "stalls": read_yes_or_no,
    "rules": lambda text: read_rules(text.split("\n"), "row"),
    "at_once": _field_reader(Row, "at_once", read_effects),
    "name_ideas": _field_reader(Row, "name_ideas", _read_name_ideas),
    **{name: _field_reader(Row, name) for name in ("name", "text", "location", "then")},
    **{name: _field_reader(WoundKind, name) for name in ("severity", "leaves", "pushed", "survived")},
    **{name: _field_reader(WoundKind, name, read_effects) for name in ("until_treated", "until_healed")},
    **dict.fromkeys(("lasting", *GRADES), _read_lasting_effects),
}
# Filling in any of these gives the row a wound.
WOUND_COLUMNS = READERS.keys() - {*Row.model_fields, "range"}


def has_many_effects(rows: Iterable[Row]) -> bool:
    """Returns whether it would take too long to find the plainest words for all the rows' effects."""
    lengths = (EFFECT_LENGTH + len(effect.when) + len(effect.text) for row in rows for effect in row.effects)
    return sum(lengths) > MOST_IN_PLAIN_WORDS


def cells_of(row: Row, is_exact: bool = False) -> dict[str, str]:
    """Returns the text of a row's cells by column, without the empty ones. `is_exact` quotes the effects' words."""
    cells = {
        "range": STAGE if row.stage else write_range(row.low, row.high),
        "name": row.name,
        "text": row.text,
        "at_once": write_effects(row.at_once, is_exact),
        "location": _write_location(row.location),
        "then": row.then,
        "name_ideas": "\n".join(map(_write_name_idea, row.name_ideas)),
        "rules": "\n".join(row.rules.lines),
    }
    if wound := row.wound:
        cells |= {
            "heals": str(wound.healing),
            "dc": str(wound.dc or ""),
            "severity": wound.severity,
            "until_treated": write_effects(wound.until_treated, is_exact),
            "until_healed": write_effects(wound.until_healed, is_exact),
            "leaves": wound.leaves,
            "care": "\n".join(f"{band.at_least}: {band.leaves or 'nothing'}" for band in wound.healing.care),
            "stalls": YES * wound.healing.stalls,
            "pushed": wound.pushed,
            "survived": wound.survived,
        }
        for grade, effects in wound.lasting.items():
            cells["lasting" if grade == wound.leaves else grade] = write_effects(effects, is_exact)
    return {column: text for column, text in cells.items() if text}


def _write_location(location: str | None) -> str:
    """Returns a location in words, or as it is stored if the words would read back as something else."""
    words = location_in_words(location)
    return words if as_location(words) == location and not ANY_LIMB.match(words) else location or ""


def _write_name_idea(idea: NameIdea) -> str:
    location = ", ".join(filter(None, [idea.limb and f"any {idea.limb}", _write_location(idea.location)]))
    return f"{location or 'any place'}: {idea.name}" if location or ": " in idea.name else idea.name

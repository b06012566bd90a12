"""What the text of one cell means. Each reader raises ValueError, with words for whoever typed it."""

import re
from collections.abc import Callable
from typing import Any

from rules.dice import formula
from rules.effects import Effect
from rules.notation.phrases import read_effects, read_healing
from rules.tables.ranges import Range, read_range
from rules.tables.table import Healing, Row, WoundKind
from tables.drafts.columns import GRADES, YES
from tables.drafts.notation import read_care, read_ideas
from tables.importers.headers import NO_WOUND

Reader = Callable[[str], Any]

HOW_IT_HEALS = "Say how it heals: a time such as “1d4 weeks”, “weekly recovery”, “never” or “no wound”."


def read_dice(text: str) -> str:
    if not text or not formula.parse(text).pools:
        raise ValueError("Give the dice to roll, such as 1d20, 2d6 or 2d10kl1.")
    return text


def read_yes(text: str) -> bool:
    if text not in ("", YES):
        raise ValueError("Choose one from the list.")
    return bool(text)


def _range(text: str) -> Range:
    if not (ends := read_range(text)):
        raise ValueError("Write a range such as 7, 3-5, 11+ or 2 or less.")
    return ends


def _heals(text: str) -> Healing | None:
    if not (healing := read_healing(text)) and text.lower() != NO_WOUND:
        raise ValueError(HOW_IT_HEALS)
    return healing


def _dc(text: str) -> int:
    if not (found := re.fullmatch(r"(?:DC ?)?([1-9][0-9]{0,2})", text, re.I)):
        raise ValueError("A DC is a number from 1 to 999.")
    return int(found[1])


def _lasting(text: str) -> tuple[Effect, ...]:
    return WoundKind(lasting={"light": read_effects(text)}).lasting["light"]


def _field(of: type[Row | WoundKind], name: str, read: Reader = str, **given: object) -> Reader:
    """Holds the cell to the rules' own limits on that field."""
    return lambda text: getattr(of.model_validate({name: read(text), **given}), name)


READERS: dict[str, Reader] = {
    "range": _range,
    "heals": _heals,
    "dc": _dc,
    "care": read_care,
    "stalls": read_yes,
    "at_once": _field(Row, "at_once", read_effects),
    "name_ideas": _field(Row, "name_ideas", read_ideas),
    **{name: _field(Row, name) for name in ("name", "text", "location", "then")},
    **{name: _field(WoundKind, name) for name in ("severity", "leaves", "pushed", "survived")},
    **{name: _field(WoundKind, name, read_effects, dc=1) for name in ("until_treated", "until_healed")},
    **dict.fromkeys(("lasting", *GRADES), _lasting),
}

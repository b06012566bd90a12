"""Where on a body a wound is. A location is any name in snake case, so a dragon can have a left_wing."""

import re
from typing import Annotated, Literal

from rules.values import Name, tidied

Limb = Literal["arm", "leg", "other"]
Handedness = Literal["right", "left"]

ARM = re.compile(r"(^|_)((fore)?arm|hand|wrist|elbow|shoulder|finger|thumb)s?(_|$)")
LEG = re.compile(r"(^|_)((fore|hind)?leg|foot|feet|knee|ankle|shin|calf|thigh|hip|toe|hoof)s?(_|$)")


def as_location(words: str) -> str:
    """Returns words as a location: "Left arm" becomes left_arm."""
    return "_".join(words.lower().split())


Location = Annotated[Name, tidied(as_location)]


def limb_of(location: str | None) -> Limb:
    """Returns whether the location is part of an arm, a leg or neither."""
    if ARM.search(location or ""):
        return "arm"
    return "leg" if LEG.search(location or "") else "other"


def by_hand(location: str, handedness: Handedness) -> str:
    """Turns a table's dominant_arm or other_arm into this character's right or left."""
    other = "left" if handedness == "right" else "right"
    side, _, part = location.partition("_")
    sides = {"dominant": handedness, "other": other}
    return f"{sides[side]}_{part}" if part and side in sides else location


def location_in_words(location: str | None) -> str:
    return " ".join((location or "").replace("_", " ").split())


def location_beside(name: str, location: str | None) -> str:
    """Returns an injury's location in words, or "" if its name already says it."""
    words = location_in_words(location)
    return "" if words in name.lower() else words

"""Telling a table of hit locations from a table of wounds."""

import re
from collections.abc import Sequence

PARTS = re.compile(
    r"(?:head|skull|face|scalp|forehead|temple|cheek|chin|jaw|mouth|lip|nose|eye|eyebrow|ear|neck|throat|torso"
    r"|body|chest|back|spine|rib|abdomen|stomach|belly|gut|groin|pelvis|waist|side|flank|vital|buttock|hip"
    r"|shoulder|collarbone|(?:fore)?arm|bicep|elbow|wrist|hand|palm|finger|pinky|thumb|(?:fore|hind)?leg|thigh"
    r"|knee|shin|calf|ankle|heel|foot|feet|toe|hoof|paw|claw|wing|tail|tentacle|(?:fore|hind)quarter"
    r"|kopf|rumpf|brust|bauch|bein|tête|torse|bras|jambe|cabeza|brazo|pierna|testa|braccio|gamba)s?"
)
QUALIFIERS = re.compile(
    r"left|right|upper|lower|front|rear|hind|fore|dominant|other|off|main|weapon|shield|sword|entire|whole|both"
    r"|two|random|above|below|at|of|on|or|and|the|index|middle|ring|little|big|l|r"
    r"|link\w{0,2}|recht\w{0,2}|gauche|droite?|izquierd[oa]|derech[oa]|sinistr[oa]|destr[oa]"
)


def is_place(name: str) -> bool:
    words = [word for word in re.findall(r"\w+", name.lower()) if not QUALIFIERS.fullmatch(word)]
    return bool(words) and all(map(PARTS.fullmatch, words))


def is_side(name: str) -> bool:
    return name.lower() in ("left", "right", "front", "back", "both")


def are_places(title: str, names: Sequence[str]) -> bool:
    """A beast has parts that no list knows, so under the right title one known part is enough."""
    known = sum(map(is_place, names))
    return 3 * known >= 2 * len(names) or bool(known and re.search(r"(?i)\blocations?\b", title))

"""Guesses what a table is for: a damage chart, the injury check, hit locations or none of those."""

import re
from collections.abc import Sequence

from rules.tables.table import Role, Row
from tables.importers.grid import Grid
from tables.importers.headers import DAMAGE_TYPE

# An export states its role in these words.
ROLE_WORDS: dict[Role, str] = {
    "chart": "Damage chart",
    "injury": "Injury check",
    "location": "Hit locations",
    "other": "Rolled by hand",
}
BODY_PARTS = re.compile(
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


def role_of(grid: Grid, rows: Sequence[Row], adds_wounds: bool) -> Role:
    """Returns the role that a grid states, or else a guess from its title and rows."""
    if role := stated_role(grid):
        return role
    wounds = [row.wound for row in rows if row.wound]
    if not wounds:
        return "location" if any(row.location for row in rows) else "other"
    if re.search(r"(?i)\binjury check\b", grid.title):
        return "injury"
    is_named_so = DAMAGE_TYPE.search(grid.title) or re.search(r"(?i)\b(?:wound|damage) chart\b", grid.title)
    return "chart" if adds_wounds or is_named_so or all(wound.dc for wound in wounds) else "other"


def stated_role(grid: Grid) -> Role | None:
    """Returns the role that the prose around a grid states in an export's words, if any."""
    said = (role for role, words in ROLE_WORDS.items() if re.search(rf"(?im)^{words}(?:\.|$)", grid.about))
    return next(said, None)


def is_body_part(name: str) -> bool:
    words = [word for word in re.findall(r"\w+", name.lower()) if not QUALIFIERS.fullmatch(word)]
    return bool(words) and all(map(BODY_PARTS.fullmatch, words))


def are_hit_locations(title: str, names: Sequence[str]) -> bool:
    """Returns whether a table's rows name parts of the body, and not wounds."""
    known = sum(map(is_body_part, names))
    # A beast has parts that no list knows, so under the right title one known part is enough.
    return 3 * known >= 2 * len(names) or bool(known and re.search(r"(?i)\blocations?\b", title))

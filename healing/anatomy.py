"""Where a location lies on the figure, which faces the viewer: its right is on their left."""

import re
from typing import NamedTuple

from rules.places import Handedness, by_hand


class Spot(NamedTuple):
    """`x` is from the figure's midline, and `y` from the top of the plate."""

    x: int
    y: int


def _spots(parts: dict[str, tuple[int, int]]) -> dict[str, Spot]:
    return {word: Spot(*spot) for words, spot in parts.items() for word in words.split()}


# These lie on the midline, or `x` away from it if a side is named.
TRUNK = _spots(
    {
        "head skull scalp brain forehead temple": (7, 21),
        "eye brow": (6, 30),
        "ear": (15, 33),
        "face nose cheek": (7, 37),
        "jaw mouth chin tooth teeth tongue lip": (6, 45),
        "neck throat": (6, 57),
        "collarbone clavicle": (16, 69),
        "chest breast lung heart sternum thorax": (15, 86),
        "torso body trunk back spine rib ribcage vitals": (16, 108),
        "abdomen belly stomach gut side flank waist kidney liver midriff": (15, 134),
        "pelvis groin buttock": (15, 166),
    }
)
# These cannot be drawn without a side.
LIMBS = _spots(
    {
        "shoulder": (36, 77),
        "arm bicep": (40, 103),
        "elbow": (45, 123),
        "forearm": (51, 143),
        "wrist": (58, 164),
        "hand palm": (62, 176),
        "thumb": (71, 174),
        "finger": (65, 189),
        "hip": (24, 160),
        "leg thigh hamstring": (17, 205),
        "knee kneecap": (18, 241),
        "shin calf": (18, 274),
        "ankle heel": (16, 310),
        "foot feet": (18, 322),
        "toe": (22, 329),
    }
)
BEASTLY = frozenset({"wing", "tail", "hind", "rear", "fore", "foreleg", "tentacle", "horn", "fin", "middle"})
LOWER = {"arm": "forearm", "leg": "shin", "back": "waist", "torso": "abdomen", "body": "abdomen"}
SIDES = {"right": -1, "r": -1, "left": 1, "l": 1}


def spot_of(location: str | None, handedness: Handedness) -> Spot | None:
    """None for a place that a human lacks, and for a limb that could be either one."""
    written = re.findall("[a-z]+", by_hand(location or "", handedness))
    words = [word if word in TRUNK else word.removesuffix("s") for word in written]
    if "lower" in words:
        words = [LOWER.get(word, word) for word in words]
    side = next((SIDES[word] for word in words if word in SIDES), 0)
    limb = next((LIMBS[word] for word in words if word in LIMBS), None)
    # "Back" is also a face of other parts, as in the back of the head.
    parts = sorted((word for word in words if word in TRUNK), key=lambda word: word in ("back", "side"))
    if not BEASTLY.isdisjoint(words) or (limb and not side):
        return None
    spot = limb or (TRUNK[parts[0]] if parts else None)
    return spot and Spot(spot.x * side, spot.y)

"""Where an injury lies on the figure, which faces the viewer: its right is on their left."""

import re
from typing import NamedTuple

from rules.locations import Handedness, by_hand


class Spot(NamedTuple):
    """`x` is from the figure's midline, and `y` from the top of the plate."""

    x: int
    y: int
    # On one of two limbs, and nobody has said which.
    either: bool = False


class Part(NamedTuple):
    region: str
    x: int
    y: int


# A part of the head or the torso lies on the midline, or `x` away from it if a side is named.
REGIONS = {
    "head": {
        "head skull scalp brain forehead temple": (7, 21),
        "eye brow": (6, 30),
        "ear": (15, 33),
        "face nose cheek": (7, 37),
        "jaw mouth chin tooth teeth tongue lip": (6, 45),
        "neck throat": (6, 57),
    },
    "torso": {
        "collarbone clavicle": (16, 69),
        "chest breast lung heart sternum thorax": (15, 86),
        "torso body trunk back spine rib ribcage vitals": (16, 108),
        "abdomen belly stomach gut side flank waist kidney liver midriff": (15, 134),
        "pelvis groin buttock": (15, 166),
    },
    "arm": {
        "shoulder": (36, 77),
        "arm bicep": (40, 103),
        "elbow": (45, 123),
        "forearm": (51, 143),
        "wrist": (58, 164),
        "hand palm": (62, 176),
        "thumb": (71, 174),
        "finger": (65, 189),
    },
    "leg": {
        "hip": (24, 160),
        "leg thigh hamstring": (17, 205),
        "knee kneecap": (18, 241),
        "shin calf": (18, 274),
        "ankle heel": (16, 310),
        "foot feet": (18, 322),
        "toe": (22, 329),
    },
}
PARTS = {
    word: Part(region, *at)
    for region, parts in REGIONS.items()
    for words, at in parts.items()
    for word in words.split()
}
LIMBS = ("arm", "leg")
# These are also faces of other parts, as in the back of the head.
FACES = ("back", "side")
BEASTLY = frozenset({"wing", "tail", "hind", "rear", "fore", "foreleg", "tentacle", "horn", "fin", "middle"})
LOWER = {"arm": "forearm", "leg": "shin", "back": "waist", "torso": "abdomen", "body": "abdomen"}
SIDES = {"right": -1, "r": -1, "left": 1, "l": 1}


def spot_of(location: str | None, handedness: Handedness, name: str = "") -> Spot | None:
    """A name that speaks of one part stands in for a location, or narrows down a whole arm, leg, head or torso."""
    place = _words(by_hand(location or "", handedness))
    said = [word for word in _words(name) if word not in place]
    part, named = next(iter(_parts(place)), None), set(_parts(said))
    if not BEASTLY.isdisjoint(place):
        return None
    if len(named) == 1 and (not place or next(iter(named)).region in place):
        part = named.pop()
    if part is None:
        return None
    side = next((SIDES[word] for word in place + said if word in SIDES), 0)
    either = part.region in LIMBS and not side
    return Spot(part.x if either else part.x * side, part.y, either)


def _words(text: str) -> list[str]:
    words = [word if word in PARTS else word.removesuffix("s") for word in re.findall("[a-z]+", text.lower())]
    return [LOWER.get(word, word) for word in words] if "lower" in words else words


def _parts(words: list[str]) -> list[Part]:
    found = [word for word in words if word in PARTS]
    return [PARTS[word] for word in [word for word in found if word not in FACES] or found]

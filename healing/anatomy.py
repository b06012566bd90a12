"""Where on the body figure an injury is drawn. The figure faces the viewer, so its right is on their left."""

import re
from typing import NamedTuple

from rules.locations import Handedness, by_hand


class Spot(NamedTuple):
    """A point on the figure: `x` from its midline, and `y` from the top."""

    x: int
    y: int
    # True if it is on an arm or a leg, and the side is not known.
    either: bool = False


class BodyPart(NamedTuple):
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
        "shoulder": (33, 78),
        "arm bicep": (38, 103),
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
    word: BodyPart(region, *at)
    for region, parts in REGIONS.items()
    for words, at in parts.items()
    for word in words.split()
}
LIMBS = ("arm", "leg")
# These also name a surface of another part, as in the back of the head.
SURFACES = ("back", "side")
ANIMAL_WORDS = {"wing", "tail", "hind", "rear", "fore", "foreleg", "tentacle", "horn", "fin", "middle"}
# What a part means after the word "lower".
LOWER = {"arm": "forearm", "leg": "shin", "back": "waist", "torso": "abdomen", "body": "abdomen"}
SIDES = {"right": -1, "r": -1, "left": 1, "l": 1}


def spot_of(location: str | None, handedness: Handedness, name: str = "") -> Spot | None:
    """Returns the point on the figure for an injury, or None if it has none.

    If the injury's name mentions one body part, that replaces a missing location or narrows down a broad one.
    """
    in_location = _normalized_words(by_hand(location or "", handedness))
    in_name = [word for word in _normalized_words(name) if word not in in_location]
    part, named = next(iter(_body_parts_named(in_location)), None), set(_body_parts_named(in_name))
    if not ANIMAL_WORDS.isdisjoint(in_location):
        return None
    if len(named) == 1 and (not in_location or next(iter(named)).region in in_location):
        part = named.pop()
    if part is None:
        return None
    side = next((SIDES[word] for word in in_location + in_name if word in SIDES), 0)
    either = part.region in LIMBS and not side
    return Spot(part.x if either else part.x * side, part.y, either)


def _normalized_words(text: str) -> list[str]:
    """Splits text into lower-case singular words, and reads "lower arm" as "forearm"."""
    words = [word if word in PARTS else word.removesuffix("s") for word in re.findall("[a-z]+", text.lower())]
    return [LOWER.get(word, word) for word in words] if "lower" in words else words


def _body_parts_named(words: list[str]) -> list[BodyPart]:
    """Returns the body parts that the words name. "Back" and "side" count only if nothing else does."""
    found = [word for word in words if word in PARTS]
    return [PARTS[word] for word in [word for word in found if word not in SURFACES] or found]

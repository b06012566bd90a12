"""A campaign as the rules see it.

`rules.game.apply` changes only its own copies of these, so a state that it has been given or has returned
stays as it is, and can be kept and shared. The fields' bounds are checked whenever a value is read from
storage or from a file, and not while the rules work on it.
"""

from rules.state.campaign import State
from rules.state.character import AppliedCondition, Care, Character, Death
from rules.state.fields import (
    MAX_NUMBERS,
    REST_MULTIPLIER,
    Bonus,
    Id,
    Number,
    Points,
    Rest,
    Second,
    Side,
    Text,
)
from rules.state.injuries import LASTING_ID_SUFFIX, CareRecord, FirstAid, Lasting, Wound, id_of
from rules.state.progress import Progress, ProgressByRule

__all__ = [
    "LASTING_ID_SUFFIX",
    "MAX_NUMBERS",
    "REST_MULTIPLIER",
    "AppliedCondition",
    "Bonus",
    "Care",
    "CareRecord",
    "Character",
    "Death",
    "FirstAid",
    "Id",
    "Lasting",
    "Number",
    "Points",
    "Progress",
    "ProgressByRule",
    "Rest",
    "Second",
    "Side",
    "State",
    "Text",
    "Wound",
    "id_of",
]

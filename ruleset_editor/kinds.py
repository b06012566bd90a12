"""The kinds of part that a ruleset has, and the fields with which each is edited."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from rules.procedures import PROCEDURES
from rules.words import capital


@dataclass(frozen=True)
class Field:
    """One input of a part's form. A `track` chooses a track, and a `list` has names on lines or between commas."""

    label: str
    type: Literal["line", "number", "tick", "choice", "track", "text", "list", "effects", "rules"] = "line"
    help: str = ""
    hint: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Kind:
    """A kind of part, such as a track, with its form's fields. `section` is the file's key that holds such parts."""

    noun: str
    section: str
    fields: Mapping[str, Field]

    @property
    def letter(self) -> str:
        """What the id of each such part starts with."""
        return self.noun[0]


def procedure_column(name: str) -> str:
    """Returns the column of the tick box that turns that procedure on."""
    return name.replace(" ", "_")


EFFECTS_HINT = "such as -2 all actions; condition: dazed"

GAME = Kind(
    "game",
    "",
    {
        "name": Field("Name"),
        "about": Field("About", "text"),
        "first_hit": Field("A hit lowers", "track", choices={"": "No track: a hit has no amount"}),
        "hit_tags": Field(
            "Tags",
            "list",
            "Each is a box to tick on a hit, for rules to test.",
            "such as critical, fire",
        ),
        "rules": Field("Rules", "rules"),
    },
)
PROCEDURE = Kind(
    "procedure",
    "",
    {procedure_column(name): Field(capital(name), "tick", each.about) for name, each in PROCEDURES.items()},
)
TRACK = Kind(
    "track",
    "tracks",
    {
        "name": Field("Name", hint="such as stress"),
        "limit": Field(
            "Maximum",
            "choice",
            choices={"": "None", "fixed": "The same for everyone", "sheet": "Each character’s own"},
        ),
        "max": Field("At most", "number"),
        "min": Field("At least", "number", hint="0"),
        "start": Field(
            "Starts at", "number", "A number, or max. If empty: 0, or full with their own maximum."
        ),
        "overflows": Field(
            "Overflows into", "track", "It takes what is left of a loss.", choices={"": "Nothing"}
        ),
        "label": Field("Said as", help="The words after an amount.", hint="its name"),
        "is_hit": Field("A hit can be aimed at it instead", "tick"),
    },
)
LEVEL = Kind(
    "level",
    "levels",
    {
        "name": Field("While it is", hint="such as 3, 1-2 or 5+"),
        "effects": Field("Effects", "effects", hint=EFFECTS_HINT),
    },
)
STAT = Kind(
    "stat",
    "stats",
    {
        "name": Field("Name", hint="such as toughness"),
        "default": Field("Default", "number", hint="0"),
        "min": Field("At least", "number"),
        "max": Field("At most", "number"),
        "label": Field("Said as", hint="its name"),
    },
)
EVENT = Kind(
    "event", "events", {"name": Field("Name", hint="such as surgery"), "time": Field("Takes", hint="no time")}
)
CONDITION = Kind(
    "condition",
    "conditions",
    {
        "name": Field("Name", hint="such as dazed"),
        "text": Field("What it means", "text", "Shown when someone taps it."),
        "effects": Field("Effects", "effects", hint=EFFECTS_HINT),
        "unable": Field("They cannot act", "tick"),
        "stacks": Field("It stacks", "tick"),
        "ends_with_fight": Field("It ends with the fight", "tick"),
        "rules": Field("Rules", "rules"),
    },
)

SECTIONS = (TRACK, STAT, EVENT, CONDITION)
BY_LETTER = {kind.letter: kind for kind in (GAME, PROCEDURE, LEVEL, *SECTIONS)}

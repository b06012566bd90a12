"""The cells of a table's heading and of each row, with the words that the editor has for them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from rules.tables.table import Grade, Severity
from tables.importers.table_role import ROLE_WORDS

GRADES: tuple[Grade, ...] = get_args(Grade)
YES = "yes"


@dataclass(frozen=True)
class Column:
    label: str
    kind: Literal["line", "lines", "effects", "choice"] = "line"
    help: str = ""
    choices: Mapping[str, str] = field(default_factory=dict)


def _one_of(blank: str, values: tuple[str, ...]) -> dict[str, str]:
    return {"": blank} | {value: value.capitalize() for value in values}


HEADING = {
    "name": Column("Name"),
    "role": Column("Used as", "choice", choices={str(role): words for role, words in ROLE_WORDS.items()}),
    "dice": Column("Dice"),
    "adds_wounds": Column("Open wounds", "choice", choices={"": "Add nothing", YES: "Add 1 each"}),
}

COLUMNS: dict[str, Column] = {
    "range": Column("Range"),
    "name": Column("Name"),
    "heals": Column("Heals"),
    "dc": Column("DC"),
    "at_once": Column("At once", "effects"),
    "until_treated": Column("Until treated", "effects"),
    "until_healed": Column("Until healed", "effects"),
    "lasting": Column("Lasting", "effects"),
    "location": Column("Location", help="A place on the body, such as left wing or dominant arm."),
    "then": Column("Then roll on", "choice"),
    "severity": Column("Severity", "choice", choices=_one_of("None", get_args(Severity))),
    "leaves": Column(
        "Leaves",
        "choice",
        "The grade of the Lasting cell, which is left with no care check or a poor one.",
        _one_of("Severe, if anything lasts", GRADES),
    ),
    "stalls": Column("Without a carer", "choice", choices={"": "It mends", YES: "It stalls"}),
    "pushed": Column("If a push fails, becomes", help="The name of another row."),
    "survived": Column("If survived, becomes", help="The name of another row."),
    "text": Column("Text", "lines", "Read out with the result, and shown on the card."),
    "care": Column("Care check", "lines", "What each total leaves, one a line: “12: light”, “16: nothing”."),
    "name_ideas": Column("Name ideas", "lines", "One a line: “head: Concussion”, “any arm: Cut hand”."),
    **{grade: Column(f"Lasting, if {grade}", "effects") for grade in GRADES},
}

# Filling in any of these gives the row a wound.
OF_A_WOUND = COLUMNS.keys() - {"range", "name", "at_once", "location", "then", "text", "name_ideas"}

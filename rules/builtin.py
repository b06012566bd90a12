"""The tables of the two published systems, read from the package's data files."""

from functools import cache
from importlib.resources import files

from rules.tables import Table

BY_SYSTEM = {"severity": ("injury", "location"), "charts": ("slashing", "piercing", "bludgeoning")}
KEYS = (*BY_SYSTEM["severity"], *BY_SYSTEM["charts"])


@cache
def table(key: str) -> Table:
    return Table.model_validate_json((files("rules") / "data" / f"{key}.json").read_bytes())

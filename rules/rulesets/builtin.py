"""The rulesets that come with Woundbook, read from the files in this package."""

import tomllib
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Literal, NamedTuple, get_args

from rules.ruleset import Ruleset
from rules.rulesets.reader import read_ruleset

# In the order in which they are offered.
BuiltInKey = Literal["fifth", "d66", "dismemberment", "scars", "severity", "charts", "injuries"]
KEYS: tuple[str, ...] = get_args(BuiltInKey)
# The one for a GM whose game is none of the others.
FOR_ANY_GAME = "injuries"
# The one under which the library's tables are shown and tried. They belong to no campaign.
FOR_THE_LIBRARY = "charts"


class Heading(NamedTuple):
    """A built-in ruleset's key, name and short description."""

    key: str
    name: str
    about: str


def _file_text(key: str) -> str:
    return (files("rules.rulesets") / f"{key}.toml").read_text(encoding="utf-8")


@cache
def headings() -> dict[str, Heading]:
    """Returns each built-in ruleset's heading, by key. Only the first paragraph of each file is parsed."""
    tops = {key: tomllib.loads(_file_text(key).partition("\n\n")[0]) for key in KEYS}
    return {key: Heading(key, top["name"], top["about"]) for key, top in tops.items()}


@cache
def ruleset(key: str) -> Ruleset:
    """Returns a built-in ruleset. A new campaign takes a copy, so a change to its file reaches only later ones."""
    return read_ruleset(_file_text(key))


@cache
def of_format_1(system: str) -> Ruleset:
    """Returns the ruleset of a campaign that was begun in format 1, which has no copy of its own."""
    return replace(ruleset(system), id="")

"""The words that the importer knows, as patterns. They are kept in `words.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path

from rules.cells.clauses import CONDITIONS

SECTIONS: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
SECTIONS["words"]["condition"] = "|".join(sorted(CONDITIONS))
ENTRIES = SECTIONS["words"] | SECTIONS["parts"]


def expanded(entry: str) -> str:
    """Returns an entry of `words.toml` as a regular expression, with each `{name}` replaced by that entry."""
    alternatives = re.sub(r"\((?!\?)", "(?:", entry.replace("\n", "|"))
    return "(?:" + re.sub(r"\{([a-z_]+)\}", lambda name: expanded(ENTRIES[name[1]]), alternatives) + ")"


@cache
def words(name: str, section: str = "words") -> re.Pattern[str]:
    """Returns the pattern that finds the named entry of `words.toml` as whole words in lower-case text."""
    return re.compile(rf"(?<![\w<]){expanded(SECTIONS[section][name])}(?![\w>])")


def says(name: str, text: str, section: str = "words") -> bool:
    """Returns whether the text has any of the words in the named entry of `words.toml`."""
    return bool(words(name, section).search(text.lower()))

"""Brings the changes of a newer version of a file into a draft that began from an older one."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from rules.errors import Refused
from rules.rulesets.reader import read_toml

# A value's path in a file: the names of the sections around it, and then its own.
KeyPath = tuple[str, ...]


class Hunk(NamedTuple):
    """The lines that take the place of the older file's from `start` up to `end`."""

    start: int
    end: int
    lines: tuple[str, ...]


def merge(base: str, ours: str, theirs: str) -> str | None:
    """Returns `base` with the changes of both versions, or None if they cannot both be kept."""
    try:
        versions = [_values_in(text) for text in (base, ours, theirs)]
    except Refused:
        return None
    old = _lines(base)
    hunks = _hunks(old, _lines(ours)), _hunks(old, _lines(theirs))
    # Where both add lines at one place, one order may put the lines of one under a heading of the other.
    for first, second in hunks, hunks[::-1]:
        merged = _with_hunks(old, [*first, *second])
        if merged and _keeps_values(versions, merged):
            return merged
    return None


def _lines(text: str) -> list[str]:
    return text.removeprefix("\ufeff").removesuffix("\n").split("\n")


def _hunks(old: list[str], new: list[str]) -> list[Hunk]:
    steps = SequenceMatcher(None, old, new).get_opcodes()
    return [Hunk(a, b, tuple(new[c:d])) for verb, a, b, c, d in steps if verb != "equal"]


def _with_hunks(old: list[str], hunks: list[Hunk]) -> str | None:
    """Returns the text with those hunks applied, or None if two of them change one line differently."""
    merged, done = list[str](), 0
    for hunk in sorted(dict.fromkeys(hunks), key=lambda each: (each.start, each.end)):
        if hunk.start < done:
            return None
        merged += [*old[done : hunk.start], *hunk.lines]
        done = hunk.end
    return "\n".join([*merged, *old[done:], ""])


def _keeps_values(versions: list[dict[KeyPath, Any]], merged: str) -> bool:
    """Returns whether the merged text can be read, and has each value as the version that changed it does.

    `versions` has the values of the base, of ours and of theirs.
    """
    try:
        files = [*versions, _values_in(merged)]
    except Refused:
        return False
    for path in set[KeyPath]().union(*files):
        was, our, their, now = (file.get(path) for file in files)
        # A value that both have changed, such as a list of rules, is left as its lines merged.
        if (our == was and now != their) or (their in (was, our) and now != our):
            return False
    return True


def _values_in(text: str) -> dict[KeyPath, Any]:
    """Returns a file's values by their paths. Raises `Refused` if it cannot be read."""
    return dict(_values(read_toml(text)))


def _values(section: Mapping[str, Any], within: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    """Yields each value in the section and its subsections, with its path."""
    for name, value in section.items():
        if isinstance(value, dict):
            yield from _values(value, (*within, name))
        elif isinstance(value, list) and value and all(isinstance(row, dict) for row in value):
            # A table's rows go by name, because their numbers change when one is added.
            for row in value:
                yield from _values(row, (*within, name, str(row.get("name"))))
        else:
            yield (*within, name), value

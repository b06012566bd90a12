"""Whether a line of prose opens a row, which only a range at its start does."""

import re
from typing import NamedTuple

from rules.tables.ranges import Range
from tables.importers.ranges import LONGEST, MONTH, ranges_in

BULLET = re.compile(r"\s*(?:(?:[•·◦▪‣●○■►]|[-*+–—] |#{1,6} )\s*)?(?:[Rr]oll(?: of)? )?")
OPENING = re.compile(r"(\*\*|__|<b>|<strong>)?[(\[]?(?=(?:[-−<>≤≥]=? ?|[Uu]p to )?\d)")
# A range cannot end inside a word, a formula, a number such as 1,000, or a time of day.
RANGE_END = re.compile(r"(?<=[\w+])(?![\w%'’]|[-–~～〜.,:/]\d)")
PUNCTUATION = re.compile(r"(?:[\s.:,;)\]=>→—|：．、）]|[-–](?!\d)|(?:\*\*|__|</b>|</strong>)(?!\w))*")
NOT_A_ROW = re.compile(rf"(?:comments?|replies|responses|likes|(?:{MONTH.pattern}),? \d{{4}})\W*$", re.I)


class Opener(NamedTuple):
    written: str
    ends: Range
    words: str
    indent: int
    # Nothing but a space and a small letter follows the range, as in "3 days later".
    runs_on: bool


def opener(line: str) -> Opener | None:
    bullet = BULLET.match(line)
    opening = OPENING.match(line, bullet.end() if bullet else 0)
    if not opening:
        return None
    rest = line[opening.end() :]
    for cut in reversed(
        [end.start() for end in RANGE_END.finditer(rest[: LONGEST + 2]) if end.start() <= LONGEST]
    ):
        # In "1 -2 all actions", the dash is a sign.
        if (ranges := ranges_in(rest[:cut])) and not re.search(r"\d [-–−]\d+$", rest[:cut]):
            return _opened(line, rest[:cut], ranges[0], rest[cut:], opening[1] or "")
    return None


def _opened(line: str, written: str, ends: Range, rest: str, bold: str) -> Opener | None:
    found = PUNCTUATION.match(rest)
    gap = found[0] if found else ""
    words = rest[len(gap) :]
    if NOT_A_ROW.match(words):
        return None
    runs_on = gap == " " and words[:1].islower()
    # Bold that opens before the range may run on over the name.
    if bold and not re.search(r"[*_<]", gap):
        words = bold + words
    elif line.startswith("#") and words:
        words = f"**{words}**"
    return Opener(written, ends, words, len(line) - len(line.lstrip()), runs_on)

"""What the lines above a table say: its name, and the prose that may give its dice."""

import re

from rules.values import MAX_NAME, MAX_NOTE
from tables.importers.markup import from_markdown

HEADING = re.compile(r" {0,3}#{1,6} ")
ONLY_DICE = re.compile(
    r"^(?:roll\b(?! table)|\d*d[\d%]+(?: +(?:results?|effects?|injury|wound|roll))*:?$)", re.I
)
# Lines that are as short as a title, and are none: bylines, dates, counters, addresses and column headers.
NO_TITLE = re.compile(
    r"^(?:by|posted|published|written|labels|tags|share|i|we|you|this|here|if)\b|\b(?:19|20)\d\d\b|://|[.,;|]$"
    r"|^(?:[\d.,]+k?|no|leave an?) (?:comment|repl|respons|thought|like|view|share|min)|^comments\b"
    rf"|{ONLY_DICE.pattern}|^\W*$",
    re.I,
)
NEARBY = 30


def title_above(lines: list[str]) -> str:
    """The nearest heading, or failing that the nearest line that looks like one."""
    if heading := next((line for line in reversed(lines) if HEADING.match(line)), None):
        return from_markdown(heading[:MAX_NOTE].strip("# ")).text
    texts = [from_markdown(line).text for line in _nearby(lines) if len(line) <= MAX_NAME]
    titles = [text for text in texts if len(text.split()) <= 12 and not NO_TITLE.search(text)]
    # A line that ends in a colon is more often a lead-in.
    titles = [text for text in titles if text[-1] not in ":?!"] or [t for t in titles if len(t.split()) < 6]
    return titles[-1].rstrip(":") if titles else ""


def about(lines: list[str]) -> str:
    return from_markdown("\n".join(_nearby(lines))[-MAX_NOTE:]).text


def _nearby(lines: list[str]) -> list[str]:
    return [line for line in lines if line.strip()][-NEARBY:]

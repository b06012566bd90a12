"""The range of a table's row in words: 7, 3-4, 96-00, 11+ or 1 or less."""

import re
from unicodedata import normalize

from rules.dice.formula import MAX_SPREAD
from rules.words import normalized

# None is an open end.
Range = tuple[int | None, int | None]

ClosedRange = tuple[int, int]
# Stands in for an open end: past every total and every row.
FAR = 10**9

DASHES = str.maketrans("‐‑‒–—―−－~〜", "-" * 10)
NUMBER = r"([+-]?\d{1,7})(?:[.,]0{1,2})?"
OR = "(?:or|and|&|oder|und|ou|et|o|y|e|of|lub|или)"
MORE = "(?:more|higher|greater|above|over|up|better|mehr|höher|plus|más|mais|più|meer|więcej|больше)"
LESS = "(?:less|lower|fewer|below|under|weniger|niedriger|moins|menos|meno|minder|mniej|меньше)"

ONE = re.compile(NUMBER)
BETWEEN = re.compile(rf"{NUMBER} ?(?:-|\.\.\.?|to|through|thru|bis|à|a|al|até|tot|do|до) ?{NUMBER}")
PAIR = re.compile(r"(\d{1,7})(?:, | or | & )(\d{1,7})")
AT_LEAST = re.compile(rf"{NUMBER} ?(?:\+|以上|이상|{OR} {MORE})|(?:>=|≥|at least) ?{NUMBER}")
AT_MOST = re.compile(rf"{NUMBER} ?(?:-|以下|이하|{OR} {LESS})|(?:<=|≤|up to|at most) ?{NUMBER}")
ABOVE = re.compile(rf"(?:>|over|above|more than) ?{NUMBER}")
BELOW = re.compile(rf"(?:<|under|below|less than) ?{NUMBER}")


def read_range(text: str) -> Range | None:
    """Returns the range that the text states, or None if it states none or one that runs backwards."""
    words = normalized(normalize("NFKC", text).translate(DASHES))
    found = _between(words) or _open_ended(words)
    if found is None or any(abs(end or 0) > MAX_SPREAD for end in found):
        return None
    return found


def write_range(low: int | None, high: int | None) -> str:
    if low is None:
        return "any" if high is None else f"{high} or less"
    if high is None:
        return f"{low}+"
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}-{high}"


def closed(ends: Range) -> ClosedRange:
    """Returns the range with each open end replaced by -`FAR` or `FAR`, for sorting and comparing."""
    low, high = ends
    return -FAR if low is None else low, FAR if high is None else high


def _between(words: str) -> Range | None:
    """Reads one total, or a range with two ends such as "3-4"."""
    if one := ONE.fullmatch(words):
        return _total(one[1]), _total(one[1])
    if pair := PAIR.fullmatch(words):
        return (int(pair[1]), int(pair[2])) if int(pair[2]) - int(pair[1]) == 1 else None
    # Two hyphens are a typed dash, unless the range is below zero.
    if not (ends := BETWEEN.fullmatch(words if words.startswith("-") else words.replace("--", "-"))):
        return None
    low, high = int(ends[1]), _total(ends[2])
    return (low, high) if low <= high else None


def _open_ended(words: str) -> Range | None:
    """Reads a range with an open end, such as "11+"."""
    if found := AT_LEAST.fullmatch(words):
        return _total(found[1] or found[2]), None
    if found := AT_MOST.fullmatch(words):
        return None, _total(found[1] or found[2])
    if found := ABOVE.fullmatch(words):
        return _total(found[1]) + 1, None
    if found := BELOW.fullmatch(words):
        return None, _total(found[1]) - 1
    return (None, None) if words == "any" else None


def _total(digits: str) -> int:
    """Reads one number of a range, where "00" is 100."""
    # Percentile dice show their highest total as all zeros.
    return {"00": 100, "000": 1000}.get(digits, int(digits))

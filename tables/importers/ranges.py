"""Reads ranges, including those that a spreadsheet has turned into dates, and the dice that roll them."""

import re
from collections.abc import Sequence
from datetime import date, timedelta
from functools import lru_cache

from rules.dice import formula
from rules.tables.ranges import Range, read_range
from rules.values import MAX_DICE
from tables.importers.limits import Unreadable, at_most

LONGEST = 40
MONTHS = (
    "jan|ene|gen|jän|sty feb|f[eé]v|lut mar|mär|mrz|mrt apr|avr|abr|kwi ma[yigj]|mei jun|juin|giu|cze "
    "jul|juil|lug|lip aug|ao[uû]|ago|sie sep|set|wrz o[ck]t|ott|out|paź nov|lis de[cz]|déc|dic|gru"
)
MONTH = re.compile("(?:" + "|".join(f"({names})" for names in MONTHS.split()) + r")[a-zé]{0,6}\.?", re.I)
DATE_START = re.compile(r"\d|\w{3,10}[-/., ]+\d")
MIDNIGHT = re.compile(r"[ T](?:0?0|12):00(?::00)?(?: AM)?$")
# A spreadsheet counts dates in days from here, and shows the count in a cell that has lost its format.
EPOCH, DATE_SERIAL = date(1899, 12, 30), re.compile(r"(?:4\d|5[0-4])\d{3}")

DIE_SIZES = (4, 6, 8, 10, 12, 20, 30, 100)
ADDS_WOUNDS = re.compile(
    r"(?:(?:\+|plus|add(?:ing)?) ?(?:1|one) ?(?:for (?:each|every)|per|/)|(?:\+|plus|add(?:ing)?)"
    r"(?: the)?(?: number of)?) ?(?:(?:open|existing|current|previous|prior|other) )?(?:wound|injur)\w*",
    re.I,
)
# Other ways to write dice, each with its replacement in a formula.
SPELLINGS = (
    (formula.FOREIGN_DIE.pattern, r"\1d"),
    (r"\bd00\b|percentile dice", "d100"),
    (r"\btwo d", "2d"),
    (r"\b(?:the )?(?:(l)ow|(h)igh)(?:er|est) (?:die )?of (\d+d\d+)s?", r"\3k\1\2"),
    (r"(?<=\d)s?,? \(?(?:and )?(?:(?:keep|tak|us)\w* (?:the )?)?(?:(l)ow|(h)igh)(?:er|est)\b", r"k\1\2"),
    (r"(?<=\dk[lh])(?!\d)", "1"),
)


def ranges_in(text: str) -> tuple[Range, ...]:
    """Returns the ranges that make up the whole text: usually one or none, but two for "4 and 8-10"."""
    return _read_ranges(text) if len(text) <= LONGEST and not DATE_SERIAL.fullmatch(text) else ()


@lru_cache(maxsize=4096)
def _read_ranges(text: str) -> tuple[Range, ...]:
    text = text.lstrip("([#=\"'").rstrip('.:)]"')
    # A ten-sided die shows 10 as 0, and a spreadsheet cuts 00 down to it.
    text = re.sub(r"^([1-9]\d?)[-–]0$", lambda found: f"{found[1]}-1{'0' * len(found[1])}", text)
    if whole := read_range(text):
        return (whole,)
    parts = [read_range(part) for part in re.split(r", | and | or | & ", text)]
    return tuple(filter(None, parts)) if all(parts) else ()


def date_as_range(text: str) -> Range | None:
    """Returns the range that a spreadsheet may have turned into this date: 3-5 for 5-Mar."""
    if len(text) > LONGEST or not DATE_START.match(text):
        return None
    text = str(EPOCH + timedelta(int(text))) if DATE_SERIAL.fullmatch(text) else text
    parts = list(map(_date_part, re.split(r"[-/., ]+", MIDNIGHT.sub("", text).rstrip("."))))
    if not all(parts) or not (len(parts) == 3 or (len(parts) == 2 and ("/" in text or MONTH.search(text)))):
        return None
    ends = parts[1:] if len(parts) == 3 and parts[0] > 31 else parts[:2]
    low, high = sorted(end % 100 for end in ends)
    return (low, high) if 1 <= low <= 12 else None


def is_range(text: str) -> bool:
    return bool(text and (ranges_in(text) or date_as_range(text)))


def _date_part(part: str) -> int:
    """Returns the number of a day, a month or a year, or 0 for other words."""
    if month := MONTH.fullmatch(part):
        return month.lastindex or 0
    return int(part) if re.fullmatch(r"\d{1,2}|(?:19|20)\d\d", part) else 0


def dice_in(text: str) -> list[str]:
    """Returns the first valid formulas in a text, written in full. They may be in words, as in "lower of 2d10"."""
    words = ADDS_WOUNDS.sub(" ", text).lower()
    for pattern, replacement in SPELLINGS:
        words = re.sub(pattern, replacement, words)
    return list(filter(None, map(in_full, formula.find_dice(words)[:20])))


def in_full(written: str) -> str | None:
    """Returns a formula written in full, as in 1d20 and 1d100, or None if it is invalid or has no dice."""
    try:
        parsed = formula.parse(written)
    except formula.BadFormula:
        return None
    return re.sub(r"(?<!\d)d(?!66)", "1d", parsed.text).replace("%", "100") if parsed.pools else None


def stated_dice(texts: Sequence[str], prose: str, ranges: Sequence[Range]) -> str | None:
    """Returns the dice of the first text that has any, or else the last dice in `prose` that fit the ranges."""
    low, high = _lowest_and_highest(ranges)
    for text in texts:
        at_most(MAX_DICE, sum(map(int, re.findall(r"(?i)(?<!\d)(\d{1,9})d\d", text))), "dice", "A formula")
        if dice := in_full(text) or next(iter(dice_in(text)), None):
            # Virtual tabletops give 1d66 to any table of 66 rows, and a d10 may count from 0.
            is_one_die = (dice, low) in (("d66", 1), ("1d66", 1)) or (dice, low) == (f"1d{high + 1}", 0)
            return one_die(low, 66 if low else high) if is_one_die else dice
    # Prose also has dice for damage, so those that follow "roll" come first, and need only fit loosely.
    rolled = map(formula.parse, dice_in("; ".join(re.findall(r"(?i)\broll\w* .{0,30}", prose)[-5:])))
    loose = [f.text for f in rolled if 2 * (min(high, f.highest) - max(low, f.lowest) + 1) >= high - low]
    fitting = [dice for dice in dice_in(prose[-2_000:]) + loose if _fits(dice, ranges)]
    return next(reversed(fitting or loose), None)


def guessed_dice(ranges: Sequence[Range]) -> str:
    """Returns the likeliest dice for a table with those ranges."""
    low, high = _lowest_and_highest(ranges)
    ends = {end for pair in ranges for end in pair if end is not None}
    if (low, high) == (11, 66) and all(1 <= end % 10 <= 6 for end in ends):
        return "d66"
    if 1 < low < 5 and high % low == 0 and high // low in DIE_SIZES[:6]:
        return f"{low}d{high // low}"
    low = min(low, 1) if any(start is None for start, _ in ranges) else low
    if low == 1 and any(end is None for _, end in ranges):
        high = next((size for size in DIE_SIZES if high - 1 <= size), high)
    return one_die(low, high)


def one_die(low: int, high: int) -> str:
    """Returns a formula of one die that runs from `low` to `high`."""
    sides = high - low + 1
    # Written plainly, a die of 66 sides would be read as tens and units.
    dice = f"1d{sides}{'*1' if sides == 66 else ''}{f'{low - 1:+}' if low != 1 else ''}"
    if not in_full(dice):
        raise Unreadable(f"The rows run from {low:,} to {high:,}, which is too far apart for any dice.")
    return dice


def _lowest_and_highest(ranges: Sequence[Range]) -> tuple[int, int]:
    """Returns the lowest and the highest number in the ranges."""
    ends = [end for pair in ranges for end in pair if end is not None] or [1]
    return min(ends), max(ends)


def _fits(dice: str, ranges: Sequence[Range]) -> bool:
    """Returns whether the dice run as far as the ranges do."""
    rolled, (low, high) = formula.parse(dice), _lowest_and_highest(ranges)
    open_low, open_high = (any(pair[side] is None for pair in ranges) for side in (0, 1))
    starts = rolled.lowest == low or (open_low and rolled.lowest < low)
    return starts and (rolled.highest == high or (open_high and rolled.highest >= high - 1))

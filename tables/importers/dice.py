"""Finds the dice that a table states, or guesses them from its ranges."""

import re
from collections.abc import Sequence

from rules.dice import formula
from rules.tables.ranges import Range
from rules.values import MAX_DICE
from tables.importers.grid import Grid
from tables.importers.headers import ColumnRole
from tables.importers.limits import Unreadable, at_most, quoted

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


def dice_in(text: str) -> list[str]:
    """Returns the dice formulas in a text, including those in words, such as "lower of 2d10"."""
    words = ADDS_WOUNDS.sub(" ", text).lower()
    for pattern, replacement in SPELLINGS:
        words = re.sub(pattern, replacement, words)
    return formula.find_dice(words)


def dice_for(grid: Grid, roles: Sequence[ColumnRole], ranges: Sequence[Range], warnings: list[str]) -> str:
    """Returns the dice that a grid states, or else a guess, for which it adds a warning."""
    headers = [grid.heading(n) for n, role in enumerate(roles) if role in ("range", "low", "high")]
    if not headers:
        return _one_die(1, ranges[-1][1] or 1)
    if grid.dice and not _in_full(grid.dice):
        warnings.append(f"The formula {quoted(grid.dice)} cannot be rolled as it is written. Check the dice.")
    for text in (grid.dice, *headers, grid.title):
        if dice := next(filter(None, map(_in_full, [text.lower(), *dice_in(text)[:3]])), None):
            # Virtual tabletops give 1d66 to any table of 66 rows.
            return _one_die(1, 66) if dice in ("d66", "1d66") and _span(ranges)[0] == 1 else dice
    if not (dice := _dice_in_prose(grid.about, ranges)):
        sides = chart_sides(roles, ranges)
        dice = f"2d{sides}kl1" if sides in DIE_SIZES and "until_treated" in roles else _guess_from(ranges)
        warnings.append(f"No dice are stated, so {dice} is a guess from the ranges.")
    return dice


def chart_sides(roles: Sequence[ColumnRole], ranges: Sequence[Range]) -> int | None:
    """Returns the size of die for a table shaped as a built-in chart, whose open top row is just past it."""
    low, high = ranges[-1]
    return (low or 0) - 1 if high is None and "dc" in roles and ranges[0][0] == 1 else None


def _in_full(written: str) -> str | None:
    """Returns a formula written in full, as in 1d20 and 1d100, or None if it is invalid or has no dice."""
    at_most(MAX_DICE, sum(int(n) for n in re.findall(r"(?<!\d)(\d{1,9})d", written)), "dice", "A formula")
    try:
        parsed = formula.parse(written)
    except formula.BadFormula:
        return None
    return re.sub(r"(?<!\d)d(?!66)", "1d", parsed.text).replace("%", "100") if parsed.pools else None


def _dice_in_prose(about: str, ranges: Sequence[Range]) -> str | None:
    """Returns the last dice in the prose that fit the ranges. Prose also has dice for damage."""
    phrases = re.findall(r"(?i)\broll\w* .{0,30}", about)[-5:]
    mentioned = _few_dice(dice_in(about)[-20:])
    rolled = _few_dice([dice for phrase in phrases for dice in dice_in(phrase)[:1]])
    fitting = [dice for dice in mentioned if _fits(dice, ranges)]
    likely = [dice for dice in rolled if _fits(dice, ranges, slack=True)]
    return next(reversed([dice for dice in fitting if dice in rolled] or fitting or likely), None)


def _guess_from(ranges: Sequence[Range]) -> str:
    """Returns the likeliest dice for a table with those ranges."""
    low, high = _span(ranges)
    ends = {end for pair in ranges for end in pair if end is not None}
    if (low, high) == (11, 66) and all(1 <= end % 10 <= 6 for end in ends):
        return "d66"
    if 1 < low < 5 and high % low == 0 and high // low in DIE_SIZES[:6]:
        return f"{low}d{high // low}"
    if any(start is None for start, _ in ranges):
        low = min(low, 1)
    if low == 1 and any(end is None for _, end in ranges):
        high = next((size for size in DIE_SIZES if high - 1 <= size), high)
    return _one_die(low, high)


def _one_die(low: int, high: int) -> str:
    """Returns a formula of one die that runs from `low` to `high`."""
    sides = high - low + 1
    # Written plainly, a die of 66 sides would be read as tens and units.
    dice = f"1d{sides}{'*1' if sides == 66 else ''}{f'{low - 1:+}' if low != 1 else ''}"
    if not _in_full(dice):
        raise Unreadable(f"The rows run from {low:,} to {high:,}, which is too far apart for any dice.")
    return dice


def _few_dice(found: list[str]) -> list[str]:
    """Returns the formulas written in full, without those that are invalid or may have too many dice."""
    return [
        dice for each in found if not re.search(r"\d{3}d|(?:\d\dd.*){2}", each) and (dice := _in_full(each))
    ]


def _span(ranges: Sequence[Range]) -> tuple[int, int]:
    """Returns the lowest and the highest number in the ranges."""
    ends = [end for pair in ranges for end in pair if end is not None] or [1]
    return min(ends), max(ends)


def _fits(dice: str, ranges: Sequence[Range], slack: bool = False) -> bool:
    """Returns whether the dice run as far as the ranges do, or with `slack` at least half as far."""
    rolled, (low, high) = formula.parse(dice), _span(ranges)
    if slack:
        return 2 * (min(high, rolled.highest) - max(low, rolled.lowest) + 1) >= high - low
    open_low, open_high = (any(pair[side] is None for pair in ranges) for side in (0, 1))
    starts = rolled.lowest == low or (open_low and rolled.lowest < low)
    return starts and (rolled.highest == high or (open_high and rolled.highest >= high - 1))

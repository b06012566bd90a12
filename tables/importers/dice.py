"""A table's dice: those that it states, or a guess from the span of its rows."""

import re
from collections.abc import Sequence

from rules.dice import formula
from rules.notation.phrases import FOREIGN_DIE
from rules.tables.ranges import Range
from rules.values import MAX_DICE
from tables.importers.limits import Unreadable, at_most

DIE_SIZES = (4, 6, 8, 10, 12, 20, 30, 100)
DIE = r"\d{0,7}d(?:\d{1,7}|%)(?:k[lh]?\d{0,2})?"
TERM = rf"(?:\d{{1,4}} ?[*x×] ?)?{DIE}(?: ?[*x×] ?\d{{1,4}}(?![\dd]))?"
FORMULA = re.compile(rf"(?<![\w*]){TERM}(?: ?[-+−] ?(?:{TERM}|\d{{1,7}}(?!\d))){{0,9}}(?=s?(?!\w))")
ADDS_WOUNDS = re.compile(
    r"(?:(?:\+|plus|add(?:ing)?) ?(?:1|one) ?(?:for (?:each|every)|per|/)|(?:\+|plus|add(?:ing)?)"
    r"(?: the)?(?: number of)?) ?(?:(?:open|existing|current|previous|prior|other) )?(?:wound|injur)\w*",
    re.I,
)
# Other ways to write dice, each with the way that formulas do.
SPELLINGS = (
    (FOREIGN_DIE.pattern, r"\1d"),
    (r"\bd00\b|percentile dice", "d100"),
    (r"\btwo d", "2d"),
    (r"\b(?:the )?(?:(l)ow|(h)igh)(?:er|est) (?:die )?of (\d+d\d+)s?", r"\3k\1\2"),
    (r"(?<=\d)s?,? \(?(?:and )?(?:(?:keep|tak|us)\w* (?:the )?)?(?:(l)ow|(h)igh)(?:er|est)\b", r"k\1\2"),
    (r"(?<=\dk[lh])(?!\d)", "1"),
)


def dice_in(text: str) -> list[str]:
    words = ADDS_WOUNDS.sub(" ", text).lower()
    for pattern, replacement in SPELLINGS:
        words = re.sub(pattern, replacement, words)
    return FORMULA.findall(words)


def tidied(written: str) -> str | None:
    """The formula in full, as in 1d20 and 1d100. None if it is no formula."""
    at_most(MAX_DICE, sum(int(n) for n in re.findall(r"(?<!\d)(\d{1,9})d", written)), "dice", "A formula")
    try:
        parsed = formula.parse(written)
    except formula.BadFormula:
        return None
    return re.sub(r"(?<!\d)d(?!66)", "1d", parsed.text).replace("%", "100") if parsed.pools else None


def stated(given: Sequence[str], about: str, ranges: Sequence[Range]) -> str | None:
    """Dice in a formula field, a header or a title are the table's. Prose also has dice for damage."""
    for text in given:
        if dice := next(filter(None, map(tidied, [text.lower(), *dice_in(text)[:3]])), None):
            return _true_d66(dice, ranges)
    mentioned = [dice for written in dice_in(about)[-20:] if _is_few(written) and (dice := tidied(written))]
    told_to_roll = [
        d for phrase in re.findall(r"(?i)\broll\w* .{0,30}", about)[-5:] for d in dice_in(phrase)[:1]
    ]
    rolled = [dice for written in told_to_roll if _is_few(written) and (dice := tidied(written))]
    fitting = [dice for dice in mentioned if _fits(dice, ranges)]
    likely = [dice for dice in rolled if _fits(dice, ranges, slack=True)]
    return next(reversed([dice for dice in fitting if dice in rolled] or fitting or likely), None)


def guessed(ranges: Sequence[Range]) -> str:
    low, high = _span(ranges)
    ends = {end for pair in ranges for end in pair if end is not None}
    if (low, high) == (11, 66) and all(1 <= end % 10 <= 6 for end in ends):
        return "d66"
    if 1 < low <= MAX_DICE and high % low == 0 and high // low in DIE_SIZES[:6] and low < 5:
        return f"{low}d{high // low}"
    if any(start is None for start, _ in ranges):
        low = min(low, 1)
    if low == 1 and any(end is None for _, end in ranges):
        high = next((size for size in DIE_SIZES if high - 1 <= size), high)
    return one_die(low, high)


def one_die(low: int, high: int) -> str:
    sides = high - low + 1
    # Written plainly, a die of 66 sides would be read as tens and units.
    dice = f"1d{sides}{'*1' if sides == 66 else ''}{f'{low - 1:+}' if low != 1 else ''}"
    if not tidied(dice):
        raise Unreadable(f"The rows run from {low:,} to {high:,}, which is too far apart for any dice.")
    return dice


def _is_few(written: str) -> bool:
    return not re.search(r"\d{3}d|(?:\d\dd.*){2}", written)


def _span(ranges: Sequence[Range]) -> tuple[int, int]:
    ends = [end for pair in ranges for end in pair if end is not None] or [1]
    return min(ends), max(ends)


def _fits(dice: str, ranges: Sequence[Range], slack: bool = False) -> bool:
    """Whether the dice run as far as the rows do, or with `slack` at least half as far."""
    rolled, (low, high) = formula.parse(dice), _span(ranges)
    if slack:
        return 2 * (min(high, rolled.highest) - max(low, rolled.lowest) + 1) >= high - low
    open_low, open_high = (any(pair[side] is None for pair in ranges) for side in (0, 1))
    starts = rolled.lowest == low or (open_low and rolled.lowest < low)
    return starts and (rolled.highest == high or (open_high and rolled.highest >= high - 1))


def _true_d66(dice: str, ranges: Sequence[Range]) -> str:
    """Virtual tabletops give 1d66 to any table of 66 rows."""
    return one_die(1, 66) if dice in ("d66", "1d66") and _span(ranges)[0] == 1 else dice

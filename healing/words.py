"""Chances and spans of time as people say them."""

from fractions import Fraction

from django.utils.safestring import SafeString

from calendars.dates import Dates
from rules.odds.healing_odds import Band
from rules.time import DAY, WEEK_DAYS, count_of, span_in_words

RESTS = {"none": "no rest", "sleep": "ordinary sleep", "full": "full days of rest"}
LONG_SPAN = 8 * WEEK_DAYS
ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")


def percent(chance: Fraction) -> str:
    """Never rounds a doubt into a certainty."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and rounded in (0, 100):
        return "over 99%" if rounded else "under 1%"
    return f"{rounded}%"


def ordinal(number: int) -> str:
    if number <= len(ORDINALS):
        return ORDINALS[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def days_in_words(days: int, days_per_month: int) -> str:
    """As the journal says a span, in its two largest units. A long one starts with its months."""
    months, rest = divmod(days, days_per_month)
    if months < 2 or days < LONG_SPAN:
        return span_in_words(days * DAY)
    more = span_in_words((rest - rest % WEEK_DAYS or rest) * DAY)
    return count_of(months, "month") + (f" and {more}" if rest else "")


def weeks_in_words(weeks: Fraction) -> str:
    """A mean, to the nearest half week while that still tells one plan from another."""
    whole, half = divmod(round(2 * weeks), 2) if weeks < 10 else (round(weeks), 0)
    return f"{'' if weeks == 1 else 'about '}{f'{whole}½ weeks' if half else count_of(whole, 'week')}"


def band_in_words(what: str, band: Band, dates: Dates) -> str:
    if band.median == band.nine_in_ten:
        return f"{what.capitalize()} by {dates.short(band.median)}, at least 9 times in 10"
    return f"Likely {what} by {dates.short(band.median)}; 9 times in 10 by {dates.short(band.nine_in_ten)}"


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def compact(markup: SafeString) -> SafeString:
    """Without a template's indents, which a phone would be sent on every change."""
    return SafeString(" ".join(markup.split()))

"""Chances, spans of time and dates in words, for the healing pages."""

from fractions import Fraction

from django.contrib.humanize.templatetags import humanize

from calendars.dates import Dates
from rules.odds.healing_odds import Band
from rules.time import DAY, WEEK_DAYS, span_in_words
from rules.words import count_of

RESTS = {"none": "no rest", "sleep": "ordinary sleep", "full": "full days of rest"}
LONG_SPAN = 8 * WEEK_DAYS
ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")


def percent(chance: Fraction) -> str:
    """Returns a chance as a whole percentage, never rounded to 0% or 100% unless it is exactly that."""
    rounded = int(chance * 100 + Fraction(1, 2))
    if 0 < chance < 1 and rounded in (0, 100):
        return "over 99%" if rounded else "under 1%"
    return f"{rounded}%"


def ordinal(number: int) -> str:
    return ORDINALS[number - 1] if number <= len(ORDINALS) else str(humanize.ordinal(number))


def days_in_words(days: int, days_per_month: int) -> str:
    """Returns a number of days in its two largest units, such as "2 months and 1 week"."""
    months, rest = divmod(days, days_per_month)
    if months < 2 or days < LONG_SPAN:
        return span_in_words(days * DAY)
    more = span_in_words((rest - rest % WEEK_DAYS or rest) * DAY)
    return count_of(months, "month") + (f" and {more}" if rest else "")


def weeks_in_words(weeks: Fraction) -> str:
    """Returns a mean number of weeks in words, to the nearest half week if it is under ten."""
    whole, half = divmod(round(2 * weeks), 2) if weeks < 10 else (round(weeks), 0)
    return f"{'' if weeks == 1 else 'about '}{f'{whole}½ weeks' if half else count_of(whole, 'week')}"


def band_in_words(what: str, band: Band, dates: Dates) -> str:
    """Returns a sentence with the median date of `what`, and the date by which it happens 9 times in 10."""
    if band.median == band.nine_in_ten:
        return f"{what.capitalize()} by {dates.short(band.median)}, at least 9 times in 10"
    return f"Likely {what} by {dates.short(band.median)}; 9 times in 10 by {dates.short(band.nine_in_ten)}"

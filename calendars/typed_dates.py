"""Turns a typed date into the one day that it names."""

import re

from calendars.calendar import Calendar, Date
from calendars.date_words import Guess, guesses_from_words, words_of
from calendars.errors import BadDate
from calendars.periods import Holiday, Period
from rules.values import MAX_NAME

# Room for a weekday, a month, a year's prefix and its suffix.
MAX_LENGTH = 5 * MAX_NAME
MAX_WORDS = 20
FIGURES = re.compile(r"(-?\d+) ?([-/.]) ?(\d+)(?: ?\2 ?(\d+))?\.?")


def read_date(text: str, calendar: Calendar, today: Date | None = None) -> Date:
    """A date with no year is the next such date from `today` on. With no `today`, the year is needed."""
    text = " ".join(text.split())
    if len(text) > MAX_LENGTH or len(words_of(text)) > MAX_WORDS:
        raise BadDate("That is too long to be a date.")
    figures = FIGURES.fullmatch(text)
    guesses = _guesses_from_figures(figures, calendar) if figures else guesses_from_words(text, calendar)
    if not guesses:
        example = calendar.short(today or calendar.new_year(1), with_year=True)
        raise BadDate(f"“{text}” is not a date in this calendar. Type one like “{example}”.")
    if not figures:
        _refuse_vague_name(text, guesses, calendar)
    return _only(text, _dates(guesses, calendar, today), calendar)


def _guesses_from_figures(figures: re.Match[str], calendar: Calendar) -> list[Guess]:
    months = [index for index, period in enumerate(calendar.periods) if not period.festival]
    first, second = int(figures[1]), int(figures[3])
    last = int(figures[4]) if figures[4] else None
    orders = [(last, second, first), (last, first, second)]
    if last is not None and len(figures[4]) < 4 and (figures[2] == "-" or len(figures[1]) > 2):
        orders = [(first, second, last)]
    return [Guess(months[month - 1], day, year) for year, month, day in orders if 1 <= month <= len(months)]


def _refuse_vague_name(text: str, guesses: list[Guess], calendar: Calendar) -> None:
    names = list(dict.fromkeys(_name(guess, calendar) for guess in guesses))
    if len(names) > 1:
        raise BadDate(f"“{text}” could mean {' or '.join(names[:5])}. Type more of the name.")


def _name(guess: Guess, calendar: Calendar) -> str:
    return guess.day.name if isinstance(guess.day, Holiday) else calendar.periods[guess.period].name


def _dates(guesses: list[Guess], calendar: Calendar, today: Date | None) -> list[Date]:
    dates, faults = set(), []
    for guess in guesses:
        try:
            dates.add(_date(guess, calendar, today))
        except BadDate as fault:
            faults.append(fault)
    if not dates:
        raise faults[0]
    return sorted(dates)


def _only(text: str, dates: list[Date], calendar: Calendar) -> Date:
    if len(dates) == 1:
        return dates[0]
    names = list(dict.fromkeys(calendar.short(date, with_year=True) for date in dates))
    if len(names) == 1:
        raise BadDate(f"More than one day is called {names[0]}. Type it as year-month-day, or a day near it.")
    raise BadDate(f"“{text}” could mean {' or '.join(names[:5])}. Type the one that you mean.")


def _date(guess: Guess, calendar: Calendar, today: Date | None) -> Date:
    period = calendar.periods[guess.period]
    if guess.day is None:
        raise BadDate(f"Say which day of {period.name}.")
    places = [_place(period, guess.day, leap) for leap in (False, True)]
    if not any(places[leap] for leap in set(calendar.leaps)):
        raise BadDate(f"{period.name} has no day {guess.day if isinstance(guess.day, int) else 'so named'}.")
    # Once year 1 is past, the 1 of "Midwinter 1" is its day.
    if guess.year == 1 and period.is_one_day() and today and today.year > 1:
        guess = guess._replace(year=None)
    date = (
        _next(guess, places, calendar, today)
        if guess.year is None
        else _in(guess.year, guess, places, calendar)
    )
    if guess.weekdays and (weekday := calendar.weekday(date)) not in guess.weekdays:
        actual = f"falls on {weekday}" if weekday else "is outside the week"
        raise BadDate(f"{calendar.short(date, with_year=True)} {actual}, not on {guess.weekdays[0]}.")
    return date


def _place(period: Period, day: int | Holiday, leap: bool) -> int | None:
    if isinstance(day, int):
        return period.place(day, leap)
    return next((place for place, holiday in period.holidays_in(leap).items() if holiday is day), None)


def _in(year: int, guess: Guess, places: list[int | None], calendar: Calendar) -> Date:
    calendar.check_year(year)
    leap = calendar.is_leap(year)
    if place := places[leap]:
        return Date(year, guess.period, place)
    words = calendar.periods[guess.period].words(places[not leap] or 1, not leap)
    raise BadDate(f"There is no {words} in {year}, which is {'a' if leap else 'not a'} leap year.")


def _next(guess: Guess, places: list[int | None], calendar: Calendar, today: Date | None) -> Date:
    if today is None:
        raise BadDate("Give the year as well.")
    year = today.year
    # This ends within one leap cycle, as the day is known to occur in some year.
    while not (place := places[calendar.is_leap(year)]) or (year, guess.period, place) < today:
        year += 2 if year == -1 and not calendar.year_zero else 1
    return Date(year, guess.period, place)

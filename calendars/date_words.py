"""Picks the month, day, year and weekday out of a typed date. Whether it exists is not asked here."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from calendars.calendar import Calendar
from calendars.periods import Holiday

Words = tuple[str, ...]
Same = Callable[[Words, Words], bool]

WORD = re.compile(r"((?<![\w-])-\d+|\d+)(?:(?:st|nd|rd|th)\b)?|([^\W\d_]+)")
APOSTROPHES = "'’‘`"


class Guess(NamedTuple):
    """One way to take a typed date. `day` is its number, a holiday's name, or missing."""

    period: int
    day: int | Holiday | None
    year: int | None
    weekdays: Words = ()


def words_of(text: str) -> Words:
    """Words and numbers, without the case, accents and small words that people type as they please."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("−", "-"))
    bare = "".join(char for char in letters if not unicodedata.combining(char) and char not in APOSTROPHES)
    words = (str(int(number)) if number else word for number, word in WORD.findall(bare))
    return tuple(word for word in words if word not in ("the", "of"))


def is_number(word: str) -> bool:
    return word.removeprefix("-").isdecimal()


def abbreviates(typed: Words, name: Words) -> bool:
    return len(typed) <= len(name) and all(
        whole == word if is_number(word) else whole.startswith(word)
        for word, whole in zip(typed, name, strict=False)
    )


def guesses_from_words(text: str, calendar: Calendar) -> list[Guess]:
    """A name typed in full wins over the longer names that it begins."""
    words = words_of(text)
    return list(_guesses(words, calendar, tuple.__eq__)) or list(_guesses(words, calendar, abbreviates))


def _guesses(words: Words, calendar: Calendar, same: Same) -> Iterator[Guess]:
    for period, holiday, name in _names(calendar):
        for before, after in _around(words, words_of(name), same):
            for mark in (calendar.year_suffix, calendar.year_prefix, "year"):
                after = _without(after, words_of(mark))
            split = _split_weekday(before, calendar)
            if split and all(map(is_number, after)):
                yield from _fit(calendar, Guess(period, holiday, None, split[0]), split[1], after)


def _without(words: Words, mark: Words) -> Words:
    for before, after in _around(words, mark, tuple.__eq__):
        return before + after
    return words


def _names(calendar: Calendar) -> Iterator[tuple[int, Holiday | None, str]]:
    for index, period in enumerate(calendar.periods):
        yield index, None, period.name
        yield from ((index, holiday, holiday.name) for holiday in period.holidays if holiday.name)


def _around(words: Words, name: Words, same: Same) -> Iterator[tuple[Words, Words]]:
    """What stands before and after each place where the name occurs."""
    for start in range(len(words)):
        for end in range(start + 1, min(start + len(name), len(words)) + 1):
            # A name may be cut short, but "Month" is no way to write "Month 3".
            if same(words[start:end], name) and not any(map(is_number, name[end - start :])):
                yield words[:start], words[end:]


def _split_weekday(before: Words, calendar: Calendar) -> tuple[Words, Words] | None:
    """Before a month's name may come a weekday, and then the day's number."""
    for cut in (len(before) - 1, len(before)) if before and is_number(before[-1]) else (len(before),):
        if cut == 0:
            return (), before
        if named := tuple(name for name in calendar.weekdays if abbreviates(before[:cut], words_of(name))):
            return named, before[cut:]
    return None


def _fit(calendar: Calendar, guess: Guess, before: Words, after: Words) -> Iterator[Guess]:
    """Shares out the numbers on either side of a name between the day and the year."""
    period = calendar.periods[guess.period]
    numbers = [*map(int, before + after)]
    if guess.day is None and period.is_one_day() and not before and len(after) < 2:
        guess = guess._replace(day=period.first_number)
    elif guess.day is None and numbers:
        guess = guess._replace(day=numbers.pop(0))
    elif before:
        return
    if len(numbers) < 2:
        yield guess._replace(year=numbers[0] if numbers else None)

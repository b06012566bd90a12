"""Reads one month, from a typed line or from a row of a table: its name, its length and its holidays."""

import re
from typing import NamedTuple, Self

from calendars.errors import BadCalendar
from calendars.periods import MAX_HOLIDAYS, Holiday, Period
from characters.delimited import first_rows, guess_separator

PUNCTUATION = ' \t:,;|=.()[]"-–—'
GAP = rf"[{re.escape(PUNCTUATION)}]"
DAYS = r"(?: ?(?:days?|d)\b)?"
LEAP = rf"{DAYS} (?:in|on|during) (?:a )?leap years?"


def pattern(source: str) -> re.Pattern[str]:
    """Compiles a regular expression that ignores case."""
    return re.compile(source, re.IGNORECASE)


LISTED = pattern(rf"(?:month )?\d+{GAP}+(?!days?\b)(?=[^\W\d].*\d)")
NUMBERED_NAME = pattern(rf"(\D+ (\d+)){GAP}+(\d+(?!\d|{LEAP}).*)")
NAME_FIRST = pattern(r"((?:\d+(?:st|nd|rd|th)\b)?\D+)(\d.*)")
LENGTH = pattern(
    rf"(?P<days>\d+)(?:\.0+)?(?!\.\d|,\d\b){DAYS}\b"
    rf"(?: ?(?:/ ?|\(|or )(?P<leap_days>\d+)(?:\.0+)?(?:{LEAP}|{DAYS})\b\)?)?"
    rf"(?: ?\+ ?(?:(?P<count>\d+){DAYS}\b|(?P<names>\D+$)))?"
    r"(?P<rest>.*)"
)
FESTIVAL = pattern(r"\b(?:festival|intercalary|holiday)\b")
# Leftover words of these kinds would change the month, so they cannot just be ignored.
UNCLEAR = pattern(r"[\d+]|\b(?:leap|week|weekdays?)\b")

NAME_TITLE = pattern(r"(month )?names?|months?|periods?")
DAYS_TITLE = pattern(r"((number|no\.?|#) of )?days?( in month)?|length( \(?(in )?days\)?)?")
LEAP_TITLE = pattern(r"(days in )?(a )?leap( years?)?( days| length)?")


class Columns(NamedTuple):
    """A table's header, with the index of each column that is read."""

    separator: str
    name: int
    days: int
    leap: int | None
    unread: list[str]

    @classmethod
    def from_header(cls, line: str) -> Self | None:
        """Reads a line as a table's header. Returns None unless it has a title for names and one for days."""
        separator = guess_separator(line, DAYS_TITLE.fullmatch).separator
        titles = _split_cells(line, separator)
        names, days, leaps = (
            [index for index, title in titles.items() if kind.fullmatch(title)]
            for kind in (NAME_TITLE, DAYS_TITLE, LEAP_TITLE)
        )
        if not (names and days):
            return None
        # Beside "Name", a column called "Month" holds the month's number.
        read = (
            max(names, key=lambda index: "name" in titles[index].lower()),
            days[0],
            min(leaps, default=None),
        )
        return cls(
            separator, *read, [title for index, title in titles.items() if title and index not in read]
        )

    def split(self, line: str) -> tuple[str, str]:
        """Returns a row's month name, and its length as it would be typed."""
        cells = _split_cells(line, self.separator)
        name, length = cells.pop(self.name, ""), cells.pop(self.days, "")
        if not (name and length):
            raise BadCalendar("A month needs a name and a length.")
        if self.leap is not None and (leap := cells.pop(self.leap, "").strip("-–—")):
            length += f" ({leap} in leap years)"
        return name, length + " festival" * any(map(FESTIVAL.fullmatch, cells.values()))


def _split_cells(line: str, separator: str) -> dict[int, str]:
    return dict(enumerate(next(iter(first_rows(line, separator)), [])))


def split_line(line: str, number: int) -> tuple[str, str] | None:
    """Splits the line of the `number`th month into its name and the rest, or returns None if it is no month."""
    if (found := NUMBERED_NAME.fullmatch(line)) and int(found[2]) == number:
        return found[1], found[3]
    if listed := LISTED.match(line):
        line = line[listed.end() :]
    if (found := NAME_FIRST.fullmatch(line)) and (name := found[1].rstrip(PUNCTUATION)):
        # A minus sign would otherwise pass for a dash.
        sign = "-" if re.search(r"\s-$", found[1]) else ""
        return name.strip('"') + ")" * (name.count("(") > name.count(")")), sign + found[2]
    return None


def read_period(name: str, text: str) -> tuple[Period, list[str]]:
    """Returns a month or a festival, and any warnings about it."""
    found = LENGTH.fullmatch(text)
    if found is None:
        raise BadCalendar(f"The length of {name} must be a whole number of days, not “{text}”.")
    rest, festival = FESTIVAL.subn("", found["rest"], count=1)
    if UNCLEAR.search(rest):
        raise BadCalendar(
            f"“{text}” is unclear as the length of {name}. "
            "Write 30, or 28/29 with a leap day, or 28+2 if the last two days have no weekday."
        )
    days, leap_days = int(found["days"]), int(found["leap_days"] or found["days"])
    if not (last := max(days, leap_days)):
        raise BadCalendar(f"{name} has too few days.")
    if (count := int(found["count"] or 0)) > MAX_HOLIDAYS:
        raise BadCalendar(f"At most {MAX_HOLIDAYS} days of a month can be outside the week.")
    holidays = names_in(found["names"] or "") or [""] * count
    period = Period(
        name=" ".join(name.split()),
        days=days,
        leap_days=leap_days,
        holidays=tuple(Holiday(name=holiday, after=last, leap_only=not days) for holiday in holidays),
        festival=bool(festival),
        in_week=not festival,
    )
    warnings = [f"“{unread}” is not used."] if (unread := rest.strip(PUNCTUATION)) else []
    if leap_days < days:
        warnings.append(
            f"{name} is shorter in a leap year. If it should be longer, give its whole length then."
        )
    return period, warnings


def names_in(text: str) -> list[str]:
    """Splits a list of names at its commas, slashes and other separators."""
    return [name for part in re.split(r"[,;|\t/+]| and ", text) if (name := part.strip(PUNCTUATION))]

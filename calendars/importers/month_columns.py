"""Reads months that are pasted as a table with a header."""

from dataclasses import dataclass
from typing import Self

from calendars.errors import BadCalendar
from calendars.importers.month_lines import FESTIVAL, pattern
from characters.delimited import first_rows, guess_separator

NAME = pattern(r"(month )?names?|months?|periods?")
DAYS = pattern(r"((number|no\.?|#) of )?days?( in month)?|length( \(?(in )?days\)?)?")
LEAP = pattern(r"(days in )?(a )?leap( years?)?( days| length)?")


def _cells(line: str, separator: str) -> list[str]:
    return next(iter(first_rows(line, separator)), [])


@dataclass(frozen=True)
class Columns:
    """A table's header, with the index of each column that is read."""

    separator: str
    titles: list[str]
    name: int
    days: int
    leap: int | None

    @classmethod
    def from_header(cls, line: str) -> Self | None:
        """Returns None unless the line has a title for names and one for days."""
        separator = guess_separator(line, DAYS.fullmatch).separator
        titles = _cells(line, separator)
        names, days, leaps = (
            [index for index, title in enumerate(titles) if kind.fullmatch(title)]
            for kind in (NAME, DAYS, LEAP)
        )
        if not (names and days):
            return None
        # Beside "Name", a column called "Month" holds the month's number.
        name = max(names, key=lambda index: "name" in titles[index].lower())
        return cls(separator, titles, name, days[0], leaps[0] if leaps else None)

    def unread(self) -> list[str]:
        """Returns the titles of the columns that are not used."""
        read = (self.name, self.days, self.leap)
        return [title for index, title in enumerate(self.titles) if title and index not in read]

    def split(self, line: str) -> tuple[str, str]:
        """Returns a row's month name, and its length as it would be typed."""
        cells = dict(enumerate(_cells(line, self.separator)))
        name, length = cells.pop(self.name, ""), cells.pop(self.days, "")
        if not (name and length):
            raise BadCalendar("A month needs a name and a length.")
        if self.leap is not None and (leap := cells.pop(self.leap, "").strip("-–—")):
            length += f" ({leap} in leap years)"
        return name, length + " festival" * any(map(FESTIVAL.fullmatch, cells.values()))

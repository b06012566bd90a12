"""Months pasted from a table that has a header."""

import csv
from dataclasses import dataclass
from typing import Self

from calendars.errors import Unreadable
from calendars.importers.month_lines import FESTIVAL, pattern

NAME = pattern(r"(month )?names?|months?|periods?")
DAYS = pattern(r"((number|no\.?|#) of )?days?( in month)?|length( \(?(in )?days\)?)?")
LEAP = pattern(r"(days in )?(a )?leap( years?)?( days| length)?")


def _cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]


@dataclass(frozen=True)
class Columns:
    separator: str
    titles: list[str]
    name: int
    days: int
    leap: int | None

    @classmethod
    def from_header(cls, line: str) -> Self | None:
        for separator in "\t|;,":
            titles = _cells(line, separator)
            names, days, leaps = (
                [index for index, title in enumerate(titles) if kind.fullmatch(title)]
                for kind in (NAME, DAYS, LEAP)
            )
            if names and days:
                # Beside "Name", a column called "Month" holds the month's number.
                name = max(names, key=lambda index: "name" in titles[index].lower())
                return cls(separator, titles, name, days[0], leaps[0] if leaps else None)
        return None

    def unread(self) -> list[str]:
        read = (self.name, self.days, self.leap)
        return [title for index, title in enumerate(self.titles) if title and index not in read]

    def split(self, line: str) -> tuple[str, str]:
        """A row's name, and its length as it would be typed."""
        cells = dict(enumerate(_cells(line, self.separator)))
        name, length = cells.pop(self.name, ""), cells.pop(self.days, "")
        if not (name and length):
            raise Unreadable("A month needs a name and a length.")
        if self.leap is not None and (leap := cells.pop(self.leap, "").strip("-–—")):
            length += f" ({leap} in leap years)"
        return name, length + " festival" * any(map(FESTIVAL.fullmatch, cells.values()))

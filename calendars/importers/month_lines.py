"""Reads the typed line of one month: its name, its length, its leap days and its holidays."""

import re

from calendars.errors import BadCalendar
from calendars.periods import MAX_HOLIDAYS, Holiday, Period

PUNCTUATION = ' \t:,;|=.()[]"-–—'
GAP = rf"[{re.escape(PUNCTUATION)}]"
DAYS = r"(?: ?(?:days?|d)\b)?"
LEAP = rf"{DAYS} (?:(?:in|on|during) )?(?:a )?leap(?: years?)?"
NO_WEEKDAY = r"(?:(?:with )?no|without(?: a)?) weekdays?|outside (?:of )?the week"


def pattern(source: str) -> re.Pattern[str]:
    """Compiles a regular expression that ignores case."""
    return re.compile(source, re.IGNORECASE)


LISTED = pattern(rf"(?:month )?\d+{GAP}+(?!days?\b)(?=[^\W\d].*\d)")
NUMBERED_NAME = pattern(rf"(\D+ (\d+)){GAP}+(\d+(?!\d|{LEAP}).*)")
NAME_FIRST = pattern(r"((?:\d+(?:st|nd|rd|th)\b)?\D+)(\d.*)")
LENGTH_FIRST = pattern(rf"(\d+)({DAYS})(?![.)]){GAP}+(\D+)")
LENGTH = pattern(rf"(\d+)(?!\.\d|,\d\b){DAYS}\b")
POINT_NOUGHT = pattern(r"(?<=\d)\.0+\b")
LEAP_EXTRA = pattern(rf"\+ ?(\d+){LEAP}")
LEAP_LENGTH = pattern(
    rf"(?:or )?(\d+){LEAP}|\bleap(?: years?)?{GAP}+(\d+){DAYS}|^ ?(?:/ ?|\(|or )(\d+)\b(?!{LEAP}){DAYS}"
)
LAST_DAYS = pattern(rf"(?:(?:the )?last )?(\d+){DAYS} (?:(?:has|have|is|are) )?(?:{NO_WEEKDAY})")
MORE_DAYS = pattern(rf"\+ ?(?:(\d+){DAYS}(?: (?:{NO_WEEKDAY}|wysendays?))?|(\D+$))")
FESTIVAL = pattern(rf"\b(?:festival|intercalary|holiday|{NO_WEEKDAY})\b")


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
    # "3 Ches" as the third line is a numbered list that lacks its lengths.
    if (found := LENGTH_FIRST.fullmatch(line)) and (found[2] or int(found[1]) != number):
        return found[3].strip(PUNCTUATION), found[1]
    return None


class Remarks:
    """The text after a month's length that has not been understood yet."""

    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, phrase: re.Pattern[str]) -> str | None:
        """Removes the phrase from the text, and returns its last group if it was there."""
        found = phrase.search(self.text)
        if found is None:
            return None
        self.text = f"{self.text[: found.start()]} {self.text[found.end() :]}"
        return found[found.lastindex or 0]


def read_period(name: str, text: str) -> tuple[Period, str]:
    """Returns a month or a festival, and a warning about any words that were not used, or ""."""
    text = POINT_NOUGHT.sub("", text)
    length = LENGTH.match(text)
    if length is None:
        raise BadCalendar(f"The length of {name} must be a whole number of days, not “{text}”.")
    days, remarks = int(length[1]), Remarks(text[length.end() :])
    within = int(remarks.take(LAST_DAYS) or 0)
    leap_days = (
        days + int(extra) if (extra := remarks.take(LEAP_EXTRA)) else int(remarks.take(LEAP_LENGTH) or days)
    )
    holidays = _holiday_names(str(within) if within else remarks.take(MORE_DAYS))
    festival = remarks.take(FESTIVAL) is not None
    if re.search(r"\d|\bleap\b|weekday", remarks.text, re.IGNORECASE):
        raise BadCalendar(
            f"“{text}” is unclear as the length of {name}. "
            "Write 30, or 28/29 with a leap day, or 28+2 if the last two days have no weekday."
        )
    if not max(days, leap_days) or within > min(days, leap_days):
        raise BadCalendar(f"{name} has too few days.")
    last = max(days, leap_days) - within
    period = Period(
        name=" ".join(name.split()),
        days=days - within,
        leap_days=leap_days - within,
        holidays=tuple(Holiday(name=holiday, after=last, leap_only=not days) for holiday in holidays),
        festival=festival,
        in_week=not festival,
    )
    unread = remarks.text.strip(PUNCTUATION)
    return period, unread and f"“{unread}” is not used."


def _holiday_names(text: str | None) -> list[str]:
    """Returns the names in a list of holidays, or that many empty names for a number."""
    if text is None:
        return []
    if not text.isdecimal():
        return names_in(text)
    if int(text) > MAX_HOLIDAYS:
        raise BadCalendar(f"At most {MAX_HOLIDAYS} days of a month can be outside the week.")
    return [""] * int(text)


def names_in(text: str) -> list[str]:
    """Splits a list of names at its commas, slashes and other separators."""
    return [name for part in re.split(r"[,;|\t/+]| and ", text) if (name := part.strip(PUNCTUATION))]

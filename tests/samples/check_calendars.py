"""Checks the calendar readers against real files: python tests/samples/check_calendars.py FOLDER

The folder holds `calendars/` and an `expected.json` that describes each file and gives dates from other
programs' own tests. The files belong to those programs, so they are not kept here.
"""

import json
import sys
from functools import cache
from pathlib import Path

from calendars.calendar import Date
from calendars.errors import BadCalendar, BadDate
from calendars.importers.files import read_file

YEARS = range(1, 2401)
LEAP_RULES = {
    "none": lambda year: False,
    "year % 4 == 0": lambda year: year % 4 == 0,
    "gregorian": lambda year: year % 4 == 0 and (year % 100 != 0 or year % 400 == 0),
}


@cache
def read(path):
    return read_file(path.read_bytes(), path.name)[0]


def spelled(calendar, date):
    return date and [date.year, calendar.periods[date.period].name, date.day]


def leap_rule(calendar):
    for name, rule in LEAP_RULES.items():
        if all(calendar.is_leap(year) == rule(year) for year in YEARS):
            return name
    return "another rule"


def describe(reading):
    calendar, periods = reading.calendar, reading.calendar.periods
    return {
        "months": sum(not period.festival for period in periods),
        "intercalary_periods": sum(period.festival for period in periods),
        "days_common_year": calendar.year_length(leap=False),
        "days_leap_year": calendar.year_length(leap=True) if any(calendar.leaps) else None,
        "weekdays": len(calendar.weekdays),
        "leap_rule": leap_rule(calendar),
        "leap_day_in": [period.name for period in periods if period.length(True) != period.length(False)],
        "first_period": periods[0].name,
        "last_period": periods[-1].name,
        "week_restarts_each_month": calendar.week_restarts,
        "current_date": spelled(calendar, reading.today),
        "warnings": list(reading.warnings),
    }


def work_out(calendar, op, date=None, days=None, year=None):
    if date:
        date = Date(date[0], [period.name for period in calendar.periods].index(date[1]), date[2])
    match op:
        case "weekday":
            return calendar.weekday(date)
        case "add_days":
            return spelled(calendar, calendar.date_of(calendar.day_count(date) + days))
        case "is_leap_year":
            return calendar.is_leap(year)
        case "days_from_year_1_before":
            return calendar.day_count(calendar.new_year(year))
        case "leap_days_from_year_1_before":
            return calendar.day_count(calendar.new_year(year)) - (year - 1) * calendar.year_length(leap=False)
    return f"no check for {op}"


def checks(folder):
    """Each check as a label, the expected value, and a function that gives the actual one."""
    expected = json.loads((folder / "expected.json").read_text(encoding="utf-8"))
    for name, facts in expected["calendars"].items():
        path = folder / "calendars" / name
        for fact, value in ({"warnings": []} | facts).items():
            if fact != "note":
                yield f"{name}: {fact}", value, lambda path=path, fact=fact: describe(read(path))[fact]
    for case in expected["dates"]:
        path, op, given = folder / "calendars" / case["calendar"], case["op"], case["input"]
        yield (
            f"{path.name}: {op} {given}",
            case["expected"],
            lambda path=path, op=op, given=given: work_out(read(path).calendar, op, **given),
        )


def main(folder):
    passed = failed = 0
    for label, expected, compute in checks(folder):
        try:
            actual = compute()
        except (BadDate, BadCalendar, OSError) as error:
            actual = error
        if actual == expected:
            passed += 1
        else:
            failed += 1
            print(f"{label}: expected {expected!r}, got {actual!r}")
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)

"""The calendar of our own world, carried back before 1582 as `datetime` carries it."""

from functools import cache

from calendars.calendar import Calendar
from calendars.leap import LeapRule
from calendars.periods import Period

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = {
    "January": 31,
    "February": 28,
    "March": 31,
    "April": 30,
    "May": 31,
    "June": 30,
    "July": 31,
    "August": 31,
    "September": 30,
    "October": 31,
    "November": 30,
    "December": 31,
}


@cache
def gregorian() -> Calendar:
    periods = tuple(
        Period(name=name, days=days, leap_days=days + (name == "February")) for name, days in MONTHS.items()
    )
    return Calendar(periods=periods, leap_rule=LeapRule.gregorian(), year_zero=False, weekdays=WEEKDAYS)

"""Calendars give names to campaign days. Nothing here knows of Django, and no rule depends on a date."""

from healing.calendars.calendar import Calendar, Date
from healing.calendars.errors import BadDate, Unreadable
from healing.calendars.files import read_file
from healing.calendars.gregorian import gregorian
from healing.calendars.reading import Reading
from healing.calendars.reckoning import Reckoning
from healing.calendars.typed_dates import read_date
from healing.calendars.typed_months import read_months

__all__ = [
    "BadDate",
    "Calendar",
    "Date",
    "Reading",
    "Reckoning",
    "Unreadable",
    "gregorian",
    "read_date",
    "read_file",
    "read_months",
]

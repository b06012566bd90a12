"""The errors of dates and calendars. Their messages are written for the GM."""


class BadDate(ValueError):
    """A date does not exist, or could be more than one day."""


class BadCalendar(Exception):
    """A file or a list of months cannot be read as a calendar."""

"""What can be wrong with a date or a calendar. Each message is written for the GM."""


class BadDate(ValueError):
    """A date does not exist, or could be more than one day."""


class Unreadable(Exception):
    """A file, or a list of months, gives no calendar that can be trusted."""

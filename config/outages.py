"""Telling failures of the database or the disk from faults in the code, and describing them."""

import errno
import sqlite3

from django import db
from django.conf import settings

# By exact class: the other kinds of database error, such as a broken constraint, are the code's fault.
DATABASE_ERRORS = {
    getattr(driver, name)
    for driver in (db, sqlite3)
    for name in ("DatabaseError", "InterfaceError", "InternalError", "OperationalError")
}
DISK_ERRNOS = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO}


def is_outage(error: BaseException | None) -> bool:
    return type(error) in DATABASE_ERRORS or (isinstance(error, OSError) and error.errno in DISK_ERRNOS)


def cause_of(error: BaseException) -> str:
    """Returns the first line of an error's message, with no full stop."""
    said = error.strerror if isinstance(error, OSError) else str(error)
    return (said or type(error).__name__).partition("\n")[0].rstrip(".")


def advice_for(error: BaseException) -> str:
    """Returns what a command prints about an outage: its cause, and what to do."""
    if isinstance(error, OSError):
        return f"Cannot write to the disk: {cause_of(error)}."
    if db.connection.vendor == "postgresql":
        return f"Cannot use Postgres: {cause_of(error)}. Check that it is running, and that DATABASE_URL is right."
    advice = (
        "Move it away, and give “woundbook restore” the newest file in the “copies” folder beside it."
        if type(error).__name__ == "DatabaseError"
        else "Check that its disk has room, and that its folder can be written to."
    )
    return f"Cannot use the database {settings.DATABASES['default']['NAME']}: {cause_of(error)}. {advice}"

"""Failures of the database or the disk, as against faults in the code."""

import errno
import sqlite3

from django import db
from django.conf import settings

# By exact class: the other kinds of database error, such as a broken constraint, are the code's fault.
OF_THE_DATABASE = {
    getattr(driver, name)
    for driver in (db, sqlite3)
    for name in ("DatabaseError", "InterfaceError", "InternalError", "OperationalError")
}
OF_THE_DISK = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS, errno.EIO}


def is_outage(error: BaseException | None) -> bool:
    return type(error) in OF_THE_DATABASE or (isinstance(error, OSError) and error.errno in OF_THE_DISK)


def cause_of(error: BaseException) -> str:
    said = error.strerror if isinstance(error, OSError) else str(error)
    return (said or type(error).__name__).partition("\n")[0].rstrip(".")


def outage_in_words(error: BaseException) -> str:
    """For whoever runs the command."""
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

"""Filling tables from a backup's records."""

from collections.abc import Iterator, Mapping
from itertools import islice

from django.core.management.color import no_style
from django.db import DataError, IntegrityError, ProgrammingError, connection, transaction
from django.db.models import Model

from config.outages import cause_of
from server import locks
from server.backups.records import CUT_SHORT, DAMAGED, Record, UnusableBackup, columns_of, quoted


def load(models: Mapping[str, type[Model]], records: Iterator[Record]) -> None:
    """Fills every table from the records after the header, all or nothing."""
    waiting = dict(models)
    try:
        with transaction.atomic():
            for heading in records:
                _fill(waiting.pop(heading["table"]), heading, records)
            if waiting:
                raise UnusableBackup(CUT_SHORT)
            connection.check_constraints()
    except (DataError, IntegrityError, ProgrammingError) as error:
        raise UnusableBackup(f"has a row that does not fit ({cause_of(error)})") from None
    except (KeyError, TypeError, ValueError, OverflowError):
        raise UnusableBackup(DAMAGED) from None
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _fill(model: type[Model], heading: Record, records: Iterator[Record]) -> None:
    """Replaces one table's rows with the records that follow its heading."""
    table, columns = quoted(model._meta.db_table), columns_of(model)
    if heading["columns"] != columns:
        raise UnusableBackup(f"has other columns in {table} than its release had")
    into, rows = f"{table} ({', '.join(map(quoted, columns))})", islice(records, heading["rows"])
    with connection.cursor() as cursor, connection.wrap_database_errors:
        # A migration may have put rows here, which the backup has too.
        cursor.execute(f"DELETE FROM {table}")
        filled = _insert(into, len(columns), rows) if locks.is_sqlite() else _copy(into, rows)
    if filled != heading["rows"]:
        raise UnusableBackup(CUT_SHORT)


def _insert(into: str, width: int, rows: Iterator[Record]) -> int:
    """Inserts rows into SQLite, and returns how many."""
    # Straight to SQLite, because Django's `executemany` keeps every row in memory.
    statement = f"INSERT INTO {into} VALUES ({', '.join('?' * width)})"
    return int(connection.connection.executemany(statement, rows).rowcount)


def _copy(into: str, rows: Iterator[Record]) -> int:
    """Loads rows into Postgres with COPY, and returns how many."""
    with connection.cursor() as cursor:
        with cursor.copy(f"COPY {into} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
        return int(cursor.rowcount)

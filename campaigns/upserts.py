"""Inserting or updating many rows quickly, for writes that hold the lock.

`bulk_create` and `bulk_update` do the same, but spend about ten times as long in Python on each row.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from django.db import connection, models
from pydantic_core import to_json

# With the widest table, this stays under the 32,766 values that SQLite takes in one statement.
ROWS_AT_ONCE = 500


def encoded(model: type[models.Model], row: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the row with the values of its JSON columns as text, which can be done before taking the lock."""
    columns = _json_columns(model)
    return {
        name: to_json(value).decode() if name in columns and value is not None else value
        for name, value in row.items()
    }


@cache
def _json_columns(model: type[models.Model]) -> set[str]:
    return {field.attname for field in model._meta.concrete_fields if isinstance(field, models.JSONField)}


def upsert(model: type[models.Model], rows: Sequence[Mapping[str, Any]], owner: str) -> dict[str, int]:
    """Writes `encoded` rows that are unique by their `owner` column and `key`, and returns each key's row id.

    All rows have the same columns. A new row takes the model's default for any other, and an old one keeps it.
    """
    if not rows:
        return {}
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    defaults = {field.attname: field.get_default() for field in fields if field.attname not in rows[0]}
    defaults, names = encoded(model, defaults), [field.attname for field in fields]
    insert, one_row, or_update = _upsert_sql(model, tuple(rows[0]), owner)
    ids: dict[str, int] = {}
    with connection.cursor() as cursor:
        for start in range(0, len(rows), ROWS_AT_ONCE):
            some = [defaults | dict(row) for row in rows[start : start + ROWS_AT_ONCE]]
            values = [row[name] for row in some for name in names]
            cursor.execute(f"{insert} VALUES {', '.join([one_row] * len(some))} {or_update}", values)
            ids.update(cursor.fetchall())
    return ids


@cache
def _upsert_sql(model: type[models.Model], given: tuple[str, ...], owner: str) -> tuple[str, str, str]:
    """Returns an upsert's SQL in three pieces: the INSERT clause, one row's placeholders, and ON CONFLICT."""
    columns = [f'"{field.attname}"' for field in model._meta.concrete_fields if not field.primary_key]
    updates = ", ".join(f'"{name}" = excluded."{name}"' for name in given if name not in (owner, "key"))
    return (
        f'INSERT INTO "{model._meta.db_table}" ({", ".join(columns)})',
        f"({', '.join(['%s'] * len(columns))})",
        f'ON CONFLICT ("{owner}", "key") DO UPDATE SET {updates} RETURNING "key", "id"',
    )


def update_columns(model: type[models.Model], rows: Sequence[Mapping[str, Any]], owner: str) -> None:
    """Sets the columns that each `encoded` row has, in the stored row with the same `owner` column and `key`."""
    by_columns = defaultdict(list)
    for row in rows:
        by_columns[tuple(row)].append(row)
    for columns, alike in by_columns.items():
        update, one_row, where = _update_sql(model, columns, owner)
        for start in range(0, len(alike), ROWS_AT_ONCE):
            some = alike[start : start + ROWS_AT_ONCE]
            with connection.cursor() as cursor:
                sql = f"{update} FROM (VALUES {', '.join([one_row] * len(some))}) AS given {where}"
                cursor.execute(sql, [value for row in some for value in row.values()])


def _update_sql(model: type[models.Model], columns: tuple[str, ...], owner: str) -> tuple[str, str, str]:
    """Returns an update's SQL in three pieces: the UPDATE clause, one row's placeholders, and WHERE."""
    fields: list[Any] = [model._meta.get_field(name) for name in columns]
    # Both databases call the columns of VALUES column1, column2 and so on.
    equals = {name: f'"{name}" = given.column{number}' for number, name in enumerate(columns, 1)}
    where = f"WHERE {equals.pop(owner)} AND {equals.pop('key')}"
    return (
        f'UPDATE "{model._meta.db_table}" SET {", ".join(equals.values())}',
        f"({', '.join(f'CAST(%s AS {field.cast_db_type(connection)})' for field in fields)})",
        where,
    )

"""Inserting or updating many rows quickly, for writes that hold the lock.

`bulk_create(update_conflicts=True)` does the same, but spends about ten times as long in Python on each row.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import connection, models
from pydantic_core import to_json

# With the widest table, this stays under the 32,766 values that SQLite takes in one statement.
ROWS_AT_ONCE = 500


def upsert(model: type[models.Model], rows: Sequence[Mapping[str, Any]], owner: str) -> dict[str, int]:
    """Writes rows that are unique by their `owner` column and `key`, and returns each key's row id.

    All rows have the same columns. A new row takes the model's default for any other, and an old one keeps it.
    """
    if not rows:
        return {}
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    defaults = {field.attname: field.get_default() for field in fields if field.attname not in rows[0]}
    kinds = [(field.attname, isinstance(field, models.JSONField)) for field in fields]
    quote = connection.ops.quote_name
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(quote(name) for name, _ in kinds)})"
    one_row = f"({', '.join(['%s'] * len(kinds))})"
    updates = ", ".join(
        f"{quote(name)} = excluded.{quote(name)}" for name in rows[0] if name not in (owner, "key")
    )
    or_update = f'ON CONFLICT ({quote(owner)}, "key") DO UPDATE SET {updates} RETURNING "key", "id"'
    ids: dict[str, int] = {}
    with connection.cursor() as cursor:
        for start in range(0, len(rows), ROWS_AT_ONCE):
            some = [defaults | dict(row) for row in rows[start : start + ROWS_AT_ONCE]]
            values = [
                to_json(row[name]).decode() if is_json and row[name] is not None else row[name]
                for row in some
                for name, is_json in kinds
            ]
            cursor.execute(f"{insert} VALUES {', '.join([one_row] * len(some))} {or_update}", values)
            ids.update(cursor.fetchall())
    return ids

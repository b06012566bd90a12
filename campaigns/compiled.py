"""Quick queries, for those that run with every action: reads that are compiled once, and writes in plain SQL.

The ORM takes about ten times as long to write a small query as the database takes to run it.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL
from django.db.models.query import get_related_populators  # type: ignore[attr-defined]

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


def compiled(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turns a function that builds a queryset into one that returns its model instances or `values_list` tuples.

    The function is called once, with a placeholder for each positional argument. So it may only compare columns
    with those, and they must be strings or integers. Keyword arguments, such as a limit, are passed as they are,
    and each value of one is compiled separately.
    """

    @cache
    def query_for(count: int, *constants: tuple[str, Any]) -> _Query:
        placeholders: Any = [RawSQL("%s", [_Placeholder(index)]) for index in range(count)]
        return _Query(build(*placeholders, **dict(constants)))

    @wraps(build)
    def run(*values: Arguments.args, **constants: Arguments.kwargs) -> list[Row]:
        return query_for(len(values), *constants.items()).run(values)

    return run


@dataclass(frozen=True)
class _Placeholder:
    """Stands for the positional argument at `index` while a query is compiled."""

    index: int


class _Query:
    """A queryset's SQL, and all that turns its rows into results."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.compiler: Any = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        columns = [column for column, _, _ in self.compiler.select]
        self.converters = self.compiler.get_converters(columns)
        self.model = queryset.model if queryset.query.default_cols else None
        if self.model:
            self.fields = [columns[n].target.attname for n in self.compiler.klass_info["select_fields"]]
            self.related = get_related_populators(
                self.compiler.klass_info, self.compiler.select, DEFAULT_DB_ALIAS
            )

    def run(self, values: tuple[object, ...]) -> list[Any]:
        params = [values[each.index] if isinstance(each, _Placeholder) else each for each in self.params]
        rows = self.compiler.apply_converters(_execute(self.sql, params), self.converters)
        return list(map(self._instance_from_row if self.model else tuple, rows))

    def _instance_from_row(self, row: list[Any]) -> Any:
        assert self.model
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.fields, row[: len(self.fields)])
        for related in self.related:
            related.populate(row, instance)
        return instance


def insert(*instances: Model) -> None:
    """Inserts instances of a model with plain SQL, and sets their automatic ids, as `bulk_create` does."""
    if instances:
        prepare_insert(*instances)()


def prepare_insert(*instances: Model) -> Callable[[], None]:
    """Encodes the instances now, and returns a function that inserts them. Only that needs a lock."""
    meta, connection = instances[0]._meta, connections[DEFAULT_DB_ALIAS]
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    rows = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * len(instances))
    params = [f.get_db_prep_save(getattr(each, f.attname), connection) for each in instances for f in fields]

    def run() -> None:
        ids = _execute(f'INSERT INTO "{meta.db_table}" ({columns}) VALUES {rows} RETURNING "id"', params)
        for instance, (id,) in zip(instances, ids, strict=True):
            instance.pk, instance._state.adding, instance._state.db = id, False, DEFAULT_DB_ALIAS

    return run


def update(model: type[Model], where: Mapping[str, object], **values: object) -> None:
    """Updates rows with plain SQL, as `filter(**where).update(**values)` does."""
    meta, connection = model._meta, connections[DEFAULT_DB_ALIAS]
    pairs: Any = [(meta.get_field(name), value) for name, value in (*values.items(), *where.items())]
    equals = [f'"{field.column}" = %s' for field, _ in pairs]
    assignments, conditions = ", ".join(equals[: len(values)]), " AND ".join(equals[len(values) :])
    params = [field.get_db_prep_save(value, connection) for field, value in pairs]
    _execute(f'UPDATE "{meta.db_table}" SET {assignments} WHERE {conditions}', params)


def _execute(sql: str, params: list[Any]) -> list[tuple[Any, ...]]:
    """Runs a statement, and returns any rows."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall()) if cursor.description else []

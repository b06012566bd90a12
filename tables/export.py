"""Writes tables as Woundbook's own JSON, as CSV and as Markdown. All three can be imported again."""

import csv
import io
import json
import re
from collections.abc import Mapping

from rules.cells.columns import NO_WOUND, cells_of, has_many_effects
from rules.stored import Stored
from rules.tables.table import LOCATION, Row, Table
from rules.tables.table_set import PublishedTable
from tables import table_sets
from tables.importers.exports import FORMAT
from tables.importers.grids import COLUMN_ROLES, ROLE_WORDS
from tables.importers.limits import MAX_FILE_ROWS, MAX_RULES_LENGTH, MAX_TABLES, rules_length
from tables.importers.names import distinct
from tables.scope import TableScope

# The columns of an export, after its ranges.
EXPORTED = re.findall(
    r"\w+",
    "name text at_once severity dc until_treated until_healed heals leaves lasting location then rules",
)
MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>|&~#%]|(?<![^\W_])_|_(?![^\W_])|(?<=\{)\{|=(?==)")
CONTENT_TYPES = {"json": "application/json", "csv": "text/csv", "md": "text/markdown"}
# Measured as stored. Once indented, this much still fits in a file that can be imported.
MAX_CARRIED_BYTES = 1_500_000


def as_file(scope: TableScope, published: PublishedTable, extension: str) -> str:
    """Returns the text of a table's file. JSON includes the tables that its rows lead to, if they fit."""
    linked = table_sets.tables_led_to([published], scope.campaign_id)
    all_tables = (published, *linked)
    small = sum(scope.tables[each.key].published_bytes for each in all_tables) <= MAX_CARRIED_BYTES
    few = len(all_tables) <= MAX_TABLES and sum(len(each.table.rows) for each in all_tables) <= MAX_FILE_ROWS
    rules = (rule.text for each in all_tables for row in each.table.rows for rule in row.rules)
    if extension == "json" and small and few and rules_length(rules) <= MAX_RULES_LENGTH:
        return as_json(published.table, {other.key: other.table for other in linked})
    table = with_names(published.table, {other.key: other.name for other in linked})
    if extension == "json":
        return as_json(table)
    return as_csv(table) if extension == "csv" else as_markdown(table)


def as_json(table: Table, leads_to: Mapping[str, Table] | None = None) -> str:
    """Returns JSON for a table and those in `leads_to`, which has them by the keys in its rows' `then`.

    A key means nothing in another installation, so the file links the tables by name.
    """
    others = {key: other for key, other in (leads_to or {}).items() if key != LOCATION}
    tables = [table, *others.values()]
    names = distinct(each.name for each in tables) if others else [table.name]
    name_of = dict(zip(others, names[1:], strict=True))
    written = [
        Stored(Table).dump(with_names(each, name_of)) | {"name": name}
        for each, name in zip(tables, names, strict=True)
    ]
    document = {"woundbook": "tables", "format": FORMAT, "tables": written}
    return json.dumps(document, ensure_ascii=False, indent=1) + "\n"


def with_names(table: Table, name_of: Mapping[str, str]) -> Table:
    """Returns the table with each row's link replaced by its entry in `name_of`, if it has one."""
    rows = (
        row.model_copy(update={"then": name_of[row.then]}) if row.then and row.then in name_of else row
        for row in table.rows
    )
    return table.model_copy(update={"rows": tuple(rows)})


def as_csv(table: Table) -> str:
    """Returns a table as CSV, with the byte order mark that Excel needs to read UTF-8."""
    header, *rows = _grid(table)
    # A spreadsheet would turn 1-3 into a date, and LibreOffice 20+ into 20.
    rows = [[re.sub(r"(?<=\d)-", " to ", row[0]).replace("+", " or more"), *row[1:]] for row in rows]
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerows(
        map(_escape_formula, row) for row in [[table.name], [_how_to_roll(table)], header, *rows]
    )
    return f"\ufeff{out.getvalue()}"


def as_markdown(table: Table) -> str:
    """Returns a table as Markdown, without the columns that no row fills."""
    always = (COLUMN_ROLES["name"], COLUMN_ROLES["until_healed"])
    columns = [c for c in zip(*_grid(table), strict=True) if any(c[1:]) or c[0] in always]
    header, *rows = (f"| {' | '.join(map(_escape_markdown, row))} |" for row in zip(*columns, strict=True))
    rule = "|" + " --- |" * len(columns)
    return "\n".join(
        [f"# {_escape_markdown(table.name)}", "", _how_to_roll(table), "", header, rule, *rows, ""]
    )


def _how_to_roll(table: Table) -> str:
    """Returns the line under a table's title, which gives its role and whether open wounds add to the roll."""
    return f"{ROLE_WORDS[table.role]}.{' Add 1 for each open wound.' if table.adds_wounds else ''}"


def _grid(table: Table) -> list[list[str]]:
    """Returns a table's header and rows as lists of text."""
    header = [f"Roll {table.dice}", *(COLUMN_ROLES[role] for role in EXPORTED)]
    is_exact = has_many_effects(table.rows)
    return [header, *(_row_cells(row, is_exact) for row in table.rows)]


def _row_cells(row: Row, is_exact: bool) -> list[str]:
    """Returns a row's range, and then its text for each exported column."""
    cells = cells_of(row, is_exact)
    cells |= {"heals": cells.get("heals", NO_WOUND), "location": row.location or ""}
    return [cells.get(column, "") for column in ("range", *EXPORTED)]


def _escape_formula(text: str) -> str:
    """Adds an apostrophe where a spreadsheet would run text such as "-2 all actions" as a formula."""
    return f"'{text}" if text.startswith(tuple("=+-@'")) else text


def _escape_markdown(text: str) -> str:
    return MARKDOWN_SYNTAX.sub(r"\\\g<0>", text).replace("\n", "<br>")

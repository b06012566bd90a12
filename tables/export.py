"""Writing wound tables as Woundbook's own JSON, as CSV and as Markdown. All three import again."""

import csv
import io
import json
import re
from collections.abc import Mapping

from rules.notation.phrases import write_effects
from rules.stored import Stored
from rules.tables.ranges import write_range
from rules.tables.table import LOCATION, Row, Table, WoundKind
from tables.importers.collection import distinct
from tables.importers.headers import COLUMN_ROLES, EXPORTED, NO_WOUND, ColumnRole
from tables.importers.json_files import FORMAT
from tables.importers.table_role import ROLE_WORDS

MARKDOWN_MARKS = re.compile(r"[\\`*\[\]<>|&~#%]|(?<![^\W_])_|_(?![^\W_])|(?<=\{)\{|=(?==)")


def as_json(table: Table, leads_to: Mapping[str, Table] | None = None) -> str:
    """`leads_to` holds the tables to carry along, by the keys that rows have in `then`.

    A key means nothing in another installation, so the file has those tables' names in their place.
    """
    others = {key: other for key, other in (leads_to or {}).items() if key != LOCATION}
    tables = [table, *others.values()]
    names = distinct(each.name for each in tables) if others else [table.name]
    name_of = dict(zip(others, names[1:], strict=True))
    written = [
        Stored(Table).dump(with_names(each, name_of)) | {"name": name}
        for each, name in zip(tables, names, strict=True)
    ]
    return (
        json.dumps({"woundbook": "tables", "format": FORMAT, "tables": written}, ensure_ascii=False, indent=1)
        + "\n"
    )


def with_names(table: Table, name_of: Mapping[str, str]) -> Table:
    """The table with a name in place of each key that its rows lead to."""
    rows = (row.model_copy(update={"then": name_of.get(row.then or "", row.then)}) for row in table.rows)
    return table.model_copy(update={"rows": tuple(rows)})


def as_csv(table: Table) -> str:
    """Starts with a byte order mark, without which Excel misreads UTF-8."""
    header, *rows = _grid(table)
    # A spreadsheet would turn 1-3 into a date, and LibreOffice 20+ into 20.
    rows = [[re.sub(r"(?<=\d)-", " to ", row[0]).replace("+", " or more"), *row[1:]] for row in rows]
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerows(map(_guarded, row) for row in [[table.name], [_how_to_roll(table)], header, *rows])
    return f"\ufeff{out.getvalue()}"


def as_markdown(table: Table) -> str:
    """Leaves out the columns that no row fills."""
    always = (COLUMN_ROLES["name"], COLUMN_ROLES["until_healed"])
    columns = [c for c in zip(*_grid(table), strict=True) if any(c[1:]) or c[0] in always]
    header, *rows = (f"| {' | '.join(map(_escaped, row))} |" for row in zip(*columns, strict=True))
    rule = "|" + " --- |" * len(columns)
    return "\n".join([f"# {_escaped(table.name)}", "", _how_to_roll(table), "", header, rule, *rows, ""])


def _how_to_roll(table: Table) -> str:
    return f"{ROLE_WORDS[table.role]}.{' Add 1 for each open wound.' if table.adds_wounds else ''}"


def _grid(table: Table) -> list[list[str]]:
    header = [f"Roll {table.dice}", *(COLUMN_ROLES[role] for role in EXPORTED)]
    rows = ((write_range(row.low, row.high), _cells(row)) for row in table.rows)
    return [header, *([ends, *(cells.get(role, "") for role in EXPORTED)] for ends, cells in rows)]


def _cells(row: Row) -> dict[ColumnRole, str]:
    cells: dict[ColumnRole, str] = {
        "name": row.name,
        "text": row.text,
        "at_once": write_effects(row.at_once),
        "healing": NO_WOUND,
        "location": row.location or "",
        "then": row.then or "",
    }
    return cells | _wound_cells(row.wound) if row.wound else cells


def _wound_cells(wound: WoundKind) -> dict[ColumnRole, str]:
    return {
        "severity": wound.severity or "",
        "dc": str(wound.dc or ""),
        "until_treated": write_effects(wound.until_treated),
        "until_healed": write_effects(wound.until_healed),
        "healing": str(wound.healing),
        "leaves": wound.leaves or "",
        "lasting": write_effects(wound.lasting.get(wound.leaves, ())) if wound.leaves else "",
    }


def _guarded(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running "-2 all actions" as a formula."""
    return f"'{text}" if text.startswith(tuple("=+-@'")) else text


def _escaped(text: str) -> str:
    return MARKDOWN_MARKS.sub(r"\\\g<0>", text).replace("\n", "<br>")

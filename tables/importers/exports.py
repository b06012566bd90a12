"""Reads what programs export: Woundbook's own JSON, Foundry's JSON and packs, and Roll20's commands and JSON."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from pydantic import ValidationError

from rules.stored import Stored
from rules.tables.table import Table
from tables.importers import limits
from tables.importers.grids import Grid
from tables.importers.limits import Unreadable, at_most, check_marks, check_table_sizes, first_fault, quoted
from tables.importers.markup import Cell, from_html, from_markdown, printable

FORMAT = 1
# Below a comment it is broken JSON, and still no list of rows.
JSON_START = re.compile(r'\s*(?:(?:(?://|/\*|#).*\n\s*)?(?:\[\s*)?\{\s*["}]|\[\s*[{\]"]|\[{3})')
SPACE = re.compile(r"\s*")
FOUNDRY_FOLDER = "#[CF_tempEntity]"
ROLL20_COMMAND = re.compile(r"^[ \t]*!import-table-item[ \t]+--(.*)", re.M | re.I)
# Roll20's table exporter writes characters that the chat would act on as <%%91%%>, and dashes in two ways.
ROLL20_ESCAPE = re.compile(r"<%%(\d{2,3})%%>")
ROLL20_DASHES = {"<%%-%%>": "--", "[TABLEEXPORT:ESCAPE]": " --"}

Document = dict[str, Any]
# Table names, by Foundry's id or else by position in the file.
Names = dict[str | int, str]
# A Roll20 row's weight and words.
Roll20Item = tuple[str, str]


def documents_in(text: str) -> list[Document]:
    """Returns the JSON objects in a text that holds one object, a list of them, or one to a line."""
    # Parsed, each of these can take seventy times its size.
    at_most(limits.MAX_JSON_MARKS, sum(map(text.count, ",[{")), "commas and brackets")
    values = list(islice(_flattened(_json_values(text)), limits.MAX_LINES + 1))
    at_most(limits.MAX_LINES, len(values), "entries")
    return [value for value in values if isinstance(value, dict)]


def read_export(document: Document) -> list[Table]:
    """Returns the tables of Woundbook's own JSON. Only rules are limited in length, so that every export opens."""
    version, written = quoted(printable(str(document["format"]))), document.get("tables")
    if document["format"] != FORMAT:
        raise Unreadable(f"This file is in format {version}. Upgrade Woundbook, which reads format {FORMAT}.")
    if not isinstance(written, list) or not all(isinstance(table, dict) for table in written):
        raise Unreadable("This export is damaged: “tables” is not a list of tables.")
    rows: list[Any] = [table["rows"] if isinstance(table.get("rows"), list) else [] for table in written]
    check_table_sizes(list(map(len, rows)))
    limits.check_rules(
        map(_as_text, _flattened(row.get("rules") for row in _flattened(rows) if isinstance(row, dict)))
    )
    tables: list[Table] = []
    try:
        for table in written:
            tables.append(Stored(Table).load(table))
    except ValidationError as error:
        raise Unreadable(f"Table {len(tables) + 1} is not valid. {first_fault(error)}") from error
    return tables


def _json_values(text: str) -> Iterator[object]:
    """Yields each of the JSON values that follow one another in the text."""
    # Hand-written files have real line breaks inside their strings.
    decoder, at = json.JSONDecoder(strict=False), 0
    while (space := SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise Unreadable(f"This JSON is broken at line {error.lineno}: {error.msg}.") from error
        except (RecursionError, ValueError) as error:
            raise Unreadable("This JSON is nested too deeply, or has a number that is too long.") from error
        yield value


def _flattened(values: Iterable[object]) -> Iterator[object]:
    return (each for value in values for each in (value if isinstance(value, list) else [value]))


def read_foundry(documents: list[Document]) -> list[Grid]:
    # A pack is a log: each line replaces the earlier ones with its id.
    latest = {_as_text(document.get("_id")) or n: document for n, document in enumerate(documents)}
    listing = {id: each for id, each in latest.items() if isinstance(each.get("results"), list)}
    tables = {
        id: each for id, each in listing.items() if each["results"] and each.get("name") != FOUNDRY_FOLDER
    }
    check_table_sizes([len(table["results"]) for table in tables.values()])
    parts = [part for table in tables.values() for part in (table, *table["results"])]
    if not all(isinstance(part, dict) for part in parts):
        raise Unreadable(
            "Its rows are in other files. In Foundry, right-click the table and choose Export Data."
        )
    check_marks(
        "".join(_as_text(value) for part in parts for value in part.values()), limits.MAX_FOUNDRY_MARKS
    )
    names = {id: _foundry_cell(table.get("name")).text for id, table in tables.items()}
    return [_foundry_grid(table, names) for table in tables.values()]


def _foundry_grid(table: Document, names: Names) -> Grid:
    name, about, dice = (_foundry_cell(table.get(field)).text for field in ("name", "description", "formula"))
    rows = [_foundry_row(result, names) for result in table["results"]]
    header = ("Range", "Name", "Text", "Then roll on")
    return Grid(name, header, rows, about, dice, left_out=(about,) if about else ())


def _foundry_row(result: Document, names: Names) -> list[Cell]:
    """Returns a result's range, name, text and linked table."""
    ends = result.get("range")
    if isinstance(ends, list) and len(ends) == 2 and None not in ends:
        ends = " to ".join(map(_as_text, ends))
    name, words = _foundry_cell(result.get("name")), _as_text(result.get("description") or result.get("text"))
    if not words and (name.lead or ": " in name.text or " - " in name.text or name.text.endswith(".")):
        name, words = Cell(), _as_text(result["name"])
    text = from_html(words)
    # A result may stand for another table. Each version of Foundry has other fields for that.
    uuid = _as_text(result.get("documentUuid"))
    id = _as_text(result.get("documentId") or result.get("resultId")) or uuid.rpartition(".")[2]
    kind = uuid + _as_text(result.get("documentCollection") or result.get("collection"))
    linked = names.get(id, name.text or text.text if "RollTable" in kind else "")
    return [_foundry_cell(ends), name, text, Cell(linked)]


def _foundry_cell(value: object) -> Cell:
    return from_html(_as_text(value))


def read_roll20_commands(text: str) -> list[Grid]:
    tables: dict[str, list[Roll20Item]] = {}
    for command in ROLL20_COMMAND.findall(text):
        name, *parts = (part.strip() for part in re.split(r"\s--", command))
        # The words may hold " --" themselves, and only a weight and a picture follow them.
        at = next((n for n, part in enumerate(parts) if n and re.fullmatch(r"\d{0,9}", part)), len(parts))
        tables.setdefault(name, []).append(("".join(parts[at : at + 1]) or "1", " -- ".join(parts[:at])))
    first, *others = _roll20_grids(list(tables.items()))
    lines = (line.strip() for line in text.split("\n"))
    left_out = tuple(line for line in lines if line and not line.lower().startswith("!import-table"))
    return [replace(first, left_out=left_out), *others]


def read_roll20_json(documents: list[Document]) -> list[Grid]:
    tables = []
    for document in documents:
        items = document.get("items")
        listed = _flattened(items.values() if isinstance(items, dict) else [items])
        weighted = (item for item in listed if isinstance(item, dict) and "weight" in item)
        if rows := [(_as_text(item["weight"]) or "1", _as_text(item.get("name"))) for item in weighted]:
            tables.append((_as_text(document.get("name")), rows))
    return _roll20_grids(tables)


def _roll20_grids(tables: list[tuple[str, list[Roll20Item]]]) -> list[Grid]:
    check_table_sizes([len(items) for _, items in tables])
    check_marks("".join(name + "".join(map("".join, items)) for name, items in tables))
    return [
        Grid(_roll20_cell(name).text, ("Weight", "Text"), [list(map(_roll20_cell, item)) for item in items])
        for name, items in tables
    ]


def _roll20_cell(words: str) -> Cell:
    limits.check_row_text(words)
    for code, dashes in ROLL20_DASHES.items():
        words = words.replace(code, dashes)
    return from_markdown(printable(ROLL20_ESCAPE.sub(lambda code: chr(int(code[1])), words)))


def _as_text(value: object) -> str:
    """Returns a JSON string or number as text, and "" for any other value."""
    return str(value) if isinstance(value, str | int | float) else ""

"""Foundry VTT's roll tables, alone or in a pack."""

import re
from typing import Any

from tables.importers.grid import Grid
from tables.importers.limits import Unreadable, check_tables, quoted
from tables.importers.markup import Cell, from_html

FOLDER = "#[CF_tempEntity]"
HEADER = ("Range", "Name", "Text", "Then roll on")
TABLE_LINK = re.compile(r"@(?:UUID\[[^\[\]]{0,200}RollTable\.|RollTable\[)([^\[\].]{1,100})\]")

Document = dict[str, Any]


def read_foundry(documents: list[Document]) -> list[Grid]:
    # A pack is a log: each line replaces the earlier ones with its id.
    latest = {text_of(document.get("_id")) or n: document for n, document in enumerate(documents)}
    tables = {
        key: document
        for key, document in latest.items()
        if isinstance(document.get("results"), list) and document.get("name") != FOLDER
    }
    check_tables([len(table["results"]) for table in tables.values() if table["results"]])
    names = {key: _plain(table.get("name")).text for key, table in tables.items()}
    grids = [_grid(table, names) for table in tables.values() if table["results"]]
    if tables and not grids:
        raise Unreadable("This Foundry table has no rows: its “results” list is empty.")
    return grids


def text_of(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""


def _plain(value: object) -> Cell:
    return from_html(text_of(value))


def _grid(table: Document, names: dict[str | int, str]) -> Grid:
    name, results = _plain(table.get("name")).text, table["results"]
    if not all(isinstance(result, dict) for result in results):
        raise Unreadable(
            f"The results of {quoted(name)} are only ids, so its rows are in other files. "
            "In Foundry, right-click the table and choose Export Data."
        )
    rows = [_cells(result, names) for result in results]
    header = HEADER
    if not any(row[0].text for row in rows):
        header = ("Weight", *HEADER[1:])
        for row, result in zip(rows, results, strict=True):
            row[0] = _plain(result.get("weight", 1))
    return Grid(name, header, rows, _plain(table.get("description")).text, _plain(table.get("formula")).text)


def _cells(result: Document, names: dict[str | int, str]) -> list[Cell]:
    name, words = _plain(result.get("name")), text_of(result.get("description") or result.get("text"))
    if not words and (name.lead or ": " in name.text or " - " in name.text or name.text.endswith(".")):
        name, words = Cell(), text_of(result["name"])
    text = from_html(words)
    return [
        _range(result.get("range")),
        name,
        text,
        Cell(_next_table(result, words, names, name.text or text.text)),
    ]


def _range(ends: object) -> Cell:
    if not isinstance(ends, list) or len(ends) != 2 or None in ends:
        return _plain(ends)
    return _plain(" to ".join(map(text_of, ends)))


def _next_table(result: Document, words: str, names: dict[str | int, str], label: str) -> str:
    """A result may be a table, or link to one. Each version of Foundry has other keys for that."""
    uuid = text_of(result.get("documentUuid"))
    key = text_of(result.get("documentId") or result.get("resultId")) or uuid.rpartition(".")[2]
    if key and key in names:
        return names[key]
    if "RollTable" in uuid + text_of(result.get("documentCollection") or result.get("collection")):
        return label
    link = TABLE_LINK.search(words)
    return names.get(link[1], "") if link else ""

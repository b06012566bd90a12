"""Roll20's rollable tables, as chat commands or as JSON. Their rows have weights, not ranges."""

import re

from tables.importers.foundry import Document, text_of
from tables.importers.grid import Grid
from tables.importers.limits import check_tables, check_text
from tables.importers.markup import Cell, check_marks, from_markdown, printable

COMMAND = re.compile(r"^[ \t]*!import-table-item[ \t]+--(.*)", re.M | re.I)
# The table exporter writes characters that the chat would act on as <%%91%%>.
ESCAPE = re.compile(r"<%%(\d{2,3})%%>")
WEIGHT = re.compile(r"\d{0,9}")

Item = tuple[str, str]


def read_commands(text: str) -> list[Grid]:
    tables: dict[str, list[Item]] = {}
    for command in COMMAND.findall(text):
        name, *parts = (part.strip() for part in re.split(r"\s--", command))
        # The words may hold " --" themselves, and only a weight and a picture follow them.
        at = next((n for n, part in enumerate(parts) if n and WEIGHT.fullmatch(part)), len(parts))
        tables.setdefault(name, []).append(("".join(parts[at : at + 1]), " -- ".join(parts[:at])))
    return _grids(list(tables.items()))


def read_documents(documents: list[Document]) -> list[Grid]:
    tables = [(text_of(document.get("name")), _items(document.get("items"))) for document in documents]
    return _grids([(name, items) for name, items in tables if items])


def _items(items: object) -> list[Item]:
    listed = list(items.values()) if isinstance(items, dict) else items if isinstance(items, list) else []
    weighed = (item for item in listed if isinstance(item, dict) and "weight" in item)
    return [(text_of(item["weight"]), text_of(item.get("name"))) for item in weighed]


def _grids(tables: list[tuple[str, list[Item]]]) -> list[Grid]:
    check_tables([len(items) for _, items in tables])
    check_marks("".join(name + "".join(map("".join, items)) for name, items in tables))
    return [
        Grid(_plain(name).text, ("Weight", "Text"), [[_plain(w or "1"), _plain(words)] for w, words in items])
        for name, items in tables
    ]


def _plain(words: str) -> Cell:
    check_text(words)
    return from_markdown(printable(ESCAPE.sub(lambda code: chr(int(code[1])), words)))

"""JSON files: Woundbook's own exports, and the objects in other tools' files."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from pydantic import ValidationError

from rules.problems import first_problem
from rules.stored import Stored
from rules.tables.table import Table
from tables.importers.foundry import Document
from tables.importers.limits import MAX_JSON_MARKS, MAX_LINES, Unreadable, at_most, check_tables, quoted
from tables.importers.markup import printable

FORMAT = 1
JSON_START = re.compile(r'\s*(?:\{\s*["}]|\[\s*[{\]"]|\[{3})')
SPACE = re.compile(r"\s*")


def documents_in(text: str) -> list[Document]:
    """The objects of a file that holds one, a list of them, or one a line."""
    # Parsed, each of these can take seventy times its size.
    at_most(MAX_JSON_MARKS, sum(map(text.count, ",[{")), "commas and brackets")
    entries = (each for value in _values(text) for each in (value if isinstance(value, list) else [value]))
    values = list(islice(entries, MAX_LINES + 1))
    at_most(MAX_LINES, len(values), "entries")
    return [each for value in values if isinstance(value, dict) for each in _unwrapped(value)]


def is_export(document: Document) -> bool:
    return "format" in document and ("tables" in document or "woundbook" in document)


def read_export(document: Document) -> list[Table]:
    version, tables = document["format"], document.get("tables")
    if version != FORMAT:
        raise Unreadable(
            f"This file is in format {quoted(printable(str(version)))}, and this Woundbook reads "
            f"format {FORMAT}. Upgrade Woundbook to import a newer format."
        )
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise Unreadable("This export is damaged: “tables” is not a list of tables.")
    check_tables([len(table["rows"]) if isinstance(table.get("rows"), list) else 0 for table in tables])
    return [_table(table, number) for number, table in enumerate(tables, 1)]


def first_fault(error: ValidationError) -> str:
    problem = first_problem(error)
    place = " ".join(str(part + 1 if isinstance(part, int) else part)[:40] for part in problem.path)
    return printable(f"{place.replace('rows ', 'row ')}: {problem.sentence}".removeprefix(": "))


def _values(text: str) -> Iterator[object]:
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


def _unwrapped(document: Document) -> list[Document]:
    """Some exporters put their tables inside an object of their own."""
    if is_export(document) or "results" in document:
        return [document]
    inside = [each for value in document.values() for each in (value if isinstance(value, list) else [value])]
    tables = [each for each in inside if isinstance(each, dict) and ("results" in each or "items" in each)]
    return tables or [document]


def _table(table: Document, number: int) -> Table:
    try:
        return Stored(Table).load(table)
    except ValidationError as error:
        raise Unreadable(f"Table {number} of this export is not valid. {first_fault(error)}") from error

"""Reads a party that is pasted from a spreadsheet or typed one to a line, and writes one back."""

import csv
import re
from collections.abc import Sequence
from typing import Any
from unicodedata import normalize

from pydantic import ValidationError

from characters.delimited import guess_separator, split_rows
from characters.party_columns import NAME, Column, Columns, plain
from rules.actions import numbers
from rules.actions.roster import Sheet
from rules.errors import Refused
from rules.problems import first_problem
from rules.state import Character, State
from rules.values import MAX_CHARACTERS

# Headers that could also be a character's name.
ALSO_NAMES = ("hero", "pc")
# What a spreadsheet's last row is called when it is not a character.
SUMS = ("total", "totals", "sum", "average")
WORDS = {"l": "left", "r": "right", "pc": "party", "hireling": "party", "enemy": "foe"}
NUMBER = re.compile(r"([+-]?[0-9]{1,6})(?:[.,]0+)?")


class BadParty(ValueError):
    """The paste cannot be read. The message says where and why."""


def read_party(text: str, state: State) -> tuple[list[Sheet], list[str]]:
    """Returns the characters' sheets, and a label for each line and column that was not used."""
    known = Columns(state)
    rows = _split_paste(text, known)
    start = next((n for n, (_, cells) in enumerate(rows) if _is_header(cells, known)), None)
    if start is None:
        titles, columns, unused = [], known.without_header, []
    else:
        titles, columns = rows[start][1], known.under(rows[start][1])
        unused = [f"line {line} ({next(filter(None, cells))})" for line, cells in rows[:start]]
        rows = [(line, cells) for line, cells in rows[start + 1 :] if cells != titles]
    while len(rows) > 2 and plain(first := next(filter(None, rows[-1][1]))) in SUMS:
        unused.append(f"line {rows.pop()[0]} ({first})")
    if not 0 < len(rows) <= MAX_CHARACTERS:
        raise BadParty(f"Paste from 1 to {MAX_CHARACTERS} characters, one to a line.")
    filled = {n for cells in (titles, *(cells for _, cells in rows)) for n, cell in enumerate(cells) if cell}
    for n in sorted(filled - {n for n, name in enumerate(columns) if name}):
        unused.append("".join(titles[n : n + 1]) or f"column {n + 1}")
    sheets = [
        _read_sheet(line, dict(zip(columns, cells, strict=False)), known, state) for line, cells in rows
    ]
    return sheets, unused


def _split_paste(text: str, known: Columns) -> list[tuple[int, list[str]]]:
    """Returns the number and the cells of each line that is not empty."""
    # A chat program puts ``` around a table.
    text = "\n".join(
        "" if line.startswith("```") else line for line in text.removeprefix("\ufeff").splitlines()
    )
    units = _units(known)
    separator, matches = guess_separator(
        text, lambda cell: _is_number(cell, units) or known.named(cell), "\t;,"
    )
    # With nothing to go by, a comma is part of a name ("Gus, the Bold"), and so is a lone semicolon.
    if not matches and "\t" not in text and all(";" in line for line in text.split("\n") if line.strip()):
        separator = ";"
    try:
        rows = list(split_rows(text, separator))
    except csv.Error as error:
        raise BadParty(str(error)) from None
    # A copied range may start with empty columns.
    margin = min((next(n for n, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return [(line, [cell.replace("\n", " ") for cell in cells[margin:]]) for line, cells in rows]


def _units(known: Columns) -> tuple[str, ...]:
    """Returns the words that may follow a number, as in "8 hp"."""
    return tuple(word.lower() for column in known.maxima for word in (known.label_of(column), column.name))


def _match_number(cell: str, units: tuple[str, ...] = ()) -> re.Match[str] | None:
    text = normalize("NFKC", cell).strip().replace("−", "-").lower()
    found = NUMBER.match(text)
    return found if found and text[found.end() :].strip() in ("", *units) else None


def _is_number(cell: str, units: tuple[str, ...] = ()) -> bool:
    """Returns whether the cell is a whole number, or a pair such as 12/24."""
    return all(_match_number(part, units) for part in cell.split("/"))


def _is_header(cells: list[str], known: Columns) -> bool:
    """Returns whether the row is a header. A title that could be a name, like Hero, needs a second title."""
    columns = set(map(known.named, cells)) - {None}
    if NAME not in columns:
        return False
    if len(columns) > 1:
        return True
    is_plain = any(known.named(cell) and plain(cell) not in ALSO_NAMES for cell in cells)
    return is_plain and not any(map(_is_number, cells))


def _read_sheet(line: int, row: dict[Column | None, str], known: Columns, state: State) -> Sheet:
    """Returns the sheet for one line, whose cells are given by column."""
    cells, units = {column: cell for column, cell in row.items() if column and cell}, _units(known)
    for maximum in known.maxima:
        current = Column("tracks", maximum.name)
        for column in (current, maximum):
            if "/" in cells.get(column, "") and _is_number(cells[column], units):
                cells[current], _, cells[maximum] = cells[column].partition("/")
        if maximum not in cells and current in cells:
            cells[maximum] = cells.pop(current)
    fields: dict[str, Any] = {}
    for column in filter(cells.__contains__, known.all):
        if column.name:
            fields.setdefault(column.field, {})[column.name] = _whole_number(line, cells[column], units)
        else:
            fields[column.field] = cells[column] if column == NAME else _hand_or_side(cells[column])
    for missing in (column for column in known.maxima if column not in cells):
        advice = f"Put a number after the name, or under a header such as {known.title_of(missing)}."
        raise BadParty(f"Line {line} has no {known.label_of(missing)}. {advice}")
    return _valid_sheet(line, fields, state)


def _hand_or_side(cell: str) -> str:
    """Returns the handedness or the side that the cell names, as in "left" for "L" or "foe" for "Enemy"."""
    word = cell.lower().removesuffix("handed").rstrip(" -")
    return WORDS.get(word, word)


def _valid_sheet(line: int, fields: dict[str, Any], state: State) -> Sheet:
    """Returns the sheet, or raises `BadParty` if a field is wrong or a number is out of its bounds."""
    try:
        sheet, character = Sheet(**fields), Character("", 0, "")
        for given in numbers.sheet_numbers(sheet):
            numbers.write_on_sheet(character, given, state)
        for given in numbers.track_values(sheet):
            numbers.set_track(character, given, state)
    except Refused as refusal:
        raise BadParty(f"Line {line}: {refusal.message}") from None
    except ValidationError as error:
        problem = first_problem(error)
        title = Sheet.model_fields[problem.field].title or problem.path[-1]
        raise BadParty(f"Line {line}, {title}: {problem.sentence}") from None
    return sheet


def _whole_number(line: int, cell: str, units: tuple[str, ...]) -> int:
    if found := _match_number(cell, units):
        return int(found[1])
    raise BadParty(f"Line {line}: “{cell}” is not a whole number. If it is another column, add a header row.")


def cell_of(sheet: Sheet, column: Column) -> object:
    """Returns what the sheet gives for that column, or None if it leaves it at its default."""
    value = getattr(sheet, column.field)
    if column.name:
        return value.get(column.name)
    return None if value == Sheet.model_fields[column.field].default else value


def write_party(sheets: Sequence[Sheet], state: State) -> str:
    """Returns the sheets as comma-separated lines under a header, which `read_party` reads back."""
    known = Columns(state)
    columns = [each for each in known.all if any(cell_of(sheet, each) is not None for sheet in sheets)]
    rows: list[list[object]] = [[known.title_of(column) for column in columns]]
    rows += [[cell_of(sheet, column) for column in columns] for sheet in sheets]
    return "".join(", ".join(map(_csv_cell, row)) + "\n" for row in rows)


def _csv_cell(value: object) -> str:
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if set(text) & set(',;"') else text

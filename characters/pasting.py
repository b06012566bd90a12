"""Reads a party that is pasted from a spreadsheet or typed one to a line, and writes one back."""

import csv
import re
from typing import Any
from unicodedata import normalize

from pydantic import ValidationError

from characters.delimited import guess_separator, split_rows
from rules.actions.roster import Sheet
from rules.problems import first_problem
from rules.values import MAX_CHARACTERS

HEADERS = {
    "name": "charactername|character|name|pc|hero",
    "max_hp": "maxhp|hpmax|maxhitpoints|maximumhitpoints|maximumhp|max",
    "hp": "hp|hitpoints|currenthp|hpnow|hitpointsnow",
    "con": "con|constitution",
    "fort": "fort|fortitude|fortsave|fortitudesave|fortitudebonus",
    "heal": "heal|healskill|healbonus|medicine",
    "level": "level|lvl|lv",
    "handedness": "hand|handed|handedness",
    "kind": "side|kind",
}
FIELDS = {spelling: name for name, spellings in HEADERS.items() for spelling in spellings.split("|")}
# Headers that could also be a character's name.
ALSO_NAMES = ("hero", "pc")
# What a spreadsheet's last row is called when it is not a character.
SUMS = ("total", "totals", "sum", "average")
TITLES = dict(
    zip(HEADERS, ("Name", "Max HP", "HP", "Con", "Fort", "Heal", "Level", "Hand", "Side"), strict=True)
)
NUMBERS = ("max_hp", "con", "fort", "heal", "level", "hp")
WITH_HIT_POINTS = ("max_hp", "con", "level", "hp")
WORDS = {"l": "left", "r": "right", "pc": "party", "hireling": "party", "enemy": "foe"}
NUMBER = re.compile(r"([+-]?[0-9]{1,6})(?:[.,]0+)?(?: ?hp)?", re.I)


class BadParty(ValueError):
    """The paste cannot be read. The message says where and why."""


def read_party(text: str, has_hit_points: bool) -> tuple[list[Sheet], list[str]]:
    """Returns the characters' sheets, and a label for each line and column that was not used."""
    rows = _rows(text)
    start = next((n for n, (_, cells) in enumerate(rows) if _is_header(cells)), None)
    if start is None:
        titles, columns, unused = [], ["name", *(NUMBERS if has_hit_points else ())], []
    else:
        titles, columns = rows[start][1], _columns(rows[start][1], has_hit_points)
        unused = [f"line {line} ({next(filter(None, cells))})" for line, cells in rows[:start]]
        rows = [(line, cells) for line, cells in rows[start + 1 :] if cells != titles]
    while len(rows) > 2 and _letters(first := next(filter(None, rows[-1][1]))) in SUMS:
        unused.append(f"line {rows.pop()[0]} ({first})")
    if not 0 < len(rows) <= MAX_CHARACTERS:
        raise BadParty(f"Paste from 1 to {MAX_CHARACTERS} characters, one to a line.")
    filled = {n for cells in (titles, *(cells for _, cells in rows)) for n, cell in enumerate(cells) if cell}
    for n in sorted(filled - {n for n, name in enumerate(columns) if name}):
        unused.append("".join(titles[n : n + 1]) or f"column {n + 1}")
    sheets = [_sheet(line, dict(zip(columns, cells, strict=False)), has_hit_points) for line, cells in rows]
    return sheets, unused


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Returns the number and the cells of each line that is not empty."""
    # A chat program puts ``` around a table.
    text = "\n".join(
        "" if line.startswith("```") else line for line in text.removeprefix("\ufeff").splitlines()
    )
    separator, matches = guess_separator(text, lambda cell: _is_number(cell) or _field_for(cell), "\t;,")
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


def _match_number(cell: str) -> re.Match[str] | None:
    return NUMBER.fullmatch(normalize("NFKC", cell).strip().replace("−", "-"))


def _is_number(cell: str) -> bool:
    """Returns whether the cell is a whole number, or a pair such as 12/24."""
    return all(map(_match_number, cell.split("/")))


def _is_header(cells: list[str]) -> bool:
    """Returns whether the row is a header. A title that could be a name, like Hero, needs a second title."""
    columns = set(map(_field_for, cells)) - {""}
    if "name" not in columns:
        return False
    if len(columns) > 1:
        return True
    is_plain = any(_field_for(cell) and _letters(cell) not in ALSO_NAMES for cell in cells)
    return is_plain and not any(map(_is_number, cells))


def _columns(titles: list[str], has_hit_points: bool) -> list[str]:
    """Returns the field that each column fills, or "". Of two for one field, the earlier spelling wins."""
    columns = [""] * len(titles)
    for name, spellings in HEADERS.items():
        if has_hit_points or name not in WITH_HIT_POINTS:
            found = [n for each in spellings.split("|") for n, t in enumerate(titles) if _letters(t) == each]
            for n in found[:1]:
                columns[n] = name
    return columns


def _letters(title: str) -> str:
    """Returns only the letters, in lower case."""
    return "".join(filter(str.isalpha, normalize("NFKC", title).lower()))


def _field_for(title: str) -> str:
    return FIELDS.get(_letters(title), "")


def _sheet(line: int, cells: dict[str, str], has_hit_points: bool) -> Sheet:
    """Returns the sheet for one line, whose cells are given by field."""
    sheet: dict[str, Any] = {name: cell for name, cell in cells.items() if name and cell}
    for name in ("hp", "max_hp"):
        if "/" in sheet.get(name, "") and _is_number(sheet[name]):
            sheet["hp"], _, sheet["max_hp"] = sheet[name].partition("/")
    for name in sheet.keys() & set(NUMBERS):
        sheet[name] = _whole_number(line, sheet[name])
    for name in sheet.keys() & {"handedness", "kind"}:
        word = sheet[name].lower().removesuffix("handed").rstrip(" -")
        sheet[name] = WORDS.get(word, word)
    if "max_hp" not in sheet and "hp" in sheet:
        sheet["max_hp"] = sheet.pop("hp")
    if has_hit_points and "max_hp" not in sheet:
        raise BadParty(
            f"Line {line} has no hit points. Put them after the name, or under a header such as HP."
        )
    try:
        return Sheet(**sheet)
    except ValidationError as error:
        problem = first_problem(error)
        title = Sheet.model_fields[problem.field].title or problem.field
        raise BadParty(f"Line {line}, {title}: {problem.sentence}") from None


def _whole_number(line: int, cell: str) -> int:
    if found := _match_number(cell):
        return int(found[1])
    raise BadParty(f"Line {line}: “{cell}” is not a whole number. If it is another column, add a header row.")


def write_party(sheets: tuple[Sheet, ...]) -> str:
    """Returns the sheets as comma-separated lines under a header, which `read_party` reads back."""
    used = [{name for name, value in sheet if value != Sheet.model_fields[name].default} for sheet in sheets]
    columns = [name for name in TITLES if any(name in fields for fields in used)]
    rows = [[TITLES[name] for name in columns]]
    rows += [[_csv_cell(getattr(sheet, name)) for name in columns] for sheet in sheets]
    return "".join(", ".join(row) + "\n" for row in rows)


def _csv_cell(value: object) -> str:
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if set(text) & set(',;"') else text

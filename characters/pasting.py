"""A party pasted from a spreadsheet, or typed one to a line."""

import csv
import re
from typing import Any

from pydantic import ValidationError

from rules.actions.roster import Sheet
from rules.values import MAX_CHARACTERS, message_of

HEADERS = {
    "name": "name|character|charactername|pc|hero",
    "max_hp": "maxhp|hpmax|maxhitpoints|maximumhitpoints|maximumhp|max",
    "hp": "hp|hitpoints|currenthp|hpnow|hitpointsnow",
    "con": "con|constitution",
    "fort": "fort|fortitude|fortsave|fortitudesave|fortitudebonus",
    "heal": "heal|healskill|healbonus|medicine",
    "level": "level|lvl|lv",
    "handedness": "hand|handed|handedness",
    "kind": "side|kind",
}
TITLES = dict(
    zip(HEADERS, ("Name", "Max HP", "HP", "Con", "Fort", "Heal", "Level", "Hand", "Side"), strict=True)
)
NUMBERS = ("max_hp", "con", "fort", "heal", "level", "hp")
WITH_HIT_POINTS = ("max_hp", "con", "level", "hp")
WORDS = {"l": "left", "r": "right", "pc": "party", "hireling": "party", "enemy": "foe"}
NUMBER = re.compile(r"([+-]?[0-9]{1,6})(?:[.,]0+)?(?: ?hp)?", re.I)


class BadParty(ValueError):
    pass


def read_party(text: str, has_hit_points: bool) -> tuple[list[Sheet], list[str]]:
    """The sheets, and the headers of the columns that were passed over."""
    rows = _rows(text)
    start = next((n for n, (_, cells) in enumerate(rows) if "name" in map(_column, cells)), None)
    if start is None:
        columns, unused = ["name", *(NUMBERS if has_hit_points else ())], []
    else:
        header, rows = rows[start][1], rows[start + 1 :]
        columns = [
            name if has_hit_points or name not in WITH_HIT_POINTS else "" for name in map(_column, header)
        ]
        unused = [cell for cell, name in zip(header, columns, strict=True) if cell and not name]
    if not 0 < len(rows) <= MAX_CHARACTERS:
        raise BadParty(f"Paste from 1 to {MAX_CHARACTERS} characters, one to a line.")
    return [
        _sheet(line, dict(zip(columns, cells, strict=False)), has_hit_points) for line, cells in rows
    ], unused


def _rows(text: str) -> list[tuple[int, list[str]]]:
    """Each line that has something on it, with its number."""
    # A comma parts cells only beside a number or under a header: "Gus, the Bold" is one name.
    has_commas = re.search(r", *[+-]?[0-9]|(^|,)\W*name\W*(,|$)", text, re.I | re.M)
    separator = next((mark for mark in "\t;" if mark in text), "," if has_commas else "\t")
    reader = csv.reader(text.removeprefix("\ufeff").splitlines(), delimiter=separator, skipinitialspace=True)
    try:
        rows = [
            (reader.line_num, [cell.strip() for cell in cells]) for cells in reader if "".join(cells).strip()
        ]
    except csv.Error as error:
        raise BadParty(f"Line {reader.line_num} cannot be read: {error}.") from None
    # A copied range may start with empty columns.
    margin = min((next(n for n, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return [(line, cells[margin:]) for line, cells in rows]


def _column(header: str) -> str:
    letters = re.sub("[^a-z]", "", header.lower())
    return next((name for name, spellings in HEADERS.items() if letters in spellings.split("|")), "")


def _sheet(line: int, cells: dict[str, str], has_hit_points: bool) -> Sheet:
    sheet: dict[str, Any] = {name: cell for name, cell in cells.items() if name and cell}
    for name in ("hp", "max_hp"):
        if "/" in sheet.get(name, ""):
            sheet["hp"], _, sheet["max_hp"] = sheet[name].partition("/")
    for name in sheet.keys() & set(NUMBERS):
        sheet[name] = _number(line, sheet[name])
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
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        raise BadParty(
            f"Line {line}, {Sheet.model_fields[name].title or name}: {message_of(problem)}"
        ) from None


def _number(line: int, cell: str) -> int:
    if found := NUMBER.fullmatch(cell.strip().replace("−", "-")):
        return int(found[1])
    raise BadParty(f"Line {line}: “{cell}” is not a whole number. If it is another column, add a header row.")


def write_party(sheets: tuple[Sheet, ...]) -> str:
    """As `read_party` reads it, and as a person would type it."""
    used = [{name for name, value in sheet if value != Sheet.model_fields[name].default} for sheet in sheets]
    columns = [name for name in TITLES if any(name in fields for fields in used)]
    rows = [[TITLES[name] for name in columns]]
    rows += [[_cell(getattr(sheet, name)) for name in columns] for sheet in sheets]
    # A semicolon in a name would be taken for what parts the cells, unless a tab is there to outrank it.
    if any(";" in sheet.name for sheet in sheets):
        return "".join("\t".join(row) + "\t\n" for row in rows)
    return "".join(", ".join(row) + "\n" for row in rows)


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text

"""A party pasted from a spreadsheet, or typed one to a line."""

import csv
import re
from typing import Any
from unicodedata import normalize

from pydantic import ValidationError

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
# Enough to tell the separator by.
SAMPLE_ROWS = 50

# A line's number, and its cells.
Row = tuple[int, list[str]]


class BadParty(ValueError):
    pass


def read_party(text: str, has_hit_points: bool) -> tuple[list[Sheet], list[str]]:
    """The sheets, and the lines and columns that were passed over."""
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


def _rows(text: str) -> list[Row]:
    """Each line that has something on it, split at the separator that leaves the most numbers and headers."""
    # A chat program puts ``` around a table.
    lines = [
        "" if line.startswith("```") else f"{line}\n" for line in text.removeprefix("\ufeff").splitlines()
    ]
    splits = {separator: _split(lines, separator) for separator in "\t;,"}
    rows = max(splits.values(), key=_known_cells)
    # With nothing to go by, a comma is part of a name ("Gus, the Bold"), and so is a lone semicolon.
    if not _known_cells(rows) and "\t" not in text and all(len(cells) > 1 for _, cells in splits[";"]):
        rows = splits[";"]
    # A copied range may start with empty columns.
    margin = min((next(n for n, cell in enumerate(cells) if cell) for _, cells in rows), default=0)
    return [(line, cells[margin:]) for line, cells in rows]


def _split(lines: list[str], separator: str) -> list[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [cell.replace("\n", " ").strip() for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise BadParty(f"Line {reader.line_num} cannot be read: {error}.") from None
    return [(line, cells) for line, cells in rows if any(cells)]


def _known_cells(rows: list[Row]) -> int:
    cells = (cell for _, cells in rows[:SAMPLE_ROWS] if len(cells) > 1 for cell in cells)
    return sum(_is_number(cell) or bool(_column(cell)) for cell in cells)


def _as_number(cell: str) -> re.Match[str] | None:
    return NUMBER.fullmatch(normalize("NFKC", cell).strip().replace("−", "-"))


def _is_number(cell: str) -> bool:
    return all(map(_as_number, cell.split("/")))


def _is_header(cells: list[str]) -> bool:
    """A header names the column of names. A word that could be a character's name needs a second title."""
    columns = set(map(_column, cells)) - {""}
    if "name" not in columns:
        return False
    if len(columns) > 1:
        return True
    is_plain = any(_column(cell) and _letters(cell) not in ALSO_NAMES for cell in cells)
    return is_plain and not any(map(_is_number, cells))


def _columns(titles: list[str], has_hit_points: bool) -> list[str]:
    """The field that each column fills, or "". Of two for one field, the one with the plainer title is used."""
    columns = [""] * len(titles)
    for name, spellings in HEADERS.items():
        if has_hit_points or name not in WITH_HIT_POINTS:
            found = [n for each in spellings.split("|") for n, t in enumerate(titles) if _letters(t) == each]
            for n in found[:1]:
                columns[n] = name
    return columns


def _letters(title: str) -> str:
    return "".join(filter(str.isalpha, normalize("NFKC", title).lower()))


def _column(title: str) -> str:
    return FIELDS.get(_letters(title), "")


def _sheet(line: int, cells: dict[str, str], has_hit_points: bool) -> Sheet:
    sheet: dict[str, Any] = {name: cell for name, cell in cells.items() if name and cell}
    for name in ("hp", "max_hp"):
        if "/" in sheet.get(name, "") and _is_number(sheet[name]):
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
        problem = first_problem(error)
        title = Sheet.model_fields[problem.field].title or problem.field
        raise BadParty(f"Line {line}, {title}: {problem.sentence}") from None


def _number(line: int, cell: str) -> int:
    if found := _as_number(cell):
        return int(found[1])
    raise BadParty(f"Line {line}: “{cell}” is not a whole number. If it is another column, add a header row.")


def write_party(sheets: tuple[Sheet, ...]) -> str:
    """As `read_party` reads it, and as a person would type it."""
    used = [{name for name, value in sheet if value != Sheet.model_fields[name].default} for sheet in sheets]
    columns = [name for name in TITLES if any(name in fields for fields in used)]
    rows = [[TITLES[name] for name in columns]]
    rows += [[_cell(getattr(sheet, name)) for name in columns] for sheet in sheets]
    return "".join(", ".join(row) + "\n" for row in rows)


def _cell(value: object) -> str:
    text = "" if value is None else str(value)
    return '"' + text.replace('"', '""') + '"' if set(text) & set(',;"') else text

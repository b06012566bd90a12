"""Finds the tables to roll on among the rows of sheets, and the text that is left over."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rules.cells.columns import STAGE
from tables.importers import limits
from tables.importers.grids import STATES_ROLE, Grid, cut, known_header, role_named, split
from tables.importers.markup import Cell, Cells
from tables.importers.names import NEARBY_LINES, split_name, title_among
from tables.importers.ranges import DIE_SIZES, dice_in, is_range, ranges_in
from tables.importers.words import says

BULLET = re.compile(r"^[-*+•] +")
NUMBERED = "The rows have no ranges, so each was given one number, in order."
NO, PERHAPS, YES = range(3)


class Sheet(NamedTuple):
    """Rows of cells, which may hold tables. `title` is for a table that has none above it."""

    rows: Sequence[Cells]
    title: str = ""
    is_list: bool = False


def find_grids(sheets: Sequence[Sheet]) -> list[Grid]:
    """Returns the sheets' tables to roll on, and not price lists or the like. Doubtful ones are a last resort."""
    limits.check_cells([[cell.text for cell in row] for sheet in sheets for row in sheet.rows])
    judged = ((_is_rolled_on(grid, sheet.is_list), grid) for sheet in sheets for grid in _grids_in(sheet))
    found = list(islice(judged, limits.MAX_TABLES + 1))
    limits.at_most(limits.MAX_TABLES, len(found), "tables")
    needed = max([PERHAPS, *(verdict for verdict, _ in found)])
    return _with_leftovers([grid for verdict, grid in found if verdict == needed], sheets)


def find_plain_lists(sheets: Sequence[Sheet]) -> list[Grid]:
    """Returns the tables of sheets that have no ranges, with one row to each face of a die."""
    return [replace(grid, warnings=(NUMBERED,)) for grid in find_grids(list(map(_with_row_numbers, sheets)))]


def _texts(row: Cells) -> list[str]:
    """Returns the text of each cell that is not empty."""
    return [cell.text for cell in row if cell.text]


def _as_line(row: Cells) -> Cell:
    return row[0]._replace(text=", ".join(_texts(row)))


def _with_row_numbers(sheet: Sheet) -> Sheet:
    """Returns the sheet with a number before each row under a header, or else each bullet or named line."""
    rows = [row for row in sheet.rows if _texts(row)]
    for at, header in enumerate(rows[:10]):
        roles = set(map(known_header, _texts(header))) - {""}
        if "name" in roles and len(roles) > 1 and "range" not in roles:
            is_for_sale = says("for_sale", _as_line(header).text)
            body = ([Cell(str(n)), *row] for n, row in enumerate(rows[at + 1 :], 1))
            return sheet if is_for_sale else sheet._replace(rows=[*rows[:at], [Cell("Roll"), *header], *body])
    lines = list(map(_as_line, rows))
    listed = [n for n, line in enumerate(lines) if BULLET.match(line.text)]
    if not listed and len(lines) >= 4 and all(split_name(line, by_sentence=True)[0] for line in lines):
        # "Wounds" is a title, where "Leg wound" is a row.
        is_titled = lines[0].is_heading or says("list_title", lines[0].text)
        listed = list(range(is_titled, len(lines)))
    for number, n in enumerate(listed if len(listed) > 1 else (), 1):
        rows[n] = [Cell(str(number)), Cell(BULLET.sub("", lines[n].text), BULLET.sub("", lines[n].lead))]
    return sheet._replace(rows=rows)


def _grids_in(sheet: Sheet) -> Iterator[Grid]:
    header: Cells = ()
    for above, rows in _split_stacked_tables(list(filter(_texts, sheet.rows))):
        limits.check_row_count(len(rows))
        # A header has several cells, or one that is not above the ranges. A table with none has the one before.
        wide = [n for n, row in enumerate(above) if len(_texts(row)) > 1]
        if wide or (above and rows[0][0].text and not above[-1][0].text):
            known = {n: sum(map(bool, map(known_header, _texts(above[n])))) for n in wide[-NEARBY_LINES:]}
            at = max(reversed(known), key=known.__getitem__, default=len(above) - 1)
            rows = [above[n] for n in wide if n > at] + rows
            header, above = above[at], above[:at]
        width, lines = max(map(len, [header, *rows])), [cell for row in above for cell in row if cell.text]
        headings = [*(cell.text for cell in header), *[""] * (width - len(header))]
        about = "\n".join(_texts(lines[-NEARBY_LINES:]))
        title = title_among(lines) or sheet.title
        yield from split(Grid(title, headings, cut(rows, range(width)), about), above)


def _split_stacked_tables(rows: list[Cells]) -> Iterator[tuple[list[Cells], list[Cells]]]:
    """Yields (rows above, own rows) for each table. A new one starts where ranges restart, or under a header."""
    numbers = [{n for n, cell in enumerate(row) if is_range(cell.text)} for row in rows]
    counts = Counter(n for columns in numbers for n in columns)
    if not (numeric := sorted(n for n, count in counts.items() if 2 * count > max(counts.values()))):
        return
    above, body, between, seen = list[Cells](), list[Cells](), list[Cells](), set[str]()

    def range_of(row: Cells) -> str:
        return "".join(_texts(row[numeric[0] : numeric[0] + 1]))

    def is_header(row: Cells) -> bool:
        return len(_texts(row)) > 1 and role_named(range_of(row)) == "range"

    def belongs(row: Cells) -> bool:
        """Returns whether a row with no range is part of the table, and not prose or the header again."""
        if len(_texts(row)) == 1:
            return not _texts(row[: numeric[0] + 1])
        return bool(re.fullmatch(rf"(?i)|\d.*|{STAGE}", range_of(row))) and row not in above[-2:]

    for row, columns in zip(rows, numbers, strict=True):
        if columns.isdisjoint(numeric) or (not body and (is_header(row) or len(_texts(row)) < 2)):
            between.append(row)
            continue
        has_new_header = between and is_header(between[-1]) and between[-1] not in above
        if body and (has_new_header or (between and range_of(row) in seen)):
            yield above, body
            body, seen = [], set()
        above, between = (above, between) if body else (between, [])
        body += [*filter(belongs, between), row]
        between = []
        seen.update(filter(None, [range_of(row)]))
    if body:
        yield above, [*body, *filter(belongs, between)]


def _is_rolled_on(grid: Grid, is_list: bool) -> int:
    """Returns YES, PERHAPS or NO: whether a grid is a table to roll on."""
    roles = [column.role for column in grid.columns]
    if "range" not in roles:
        is_weighted = "weight" in roles and not says("for_sale", " ".join(grid.header))
        return YES if "low" in roles else PERHAPS if is_weighted else NO
    header, cells, _ = grid.columns[at := roles.index("range")]
    if role_named(header) == "range" and (dice_in(header) or set(roles[:at]) <= {"ignore"}):
        return YES
    ranges = [ends for cell in cells for ends in ranges_in(cell.text)]
    has_spans, lows = any(low != high for low, high in ranges), sorted(low or 0 for low, _ in ranges)
    counts_up = len(lows) > 1 and lows == list(range(lows[0], lows[0] + len(lows)))
    if says("not_rolled", header) or not (has_spans or counts_up or set(roles[:at]) <= {"ignore"}):
        return PERHAPS if role_named(header) == "range" else NO
    if has_spans or dice_in(f"{grid.title}\n{grid.about[-300:]}"):
        return YES
    # Steps and footnotes are numbered too, but they are few and have no names.
    named = sum(bool(split_name(row[-1], by_sentence=False)[0]) for row in grid.rows) if is_list else 0
    is_steps = is_list and len(lows) not in DIE_SIZES[1:] and named <= max(2, len(lows) / 2)
    return PERHAPS if is_steps or (len(header) > 3 and not known_header(header)) else YES


def _with_leftovers(grids: list[Grid], sheets: Sequence[Sheet]) -> list[Grid]:
    """Returns the grids with the text that lay outside them.

    A paragraph that starts with a row's name joins that row. The rest goes in the first grid's `left_out`.
    """

    def name_of(row: Cells) -> str:
        words = next((cell for cell in row if cell.text and not is_range(cell.text)), Cell())
        return split_name(words, by_sentence=True)[0].casefold()

    names = {name_of(row) for grid in grids for row in grid.rows} - {""}
    used = {id(cell) for grid in grids for row in grid.rows for cell in row}
    titles = {t.rstrip(":") for g in grids for t in ("", g.title, g.title.rpartition(": ")[0], *g.header)}
    described, left_out, heading = defaultdict[str, list[str]](list), list[str](), ""
    for row in (row for sheet in sheets for row in sheet.rows if _texts(row)):
        line = _as_line(row)
        if all(id(cell) in used or cell.text.rstrip(":") in titles for cell in row):
            heading = ""
        elif (name := name_of([line])) in names:
            described[name].append(rest := split_name(line, by_sentence=True)[1])
            heading = "" if rest else name
        elif heading and not line.is_heading:
            described[heading].append(line.text)
        elif not STATES_ROLE.match(line.text):
            heading = ""
            left_out.append(line.text)
    for n, grid in enumerate(grids):
        texts = ["\n".join(described[name_of(row)]).strip() for row in grid.rows] if described else []
        if any(texts):
            rows = [[*row, Cell(text)] for row, text in zip(grid.rows, texts, strict=True)]
            grids[n] = replace(grid, header=[*grid.header, "Description"], rows=rows)
    return [replace(grid, left_out=tuple(left_out)) for grid in grids[:1]] + grids[1:]

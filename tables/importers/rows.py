"""Reads a grid's rows: each one's range, name, link and location."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from rules.cells.columns import STAGE
from rules.notation.rule_list import Rules, rule_lines
from rules.tables.coverage import totals_in_words
from rules.tables.ranges import Range, closed, write_range
from rules.tables.table import Row
from rules.values import MAX_NAME
from tables.importers.endings import read_ending
from tables.importers.grids import RANGES, STAGES, Grid, role_named
from tables.importers.limits import Unreadable, check_row_count, check_row_text, quoted
from tables.importers.markup import Cell, Cells
from tables.importers.names import TableNames, is_body_part, shortened, split_names
from tables.importers.ranges import date_as_range, ranges_in
from tables.importers.row_names import RowNames
from tables.importers.wounds import PROSE, USUAL_DC, Part, Parts, WoundReader

WOUND_ROLES = {*STAGES, "dc", "heals", "lethal", "limit", "treatment"}
LABEL = re.compile(r"(?:^|(?<=[.;,] ))((?:[^\W\d]+ ){0,2}[^\W\d]+): *", re.M)
SIDES = ("", "left", "right", "front", "back", "both")
GIVEN_A_DC = f"DC {USUAL_DC} is suggested for the rows that need a DC and give none: {{}}."
# A row's range, which is None for a stage, and its parts.
Placed = tuple[Range | None, Parts]


class RowReader:
    """Reads the rows of one grid, and collects what the preview has to say about them."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.targets = grid, TableNames(grid.targets)
        self.roles = {column.role for column in grid.columns}
        self.warnings, self.left_out = list(grid.warnings), list(grid.left_out)
        self.given_a_dc: list[Range] = []
        # The rules in the Rules column, by the start of a row's range and its name.
        self.written_rules: dict[tuple[int | None, str], Rules] = {}

    @cached_property
    def rows(self) -> list[Row]:
        """The rows, sorted by range unless the grid is Woundbook's own export."""
        if self.roles.isdisjoint([*RANGES, "weight"]):
            raise Unreadable("No column holds the ranges, such as 1-3, or weights. Choose one.")
        records = [self._parts_of(cells) for cells in self.grid.rows]
        placed = (
            list(self._assign_ranges_by_weight(records))
            if self.roles.isdisjoint(RANGES)
            else self._read_written_ranges(records)
        )
        check_row_count(len(placed))
        names = self._take_names(placed)
        of_locations = self._are_locations(names, placed)
        rows = self._build_rows(names, placed, of_locations)
        if self.given_a_dc:
            self.warnings.append(GIVEN_A_DC.format(totals_in_words(self.given_a_dc)))
        if not self.grid.exported_as:
            rows.sort(key=lambda row: (row.stage, closed((row.low, row.high))))
        return rows

    def _parts_of(self, cells: Cells) -> Parts:
        parts = Parts()
        for (header, _, role), cell in zip(self.grid.columns, cells, strict=True):
            name, _, rest = cell.text.partition("\n")
            # Lines under a name say what the wound does, unless they are the name itself, wrapped.
            if role == "name" and rest and not rest[0].islower():
                parts += [Part(role, header, name), Part("effects", "", rest)]
            elif cell.text and role != "ignore":
                parts.append(Part(role, header, cell.text, cell.lead))
        return parts

    def _assign_ranges_by_weight(self, records: list[Parts]) -> Iterator[Placed]:
        total = 0
        for parts in records:
            if weight := re.fullmatch(r"([1-9][0-9]{0,8})(?:\.0)?", parts.text("weight")):
                yield (total + 1, total := total + int(weight[1])), parts
            else:
                self._leave_out(parts, "its weight is not a whole number above 0")

    def _read_written_ranges(self, records: list[Parts]) -> list[Placed]:
        """Returns a row for each range that is written. A row with no range and no name joins the one above."""
        written = [_written_range(parts) for parts in records]
        highest = max([0, *(high or 0 for text in written if text != "00" for _, high in ranges_in(text))])
        found: list[Placed] = []
        for text, parts in zip(written, records, strict=True):
            ranges = list(ranges_in(text))
            if text in ("0", "00") and found and highest in (9, 99):
                ranges = [(highest + 1, highest + 1)]
            elif text == "00" and not found and highest < 99:
                ranges = [(0, 0)]
            elif not ranges and (date := date_as_range(text)):
                ranges = [date]
                self.warnings.append(
                    f"{quoted(text)} is a date, which is ambiguous: a spreadsheet may have made it from the "
                    f"range {write_range(*date)}, and it was read as that. Check it."
                )
            # Cells that span rows repeat their range and their name.
            name, (ends, above) = parts.text("name"), found[-1] if found else (None, Parts())
            if above and (ranges == [ends] and name == above.text("name") if name else not text):
                above += [part for part in parts if part not in above]
            elif ranges or text.lower() == STAGE:
                found += [(ends, Parts(parts)) for ends in ranges] or [(None, parts)]
            elif parts:
                self._leave_out(parts, f"{quoted(text)} is not a range" if text else "it has no range")
        return found

    def _leave_out(self, parts: Parts, cause: str) -> None:
        self.warnings.append(f"The row {quoted(parts.text('name', *PROSE))} was left out: {cause}.")
        self.left_out.append(", ".join(part.text for part in parts))

    def _take_names(self, placed: list[Placed]) -> list[str]:
        """Returns each row's name. It also removes the name from the row's prose, and splits that at its labels."""
        names = [parts.text("name") for _, parts in placed]
        if self.grid.exported_as:
            return names
        prose = ([p for p in parts if p.role in PROSE and not p.text.isdigit()] for _, parts in placed)
        firsts = [parts[0] if parts else Part("", "", "") for parts in prose]
        for n, (name, rest) in enumerate(split_names([Cell(part.text, part.lead) for part in firsts])):
            parts, first = placed[n][1], firsts[n]
            if first.text and names[n] in ("", name):
                names[n], parts[parts.index(first)] = name, Part(first.role, "", rest)
            parts[:] = [piece for part in parts for piece in _split_at_labels(part) if piece.text]
        return [name or parts.text("location") for name, (_, parts) in zip(names, placed, strict=True)]

    def _are_locations(self, names: list[str], placed: list[Placed]) -> bool:
        """Returns whether a table's rows name parts of the body, and not wounds."""
        if WOUND_ROLES & self.roles or 2 * sum(bool(parts.text(*PROSE)) for _, parts in placed) >= len(names):
            return False
        known = sum(map(is_body_part, names))
        # A beast has parts that no list knows, so under the right title one known part is enough.
        is_titled = known and re.search(r"(?i)\blocations?\b", self.grid.title)
        return bool("location" in self.roles or 3 * known >= 2 * len(names) or is_titled)

    def _build_rows(self, names: list[str], placed: list[Placed], of_locations: bool) -> list[Row]:
        """Returns the rows. One that would become a row with no wound is read again, as if there were no such row."""
        named = [*zip(names, placed, strict=True)]
        others = RowNames(map(shortened, names))
        rows = [self._build_row(name, *each, of_locations, others) for name, each in named]
        wounds = {row.name for row in rows if row.wound}
        others = RowNames(row.name for row in rows if row.wound)
        for n, (name, (ends, parts)) in enumerate(named):
            if not (wounds.issuperset(rows[n].next_rows) or parts.text("rules")):
                rows[n] = self._build_row(name, ends, parts, of_locations, others)
        return rows

    def _build_row(
        self, name: str, ends: Range | None, parts: Parts, of_locations: bool, others: RowNames
    ) -> Row:
        then = parts.value("then") or self.targets.pointed_to(f"{name}\n{parts.text(*PROSE)}")
        location = parts.value("location")
        row: dict[str, Any] = {"text": parts.as_text(*PROSE)}
        if of_locations:
            is_place = is_body_part(name) or (not then and read_ending(name, "").healing)
            location = location or (name if is_place else "")
        # An empty row does nothing, and nor does one that only names a side or another table.
        elif parts.text(*PROSE, *WOUND_ROLES) or not (then or name.lower() in SIDES):
            row = WoundReader(name, parts, self.roles, bool(self.grid.exported_as), others).fields()
        if len(name) > MAX_NAME:
            self.warnings.append(f"The name {quoted(name)} was shortened. The row's text has all of it.")
            row["text"] = f"{name}\n{row['text']}".strip()
        check_row_text(row["text"])
        low, high = ends or (None, None)
        links = {"location": shortened(location) or None, "then": shortened(then) or None}
        made = Row(low=low, high=high, stage=not ends, name=shortened(name), **(links | row))
        if made.wound and made.wound.dc == USUAL_DC and str(USUAL_DC) not in parts.text("dc", *PROSE):
            self.given_a_dc.append((low, high))
        if written := rule_lines(parts.text("rules").splitlines()):
            self.written_rules[low, made.name] = Rules(made.rules[: len(written)])
        return made


def _written_range(parts: Parts) -> str:
    low, high = parts.text("low"), parts.text("high")
    if low and high:
        return low if low.endswith("+") else f"{low}+" if high == "+" else f"{low} to {high}"
    return low or high or parts.text("range")


def _split_at_labels(part: Part) -> Iterator[Part]:
    """Splits a part of prose at labels such as "Untreated:", giving each labelled piece the role of its label."""
    if part.role not in PROSE or ":" not in part.text:
        yield part
        return
    labels = [
        label for label in LABEL.finditer(part.text) if role_named(label[1]) in (*WOUND_ROLES, "effects")
    ]
    starts = [*(label.start() for label in labels), None]
    yield part._replace(text=part.text[: starts[0]].strip())
    for label, end in zip(labels, starts[1:], strict=True):
        # Effects run to the end of their line, and a single value to the end of its sentence.
        stop = r"\n" if (role := role_named(label[1])) in (*STAGES, "effects") else r"\n|(?<=\.) (?=[A-Z])"
        value, *rest = re.split(stop, part.text[label.end() : end], maxsplit=1)
        yield Part(role, label[1], value.strip(" ,;"))
        yield Part(part.role, "", "".join(rest).strip())

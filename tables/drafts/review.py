"""Finds everything that keeps a draft from being published, and works out the odds of its rows."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property
from itertools import compress
from typing import TypeVar

from pydantic import ValidationError

from rules.cells.columns import read_dice, read_yes_or_no
from rules.cells.rows import ParsedRow, WrittenRow
from rules.notation.steps import Become
from rules.problems import problems
from rules.tables import coverage
from rules.tables.ranges import closed, write_range
from rules.tables.stages import TOO_MANY_STAGES, with_ambiguous_stages, with_too_many_stages
from rules.tables.table import Row, Table
from rules.values import MAX_ROWS
from tables.drafts.draft import HEAD, Draft
from tables.drafts.rows import parse_row

CLASH = "Two people typed here at once. Choose which to keep."
# Takes the key of a table that a row leads to, and returns what is wrong with that link, if anything.
LinkCheck = Callable[[str], str | None]
T = TypeVar("T")


class Review:
    """A draft's faults. It has a `table` once every cell can be read, so one with a gap can still be test-rolled.

    `source` is the table that the draft was written from, if nobody has changed it since.
    """

    def __init__(self, draft: Draft, link_fault: LinkCheck, source: Table | None = None) -> None:
        self.draft = draft
        lines = draft.rows if source else [line for line in draft.rows if line.is_filled]
        parsed = map(WrittenRow, source.rows) if source else map(parse_row, lines)
        self.parsed_rows: dict[str, ParsedRow] = {
            line.id: row for line, row in zip(lines, parsed, strict=True)
        }
        self.ranges = {
            id: row.values["range"] for id, row in self.parsed_rows.items() if row.values.get("range")
        }
        # By line and column. A fault of the whole table has no column.
        self.faults: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        self.adds_wounds = bool(self._read_heading("adds_wounds", read_yes_or_no))
        self.dice = self._read_heading("dice", read_dice)
        self.table = self._build_table()
        self._check_ranges()
        self._check_rows(link_fault)
        for line in (draft.head, *draft.rows):
            for column in () if line.removed else line.clashes:
                self.faults[line.id, column].append(CLASH)

    @property
    def problems(self) -> list[str]:
        """Each distinct fault, as a sentence."""
        return list(dict.fromkeys(sentence for sentences in self.faults.values() for sentence in sentences))

    @cached_property
    def become(self) -> set[str]:
        """The case-folded names of the rows that a wound can turn into."""
        values = [parsed.values for parsed in self.parsed_rows.values()]
        names = [row[column] for row in values for column in ("pushed", "survived") if column in row]
        steps = (step for row in values if "rules" in row for step in row["rules"].steps)
        return {name.casefold() for name in [*names, *(s.row for s in steps if isinstance(s, Become))]}

    def odds(self, wounds: int) -> dict[str, Fraction]:
        """Returns each row's chance by its id, for a character with that many open wounds."""
        if not self.dice:
            return {}
        chances = coverage.row_odds(self.dice, list(self.ranges.values()), wounds * self.adds_wounds)
        return dict(zip(self.ranges, chances, strict=True))

    def out_of_reach(self) -> set[str]:
        """Returns the ids of the rows that the dice cannot reach. A modifier may, so this is no fault."""
        if not self.dice:
            return set()
        unreached = coverage.out_of_reach(self.dice, list(self.ranges.values()), self.adds_wounds)
        return set(compress(self.ranges, unreached))

    def _read_heading(self, column: str, read: Callable[[str], T]) -> T | None:
        """Returns the value of a heading's cell, or records its fault and returns None."""
        try:
            return read(self.draft.head[column].strip())
        except ValueError as error:
            self.faults[HEAD, column].append(str(error))
            return None

    def _build_table(self) -> Table | None:
        """Records the heading's faults, and returns the table if every cell can be read."""
        head, rows = self.draft.head, [parsed.row for parsed in self.parsed_rows.values()]
        fields = {"name": head["name"], "role": head["role"], "adds_wounds": self.adds_wounds}
        if not 1 <= len(rows) <= MAX_ROWS:
            sentence = f"A table has at most {MAX_ROWS:,} rows." if rows else "Fill in a row."
            self.faults[HEAD, ""].append(sentence)
        elif all(row and row.stage for row in rows):
            self.faults[HEAD, ""].append("Give at least one row a range.")
        try:
            # With dummy dice and rows, so that the heading is checked whatever else is wrong.
            table = Table.model_validate(fields | {"dice": self.dice or "1d1", "rows": [Row()]})
        except ValidationError as error:
            for problem in problems(error):
                sentence = "Name the table." if problem.type == "string_too_short" else problem.sentence
                self.faults[HEAD, problem.field].append(sentence)
            return None
        return table.model_copy(update={"rows": tuple(rows)}) if all(rows) and not self.faults else None

    def _check_ranges(self) -> None:
        """Records each gap and overlap as a fault of a row that could fix it. Gaps are found only with valid dice."""
        ranges = list(self.ranges.values())
        rising = sorted((*closed(ends), id) for id, ends in self.ranges.items())
        for low, high in coverage.gaps(self.dice, ranges, self.adds_wounds) if self.dice and rising else ():
            after = min(bisect_left(rising, high, key=lambda row: row[0]), len(rising) - 1)
            self.faults[rising[after][2], "range"].append(f"Gap: no row covers {write_range(low, high)}.")
        overlaps = coverage.overlaps(ranges)
        for low, high, id in rising:
            at = bisect_left(overlaps, low, key=lambda ends: closed(ends)[1])
            if at < len(overlaps) and closed(overlaps[at])[0] <= high:
                self.faults[id, "range"].append(f"Rows overlap at {write_range(*overlaps[at])}.")

    def _check_rows(self, link_fault: LinkCheck) -> None:
        """Records the faults of the rows' cells, and of their links to other rows and tables."""
        values = [parsed.values for parsed in self.parsed_rows.values()]
        wounds = {row.values.get("name", "").casefold() for row in self.parsed_rows.values() if row.has_wound}
        links = {key: link_fault(key) for key in {row["then"] for row in values if "then" in row}}
        for id, parsed in self.parsed_rows.items():
            link = parsed.faults.get("then") or links.get(parsed.values.get("then"))
            faults = parsed.faults | {"then": link}
            for column in ("pushed", "survived"):
                if (name := parsed.values.get(column)) and name.casefold() not in wounds:
                    faults[column] = f"No row with a wound is named “{name}”."
            for name in parsed.row.next_rows if parsed.row else ():
                if name.casefold() not in wounds:
                    faults["rules"] = f"No row with a wound is named “{name}”."
            for column, sentence in faults.items():
                if sentence:
                    self.faults[id, column].append(sentence)
        rows = {id: parsed.row for id, parsed in self.parsed_rows.items() if parsed.row}
        ids = list(rows)
        for index in with_too_many_stages(list(rows.values())):
            self.faults[ids[index], "rules"].append(TOO_MANY_STAGES)
        for index, sentence in with_ambiguous_stages(list(rows.values())):
            self.faults[ids[index], "rules"].append(sentence)
        has_locations = any(row.keys() & {"location", "then"} for row in values)
        if self.draft.head["role"] == "location" and values and not has_locations:
            self.faults[HEAD, "role"].append("Give the rows their locations.")

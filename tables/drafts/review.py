"""Everything that keeps a draft from being published, cell by cell, and the odds of its rows."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from itertools import compress
from typing import TypeVar

from pydantic import ValidationError

from rules.problems import problems
from rules.tables import coverage
from rules.tables.table import Row, Table
from rules.values import MAX_ROWS
from tables.drafts.cells import read_dice, read_yes
from tables.drafts.draft import HEAD, Draft
from tables.drafts.range_faults import span_faults
from tables.drafts.rows import meaning_of

CLASH = "Two people typed here at once. Choose which to keep."
# Says what is wrong with leading to the table of that key, if anything is.
LinkCheck = Callable[[str], str | None]
T = TypeVar("T")


class Review:
    """`table` is there once every cell can be read, so that a table with a gap can still be tried out."""

    def __init__(self, draft: Draft, link_fault: LinkCheck) -> None:
        self.draft = draft
        self.meanings = {line.id: meaning_of(line) for line in draft.rows if line.counts}
        self.ranges = {id: m.values["range"] for id, m in self.meanings.items() if "range" in m.values}
        # By line and column. A fault of the whole table has no column.
        self.faults: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        self.adds_wounds = bool(self._heading("adds_wounds", read_yes))
        self.dice = self._heading("dice", read_dice)
        self.table = self._table()
        for id, sentence in span_faults(self.dice, self.ranges, self.adds_wounds):
            self.faults[id, "range"].append(sentence)
        self._check_rows(link_fault)
        for line in (draft.head, *draft.rows):
            for column in () if line.removed else line.clashes:
                self.faults[line.id, column].append(CLASH)

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(sentence for sentences in self.faults.values() for sentence in sentences))

    def odds(self, wounds: int) -> dict[str, Fraction]:
        """By row id."""
        if not self.dice:
            return {}
        chances = coverage.row_odds(self.dice, list(self.ranges.values()), wounds * self.adds_wounds)
        return dict(zip(self.ranges, chances, strict=True))

    def out_of_reach(self) -> set[str]:
        """The ids of the rows that the dice cannot land in. A modifier may, so they are no fault."""
        if not self.dice:
            return set()
        unreached = coverage.out_of_reach(self.dice, list(self.ranges.values()), self.adds_wounds)
        return set(compress(self.ranges, unreached))

    def _heading(self, column: str, read: Callable[[str], T]) -> T | None:
        try:
            return read(self.draft.head[column].strip())
        except ValueError as error:
            self.faults[HEAD, column].append(str(error))
            return None

    def _table(self) -> Table | None:
        head, rows = self.draft.head, [meaning.row for meaning in self.meanings.values()]
        fields = {"name": head["name"], "role": head["role"], "adds_wounds": self.adds_wounds}
        if not 1 <= len(rows) <= MAX_ROWS:
            self.faults[HEAD, ""].append(
                f"A table has at most {MAX_ROWS:,} rows." if rows else "Fill in a row."
            )
        try:
            # With stand-ins for the rest, so that the heading is checked whatever else is wrong.
            table = Table.model_validate(fields | {"dice": self.dice or "1d1", "rows": [Row()]})
        except ValidationError as error:
            for problem in problems(error):
                sentence = "Name the table." if problem.type == "string_too_short" else problem.sentence
                self.faults[HEAD, problem.field].append(sentence)
            return None
        return table.model_copy(update={"rows": tuple(rows)}) if all(rows) and not self.faults else None

    def _check_rows(self, link_fault: LinkCheck) -> None:
        values = [meaning.values for meaning in self.meanings.values()]
        wounds = {m.values.get("name", "").casefold() for m in self.meanings.values() if m.has_wound}
        links = {key: link_fault(key) for key in {row["then"] for row in values if "then" in row}}
        for id, meaning in self.meanings.items():
            faults = meaning.faults | {
                "then": meaning.faults.get("then") or links.get(meaning.values.get("then"))
            }
            for column in ("pushed", "survived"):
                if (name := meaning.values.get(column)) and name.casefold() not in wounds:
                    faults[column] = f"No row with a wound is named “{name}”."
            for column, sentence in faults.items():
                if sentence:
                    self.faults[id, column].append(sentence)
        places = any(row.keys() & {"location", "then"} for row in values)
        if self.draft.head["role"] == "location" and values and not places:
            self.faults[HEAD, "role"].append("Give the rows their locations.")

"""A row of cells read as the rules' row, or as faults in those cells."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from rules.problems import first_problem
from rules.tables.table import Healing, Row, WoundKind
from rules.values import MAX_NOTE, MAX_ROWS
from tables.drafts.cells import HOW_IT_HEALS, READERS
from tables.drafts.columns import GRADES, OF_A_WOUND
from tables.drafts.draft import Line

MAX_CELL = 10 * MAX_NOTE


class Meaning:
    """`values` and `faults` are by column. There is a `row` only if there are no faults."""

    def __init__(self, cells: dict[str, str]) -> None:
        self.values: dict[str, Any] = {}
        self.faults: dict[str, str] = {}
        for column, text in ({"range": ""} | cells).items():
            with self._blaming(column):
                if len(text) > MAX_CELL:
                    raise ValueError(f"A cell holds at most {MAX_CELL:,} characters.")
                self.values[column] = READERS[column](text)
        self.has_wound = bool(self.faults.keys() & OF_A_WOUND or any(map(self.values.get, OF_A_WOUND)))
        wound = self._wound() if self.has_wound and not self.faults.keys() & OF_A_WOUND else None
        self.row = None if self.faults else self._row(wound)

    @contextmanager
    def _blaming(self, column: str) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            self.faults[column] = (
                first_problem(error).sentence if isinstance(error, ValidationError) else str(error)
            )

    def _given(self, *columns: str) -> dict[str, Any]:
        return {column: self.values[column] for column in columns if column in self.values}

    def _row(self, wound: WoundKind | None) -> Row:
        low, high = self.values["range"]
        given = self._given("name", "text", "at_once", "location", "then", "name_ideas")
        return Row(low=low, high=high, wound=wound, **given)

    def _wound(self) -> WoundKind | None:
        if not (healing := self._healing()):
            return None
        lasting, leaves = self._given(*GRADES), self.values.get("leaves")
        if effects := self.values.get("lasting"):
            leaves = leaves or "severe"
            lasting[leaves] = effects + lasting.get(leaves, ())
        given = self._given("severity", "dc", "until_treated", "until_healed", "pushed", "survived")
        with self._blaming("dc"):
            return WoundKind.model_validate(
                {"healing": healing, "leaves": leaves, "lasting": lasting, **given}
            )
        return None

    def _healing(self) -> Healing | None:
        # As in an import, a DC with no time means weekly recovery.
        healing = self.values.get("heals", Healing(by="weekly") if "dc" in self.values else None)
        if healing is None:
            said_none = "heals" in self.values
            self.faults["heals"] = "Other cells give this row a wound." if said_none else HOW_IT_HEALS
            return None
        with self._blaming("care" if "care" in self.values else "stalls"):
            return Healing(**dict(healing) | self._given("care", "stalls"))
        return None


def meaning_of(line: Line) -> Meaning:
    cells = {column: words for column, text in line.cells.items() if (words := text.strip())}
    return Meaning(cells) if sum(map(len, cells.values())) > MAX_NOTE else _meaning(tuple(cells.items()))


# Every keystroke reviews the whole table, and all but one row are as they were. Long rows are not kept.
@lru_cache(maxsize=5 * MAX_ROWS)
def _meaning(cells: tuple[tuple[str, str], ...]) -> Meaning:
    return Meaning(dict(cells))

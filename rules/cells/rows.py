"""Parses the text of a row's cells into a `Row`, or into a message for each cell that is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from rules.cells.columns import GRADES, HOW_IT_HEALS, READERS, WOUND_COLUMNS
from rules.problems import first_problem
from rules.tables.table import Healing, Row, WoundKind
from rules.values import MAX_NOTE

MAX_CELL = 10 * MAX_NOTE


class ParsedRow:
    """A row's cells once parsed: their `values` and `faults` by column, and the `row` if there are no faults."""

    def __init__(self, cells: dict[str, str]) -> None:
        self.values: dict[str, Any] = {}
        self.faults: dict[str, str] = {}
        for column, text in ({"range": ""} | cells).items():
            with self._catching(column):
                if len(text) > MAX_CELL:
                    raise ValueError(f"A cell holds at most {MAX_CELL:,} characters.")
                self.values[column] = READERS[column](text)
        self.has_wound = bool(self.faults.keys() & WOUND_COLUMNS or any(map(self.values.get, WOUND_COLUMNS)))
        wound = self._build_wound() if self.has_wound and not self.faults.keys() & WOUND_COLUMNS else None
        self.row = None if self.faults else self._build_row(wound)

    @contextmanager
    def _catching(self, column: str) -> Iterator[None]:
        """Records a ValueError that is raised inside it as the column's fault."""
        try:
            yield
        except ValidationError as error:
            self.faults[column] = first_problem(error).sentence
        except ValueError as error:
            self.faults[column] = str(error)

    def _values_in(self, *columns: str) -> dict[str, Any]:
        """Returns the values of the named columns, leaving out any that is not filled in."""
        return {column: self.values[column] for column in columns if column in self.values}

    def _build_row(self, wound: WoundKind | None) -> Row | None:
        """Returns the row, or records a fault and returns None."""
        is_stage, (low, high) = not self.values["range"], self.values["range"] or (None, None)
        given = self._values_in("name", "text", "at_once", "location", "then", "name_ideas", "rules")
        with self._catching("name" if wound else "heals"):
            return Row(low=low, high=high, stage=is_stage, wound=wound, **given)
        return None

    def _build_wound(self) -> WoundKind | None:
        """Returns the row's wound, or records a fault and returns None."""
        if not (healing := self._build_healing()):
            return None
        lasting, leaves = self._values_in(*GRADES), self.values.get("leaves")
        if effects := self.values.get("lasting"):
            leaves = leaves or "severe"
            lasting[leaves] = effects + lasting.get(leaves, ())
        given = self._values_in("severity", "dc", "until_treated", "until_healed", "pushed", "survived")
        with self._catching("dc"):
            return WoundKind.model_validate(
                {"healing": healing, "leaves": leaves, "lasting": lasting, **given}
            )
        return None

    def _build_healing(self) -> Healing | None:
        """Returns how the row's wound heals, or records a fault and returns None."""
        # As in an import, a DC with no time means weekly recovery.
        healing = self.values.get("heals", Healing(by="weekly") if "dc" in self.values else None)
        if healing is None:
            said_none = "heals" in self.values
            self.faults["heals"] = "Other cells give this row a wound." if said_none else HOW_IT_HEALS
            return None
        with self._catching("care" if "care" in self.values else "stalls"):
            return Healing(**dict(healing) | self._values_in("care", "stalls"))
        return None


class WrittenRow(ParsedRow):
    """A `ParsedRow` that is made straight from a `Row`, to save parsing cells that were just written from it."""

    def __init__(self, row: Row) -> None:
        fields = vars(row) | (vars(row.wound) if row.wound else {})
        self.values = {column: value for column, value in fields.items() if value and column in READERS}
        self.values["range"] = None if row.stage else (row.low, row.high)
        self.faults, self.has_wound, self.row = {}, bool(row.wound), row

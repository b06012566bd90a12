"""Parses a row of cells into the rules' row, or into the faults of those cells."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from rules.problems import first_problem
from rules.tables.table import Healing, Row, WoundKind
from rules.values import MAX_NOTE, MAX_ROWS
from tables.drafts.cells import HOW_IT_HEALS, READERS
from tables.drafts.columns import GRADES, WOUND_COLUMNS
from tables.drafts.draft import Line

MAX_CELL = 10 * MAX_NOTE


class ParsedRow:
    """The `values` and `faults` of a row's cells, by column. It has a `row` only if there are no faults."""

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
        """Returns the values of those columns that are filled in."""
        return {column: self.values[column] for column in columns if column in self.values}

    def _build_row(self, wound: WoundKind | None) -> Row:
        low, high = self.values["range"]
        given = self._values_in("name", "text", "at_once", "location", "then", "name_ideas")
        return Row(low=low, high=high, wound=wound, **given)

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


def parse_row(line: Line) -> ParsedRow:
    """Parses a line's cells. The result is cached, unless the row is long."""
    cells = {column: words for column, text in line.cells.items() if (words := text.strip())}
    return (
        ParsedRow(cells) if sum(map(len, cells.values())) > MAX_NOTE else _parse_cached(tuple(cells.items()))
    )


# Every save reviews the whole table, though it seldom changes more than one row.
@lru_cache(maxsize=5 * MAX_ROWS)
def _parse_cached(cells: tuple[tuple[str, str], ...]) -> ParsedRow:
    return ParsedRow(dict(cells))

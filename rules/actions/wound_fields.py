"""The fields that the actions which add and change a wound have in common."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, ValidationError

from rules.action_base import ChoiceOf
from rules.engine import wounds
from rules.errors import Refused, require
from rules.problems import first_problem
from rules.scene import Scene
from rules.state import Wound
from rules.tables.table import Healing, Row, Table, WoundKind
from rules.time import day_of, morning_of
from rules.values import Name, Value

Day = Annotated[int, Field(ge=1, le=10_000_000), ChoiceOf("day")]
# Day 0 is the day before day 1.
PastDay = Annotated[int, Field(ge=-10_000_000, le=10_000_000), ChoiceOf("past_day")]


def past_morning(day: int, now: int, field: str) -> int:
    """Returns the morning of that day, or raises `Refused` if it is after `now`."""
    require(day <= day_of(now), "That day has not come yet.", field)
    return morning_of(day)


class TableRow(Value):
    """A table's row, by its name."""

    table: Name
    row: Name

    def find(self, scene: Scene) -> tuple[Table, Row, WoundKind]:
        """Returns the table, the row and its wound, or raises `Refused`."""
        table = scene.table(self.table)
        row = table.wound_row(self.row)
        if row is None or row.wound is None:
            raise Refused(f"“{table.name}” has no wound called “{self.row}”.", "like")
        return table, row, row.wound


def changed_kind(base: WoundKind, changes: Mapping[str, Any]) -> WoundKind:
    """Returns `base` with the changes that belong to a wound's kind, or raises `Refused` if invalid."""
    parts = {field: value for field, value in changes.items() if field in WoundKind.model_fields}
    try:
        if "healing" in parts:
            parts["healing"] = _changed_healing(base.healing, parts["healing"])
        return wounds.changed(base, **parts)
    except ValidationError as error:
        problem = first_problem(error)
        raise Refused(problem.sentence, problem.field or "dc") from None


def _changed_healing(old: Healing, new: Healing) -> Healing:
    """Returns the new healing, with the old one's other parts kept if it heals in the same way."""
    if new.by != old.by:
        return new
    return Healing(**dict(old) | {field: getattr(new, field) for field in new.model_fields_set})


def require_stages(wound: Wound) -> None:
    """Raises `Refused` if one of the wound's rules would turn it into a row that is not in `wound.becomes`."""
    for name in Row(wound=wound.kind, rules=wound.rules).next_rows:
        require(
            wound.row_called(name), f"It cannot become “{name}”, which is no stage of its table.", "rules"
        )

"""A table written out as the cells of a draft."""

from rules.notation.phrases import write_effects
from rules.tables.ranges import write_range
from rules.tables.table import Role, Row, Table, WoundKind
from tables.drafts.columns import YES
from tables.drafts.draft import HEAD, Draft, Line
from tables.drafts.notation import write_care, write_ideas, write_place

STARTING_ROWS = 4


def draft_of(table: Table) -> Draft:
    head = {
        "name": table.name,
        "role": table.role,
        "dice": table.dice,
        "adds_wounds": YES * table.adds_wounds,
    }
    return Draft(head=Line(id=HEAD, cells=head), rows=[Line(cells=cells_of(row)) for row in table.rows])


def blank_draft(role: Role) -> Draft:
    head = Line(id=HEAD, cells={"role": role, "dice": "1d20"})
    return Draft(head=head, rows=[Line() for _ in range(STARTING_ROWS)])


def cells_of(row: Row) -> dict[str, str]:
    cells = {
        "range": write_range(row.low, row.high),
        "name": row.name,
        "text": row.text,
        "at_once": write_effects(row.at_once),
        "location": write_place(row.location),
        "then": row.then or "",
        "name_ideas": write_ideas(row.name_ideas),
        **(_wound_cells(row.wound) if row.wound else {}),
    }
    return {column: text for column, text in cells.items() if text}


def _wound_cells(wound: WoundKind) -> dict[str, str]:
    return {
        "heals": str(wound.healing),
        "dc": str(wound.dc or ""),
        "severity": wound.severity or "",
        "until_treated": write_effects(wound.until_treated),
        "until_healed": write_effects(wound.until_healed),
        "leaves": wound.leaves or "",
        "care": write_care(wound.healing.care),
        "stalls": YES * wound.healing.stalls,
        "pushed": wound.pushed or "",
        "survived": wound.survived or "",
        **{
            "lasting" if grade == wound.leaves else grade: write_effects(effects)
            for grade, effects in wound.lasting.items()
        },
    }

"""What an entry's cells say: the values in them, and the words that are left over."""

import re
from typing import get_args

from rules.notation.phrases import NOTHING, read_healing
from rules.tables.table import Grade, Healing, Severity
from tables.importers.headers import COLUMN_ROLES, NO_WOUND, ColumnRole
from tables.importers.markup import Cell
from tables.importers.source_rows import SourceRow

# The cells that hold one value, and what each accepts. Anything else in them is kept as text.
SINGLE: dict[ColumnRole, re.Pattern[str]] = {
    "dc": re.compile(r"(?:[a-z]{2,8} ?){0,2}([1-9]\d{0,2})(?:[.,]0+)?", re.I),
    "severity": re.compile(f"({'|'.join(get_args(Severity))})", re.I),
    "leaves": re.compile(f"({'|'.join(get_args(Grade))})", re.I),
}


def single(entry: SourceRow, role: ColumnRole) -> str | None:
    found = SINGLE[role].fullmatch(entry.text(role))
    return found[1].lower() if found else None


def value(entry: SourceRow, role: ColumnRole) -> str:
    return "" if NOTHING.fullmatch(entry.text(role)) else entry.text(role)


def healing_of(entry: SourceRow) -> Healing | None:
    """The unit may be in the header, as in "Healing (days)"."""
    for header, cell in entry.cells.get("healing", ()):
        unit = re.search(r"(?i)(?:round|minute|hour|day|week|month)s", header)
        return read_healing(cell.text) or (read_healing(f"{cell.text} {unit[0]}") if unit else None)
    return None


def makes_no_wound(entry: SourceRow) -> bool:
    return entry.text("healing").lower() == NO_WOUND


def prose_of(entry: SourceRow) -> list[Cell]:
    return [cell for _, cell in _labelled(entry) if not _is_number(cell)]


def full_text(entry: SourceRow) -> str:
    """The row's prose, and every other cell that could not be read as what its column is for."""
    cells = _labelled(entry)
    first = cells[0][0] if cells and not _is_number(cells[0][1]) else COLUMN_ROLES["text"]
    lines = [f"{header}: {cell.text}" if header and header != first else cell.text for header, cell in cells]
    unread = [role for role in SINGLE if not single(entry, role)]
    if not (healing_of(entry) or makes_no_wound(entry)):
        unread.append("healing")
    return "\n".join([*lines, *(f"{COLUMN_ROLES[r]}: {entry.text(r)}" for r in unread if value(entry, r))])


def _labelled(entry: SourceRow) -> list[tuple[str, Cell]]:
    """Words before bare numbers, so that a row's first words are never its page or id."""
    cells = [pair for role, pairs in entry.cells.items() if role in ("text", "effects") for pair in pairs]
    return sorted(cells, key=lambda pair: _is_number(pair[1]))


def _is_number(cell: Cell) -> bool:
    return not re.search(r"[^\W\d]", cell.text)

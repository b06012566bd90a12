"""A draft, and how several people type into one.

An edit says what its cell held when the typing began. If someone else has changed that cell since, both texts
are kept as a clash for either of them to settle.
"""

from collections.abc import Sequence
from hashlib import blake2s
from typing import NamedTuple

from pydantic import Field

from campaigns.secrets import new_id
from rules.errors import Refused
from rules.tables.ranges import FAR, closed, read_range
from rules.validation import Model
from rules.values import MAX_ROWS
from tables.drafts.columns import COLUMNS, HEADING

HEAD = "table"
MAX_LINES = 2 * MAX_ROWS
WRITERS_REMEMBERED = 50


def mark_of(text: str) -> str:
    """Stands for a cell's text in a field's name."""
    return blake2s(text.encode(), digest_size=5).hexdigest()


class Edit(NamedTuple):
    line: str
    column: str
    # The mark of the text that the writer started from.
    seen: str
    text: str


class Line(Model):
    """The heading or a row. A writer is one open copy of the editor."""

    id: str = Field(default_factory=new_id)
    cells: dict[str, str] = Field(default_factory=dict)
    # By column: its last writer, and what other writers typed over an older text.
    writers: dict[str, str] = Field(default_factory=dict)
    clashes: dict[str, dict[str, str]] = Field(default_factory=dict)
    # A removed row can be put back until the table is published.
    removed: bool = False

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def counts(self) -> bool:
        return not self.removed and any(text.strip() for text in self.cells.values())

    def write(self, edit: Edit, writer: str) -> None:
        column, is_own = edit.column, self.writers.get(edit.column) == writer
        if edit.text == self[column]:
            if self.clashes.get(column, {}).pop(writer, None) is not None and not self.clashes[column]:
                del self.clashes[column]
        elif is_own or edit.seen == mark_of(self[column]):
            self.cells[column], self.writers[column], self.removed = edit.text, writer, False
        elif edit.seen != mark_of(edit.text):
            self.clashes.setdefault(column, {})[writer], self.removed = edit.text, False

    def rivals(self, column: str) -> list[str]:
        """The texts to choose between, if there is a clash."""
        others = self.clashes.get(column)
        return list(dict.fromkeys([self[column], *others.values()])) if others else []

    def settle(self, column: str, seen: str, chosen: str) -> None:
        """`seen` is the mark of all the rivals together, so that nobody discards a text unread."""
        rivals = self.rivals(column)
        kept = [text for text in rivals if mark_of(text) == chosen]
        if kept and seen == mark_of(repr(rivals)):
            self.cells[column] = kept[0]
            del self.clashes[column]
            self.writers.pop(column, None)


class Draft(Model):
    head: Line
    rows: list[Line]
    # By writer, the number of their last save.
    saves: dict[str, int] = Field(default_factory=dict)

    def line(self, id: str) -> Line | None:
        return next((line for line in (self.head, *self.rows) if line.id == id), None)

    def write(self, edits: Sequence[Edit], writer: str, save: int | None = None) -> None:
        """`save` numbers a writer's requests. Each repeats all unanswered edits, so a late one is ignored."""
        if edits and save is not None:
            if save <= self.saves.get(writer, 0):
                return
            others = [pair for pair in self.saves.items() if pair[0] != writer]
            self.saves = dict([*others, (writer, save)][-WRITERS_REMEMBERED:])
        lines = {line.id: line for line in (self.head, *self.rows)}
        for edit in edits:
            if edit.column not in (HEADING if edit.line == HEAD else COLUMNS):
                continue
            if line := lines.get(edit.line):
                line.write(edit, writer)
            elif edit.seen != mark_of(edit.text):
                # Its row went with a publication or a restored version. The typing gets a new one.
                line = Line(id=edit.line, cells={edit.column: edit.text}, writers={edit.column: writer})
                lines[line.id] = self._insert(len(self.rows), line)

    def add(self, like: Line | None = None) -> Line:
        """An empty row at the end, or one like another just below that one."""
        if sum(not row.removed for row in self.rows) >= MAX_ROWS:
            raise Refused(f"A table has at most {MAX_ROWS:,} rows.")
        line = Line(cells=like.cells | {"range": ""} if like else {})
        return self._insert(self.rows.index(like) + 1 if like else len(self.rows), line)

    def _insert(self, place: int, line: Line) -> Line:
        if len(self.rows) >= MAX_LINES:
            raise Refused(
                f"A draft holds at most {MAX_LINES:,} rows, counting removed ones. Publishing clears those."
            )
        self.rows.insert(place, line)
        return line

    def remove(self, row: Line) -> None:
        if row.counts:
            row.removed = True
        elif not row.removed:
            self.rows.remove(row)

    def sort(self) -> None:
        """Rows with no range go last."""
        self.rows.sort(key=lambda row: closed(read_range(row["range"]) or (FAR, None))[0])

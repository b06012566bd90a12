"""A table's draft, which several people can type into at once.

An edit says what its cell held when the typing began. If someone else has changed that cell since, both texts
are kept as a clash, until either person chooses one.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import blake2s
from operator import le
from typing import NamedTuple

from pydantic import Field

from campaigns.secrets import new_id
from rules.cells.columns import STAGE, YES, cells_of, has_many_effects
from rules.errors import require
from rules.tables.ranges import FAR, closed, read_range
from rules.tables.table import Table
from rules.validation import Model
from rules.values import MAX_ROWS
from tables.drafts.columns import COLUMNS, HEADING
from tables.importers.limits import MAX_RULES_LENGTH, length_of, rules_length

HEAD = "table"
MAX_LINES = 2 * MAX_ROWS
WRITERS_REMEMBERED = 50
# These keep a draft quick to read, and its export small enough to import.
MAX_BYTES = 2_500_000
MAX_LENGTH = 800_000
# Matches no text's hash, so that whatever a writer goes on typing into a clash stays their own side of it.
IN_A_CLASH = "clash"


def text_hash(text: str) -> str:
    """Returns a short hash of a cell's text, with which a form says what text it showed."""
    return blake2s(text.encode(errors="replace"), digest_size=5).hexdigest()


class Edit(NamedTuple):
    """New text for one cell."""

    line: str
    column: str
    # The hash of the text that the writer started from.
    seen: str
    text: str


class Line(Model):
    """The cells of the heading or of a row. A writer is one open copy of the editor."""

    id: str = Field(default_factory=new_id)
    cells: dict[str, str] = Field(default_factory=dict)
    # By column: its last writer, and what each other writer typed without having seen the present text.
    writers: dict[str, str] = Field(default_factory=dict)
    clashes: dict[str, dict[str, str]] = Field(default_factory=dict)
    # A removed row can be put back until the table is published.
    removed: bool = False

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    @property
    def is_filled(self) -> bool:
        """Whether the row belongs in the table: it has some text, and has not been removed."""
        return not self.removed and any(text.strip() for text in self.cells.values())

    @property
    def is_stage(self) -> bool:
        return self["range"].strip().lower() == STAGE

    @property
    def name(self) -> str:
        return " ".join(self["name"].split())

    def put(self, column: str, text: str) -> None:
        """Sets a cell with no writer, so that any edit that started from its old text becomes a clash."""
        self.cells[column] = text
        self.writers.pop(column, None)

    def write(self, edit: Edit, writer: str) -> None:
        """Applies an edit, or records a clash if another writer has changed the cell meanwhile."""
        column, is_own = edit.column, self.writers.get(edit.column) == writer
        if edit.text == self[column]:
            if self.clashes.get(column, {}).pop(writer, None) is not None and not self.clashes[column]:
                del self.clashes[column]
        elif is_own or edit.seen == text_hash(self[column]):
            self.cells[column], self.writers[column], self.removed = edit.text, writer, False
        elif edit.seen != text_hash(edit.text):
            self.clashes.setdefault(column, {})[writer], self.removed = edit.text, False

    def clashing_texts(self, column: str) -> list[str]:
        """Returns the texts to choose between in a cell, or none if it has no clash."""
        others = self.clashes.get(column)
        return list(dict.fromkeys([self[column], *others.values()])) if others else []

    def form_field(self, column: str, writer: str) -> tuple[str, str]:
        """Returns the name of a cell's form field, and its text for that writer: their own side of any clash."""
        own = self.clashes.get(column, {}).get(writer)
        text, seen = (self[column], text_hash(self[column])) if own is None else (own, IN_A_CLASH)
        return f"cell.{self.id}.{column}.{seen}", text

    def clash_buttons(self, column: str) -> dict[str, str]:
        """Returns each text of a cell's clash, with the value of the button that keeps it."""
        texts = self.clashing_texts(column)
        return {text: f"keep:{self.id}:{column}:{text_hash(repr(texts))}:{text_hash(text)}" for text in texts}

    def resolve_clash(self, column: str, seen: str, chosen: str) -> None:
        """Keeps the text whose hash is `chosen`, unless the clash has changed from the one whose hash is `seen`."""
        texts = self.clashing_texts(column)
        kept = [text for text in texts if text_hash(text) == chosen]
        if kept and seen == text_hash(repr(texts)):
            self.put(column, kept[0])
            del self.clashes[column]


class SharedDraft(Model):
    """A draft that several writers save to, in requests that may overtake each other."""

    # By writer, the number of their last save.
    saves: dict[str, int] = Field(default_factory=dict)

    def accept_save(self, writer: str, save: int | None) -> bool:
        """Records a save's number, or returns False if it is late. Each save resends unacknowledged edits."""
        if save is not None:
            if save <= self.saves.get(writer, 0):
                return False
            others = [pair for pair in self.saves.items() if pair[0] != writer]
            self.saves = dict([*others, (writer, save)][-WRITERS_REMEMBERED:])
        return True


class Draft(SharedDraft):
    head: Line
    rows: list[Line]

    def line(self, id: str) -> Line | None:
        """Returns the heading or the row with that id, if any."""
        return self.head if id == self.head.id else self.row(id)

    def row(self, id: str) -> Line | None:
        return next((row for row in self.rows if row.id == id), None)

    def write(self, edits: Sequence[Edit], writer: str, save: int | None = None) -> None:
        """Applies a writer's edits, unless a later save has overtaken them."""
        if not (edits and self.accept_save(writer, save)):
            return
        lines = {line.id: line for line in (self.head, *self.rows)}
        for edit in edits:
            if edit.column not in (HEADING if edit.line == HEAD else COLUMNS):
                continue
            if line := lines.get(edit.line):
                line.write(edit, writer)
            elif edit.seen != text_hash(edit.text):
                # Publishing or restoring a version has dropped its row, so the text gets a new one.
                line = Line(id=edit.line, cells={edit.column: edit.text}, writers={edit.column: writer})
                lines[line.id] = self._insert(len(self.rows), line)

    def add(self, like: Line | None = None) -> Line:
        """Adds an empty row at the end, or a copy of a row just below that row."""
        require(
            sum(not row.removed for row in self.rows) < MAX_ROWS, f"A table has at most {MAX_ROWS:,} rows."
        )
        line = Line(cells=like.cells | {"range": ""} if like else {})
        return self._insert(self.rows.index(like) + 1 if like else len(self.rows), line)

    def _insert(self, index: int, line: Line) -> Line:
        too_many = (
            f"A draft holds at most {MAX_LINES:,} rows, counting removed ones. Publishing clears those."
        )
        require(len(self.rows) < MAX_LINES, too_many)
        self.rows.insert(index, line)
        return line

    def remove(self, row: Line) -> None:
        """Marks a row as removed, or deletes it if it is empty."""
        if row.is_filled:
            row.removed = True
        elif not row.removed:
            self.rows.remove(row)

    def sort(self) -> None:
        """Sorts the rows by range. Those with no range go last."""
        self.rows.sort(key=lambda row: closed(read_range(row["range"]) or (FAR, None))[0])

    @contextmanager
    def within_limits(self) -> Iterator[None]:
        """Refuses a change made inside it that takes the draft past a size limit, or further past one."""
        most = list(map(max, self._measure(), (MAX_BYTES, MAX_LENGTH, MAX_RULES_LENGTH)))
        yield
        fits = all(map(le, self._measure(), most))
        require(fits, "The table would be too long. Shorten it, or move some rows to another table.")

    def _measure(self) -> tuple[int, int, int]:
        """Returns the bytes of all its text, the length of its parsed cells (all but Text), and of its rules."""
        lines = (self.head, *self.rows)
        cells = [cell for line in lines for cell in line.cells.items()]
        clashing = [text for line in lines for texts in line.clashes.values() for text in texts.values()]
        size = len("".join([*(text for _, text in cells), *clashing]).encode(errors="replace"))
        rules = rules_length(text for column, text in cells if column == "rules")
        return size, length_of(text for column, text in cells if column != "text"), rules


def draft_of(table: Table, is_exact: bool = False) -> Draft:
    """Returns a table as the cells of a draft. With `is_exact`, effects are quoted, which is quicker to parse."""
    is_exact = is_exact or has_many_effects(table.rows)
    head = {
        "name": table.name,
        "role": table.role,
        "dice": table.dice,
        "adds_wounds": YES * table.adds_wounds,
    }
    return Draft(
        head=Line(id=HEAD, cells=head), rows=[Line(cells=cells_of(row, is_exact)) for row in table.rows]
    )

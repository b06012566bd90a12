"""A ruleset's draft, which several people can edit at once, by form or as text.

The draft's file always follows the forms. The forms follow the file whenever it can be read as parts. As in a
table's draft, two texts that were typed into one cell are both kept, until someone chooses between them.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from pydantic import Field

from rules.errors import Refused, require
from rules.ruleset import Ruleset
from rules.rulesets.reader import read_ruleset, read_toml
from ruleset_editor.composing import Composer
from ruleset_editor.kinds import BY_LETTER, LEVEL, STAT, TRACK
from ruleset_editor.part_names import PartNames
from ruleset_editor.parts import MAX_PARTS, Part, read_parts
from tables.drafts.draft import Edit, Line, SharedDraft, text_hash

# The line and the column of the file's text, and the writer under whom the forms change it.
FILE, TEXT, FORMS = "file", "text", "forms"


class RulesetDraft(SharedDraft):
    # The id of the published ruleset that it started from.
    base: str
    file: Line
    # The text that the parts were read from.
    source: str
    parts: list[Part]
    # By id, the name that each track and stat has in that published ruleset.
    base_names: dict[str, str] = Field(default_factory=dict)
    # True if the file cannot be read as parts.
    unreadable: bool = False
    # While the file has mistakes, its last text that had none.
    last_valid: str = ""

    @classmethod
    def of(cls, ruleset: Ruleset, earlier: Self | None = None) -> Self:
        """Returns a draft with no changes. The pages that are open on an `earlier` draft can go on saving to it."""
        text = ruleset.text.removeprefix("\ufeff")
        parts = read_parts(read_toml(text), earlier.parts if earlier else ())
        file, saves = Line(id=FILE, cells={TEXT: text}), earlier.saves if earlier else {}
        names = _track_and_stat_names(parts)
        return cls(base=ruleset.id, file=file, source=text, parts=parts, base_names=names, saves=saves)

    @property
    def text(self) -> str:
        return self.file[TEXT]

    @property
    def last_ruleset(self) -> Ruleset:
        """The ruleset from the draft's latest text that had no mistakes."""
        return read_ruleset(self.last_valid or self.text)

    def renamed(self, old: Ruleset, new: Ruleset) -> dict[str, str]:
        """Returns the new name of each of the `old` ruleset's tracks and stats that the forms have renamed."""
        pairs = ((self.base_names.get(part.id, ""), part.name) for part in self.parts if not part.removed)
        kinds = (old.tracks, new.tracks), (old.stats, new.stats)
        return {was: now for was, now in pairs if was != now and any(was in a and now in b for a, b in kinds)}

    def line(self, id: str) -> Line | None:
        """Returns the part with that id or, for `FILE`, the line that holds the file's text."""
        return self.file if id == FILE else self.part(id)

    def part(self, id: str) -> Part | None:
        return next((part for part in self.parts if part.id == id), None)

    def differs_from(self, ruleset: Ruleset) -> bool:
        """Returns whether the draft's text differs from the ruleset's, or it has a clash or a badly named part."""
        is_unfinished = PartNames(self.parts).faults or any(line.clashes for line in (self.file, *self.parts))
        return bool(is_unfinished) or self.text != ruleset.text.removeprefix("\ufeff")

    def write(self, edits: Sequence[Edit], writer: str, save: int | None = None) -> None:
        """Applies a writer's edits, unless a later save has overtaken them. Call it inside `changing`."""
        if not (edits and self.accept_save(writer, save)):
            return
        lines: dict[str, Line] = {part.id: part for part in self.parts}
        for edit in edits:
            kind = BY_LETTER.get(edit.line[0])
            if (edit.line, edit.column) == (FILE, TEXT):
                self.file.write(edit, writer)
            elif not kind or edit.column not in kind.fields:
                continue
            elif edit.line in lines:
                lines[edit.line].write(edit, writer)
            elif kind.section and edit.seen != text_hash(edit.text):
                # Its part has gone from the file since the page was drawn, so the text gets a new one.
                owner = self.add(Part(id=TRACK.letter + text_hash(edit.line))).id if kind is LEVEL else ""
                part = Part(id=edit.line, cells={edit.column: edit.text}, writers={edit.column: writer})
                lines[part.id] = self.add(part.model_copy(update={"owner": owner}))

    def add(self, part: Part) -> Part:
        """Adds the part and returns it. If its id is there already, as when a request is repeated, returns that one."""
        if existing := self.part(part.id):
            return existing
        require(len(self.parts) < MAX_PARTS, "The draft is full. Publishing clears its removed parts.")
        self.parts.append(part)
        return part

    def remove(self, part: Part) -> None:
        """Marks a part as removed, so that it can be put back. A new one with nothing in it is deleted."""
        if part.is_filled or part.key or any(other.owner == part.id for other in self.parts):
            part.removed = True
        elif not part.removed:
            self.parts.remove(part)

    def replace_file(self, text: str) -> None:
        """Replaces the draft's file with the text, and drops anything in the forms that the text does not have."""
        earlier, self.file = self.text, Line(id=FILE, cells={TEXT: text})
        self._read_file(keep_unwritten=False)
        self._update_last_valid(earlier)

    def rebase(self, ruleset: Ruleset, merged: str) -> None:
        """Makes this a draft of a newer ruleset, with the text that has the changes of both. Its renames stay."""
        own, published = {part.id for part in self.parts}, {*ruleset.tracks, *ruleset.stats}
        self.replace_file(merged)
        self.base = ruleset.id
        # The newer ruleset has added these parts, or has renamed them.
        theirs = [
            part
            for part in self.parts
            if part.id not in own
            or (part.id in self.base_names and self.base_names[part.id] not in published)
        ]
        self.base_names |= _track_and_stat_names(theirs)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Wraps an edit. Afterwards, rewrites the file if the forms changed, or rereads the forms if the file did."""
        text, cells = self.text, self._copy_of_cells()
        yield
        if self._copy_of_cells() != cells:
            composed = Composer(self.source, self.parts).text()
            # The forms must not overwrite text that they could not read, so that case becomes a clash.
            seen = "" if self.unreadable else text_hash(text)
            self.file.write(Edit(FILE, TEXT, seen, composed), FORMS)
        elif self.text != text:
            self._read_file(keep_unwritten=True)
        self._update_last_valid(text)

    def _update_last_valid(self, earlier: str) -> None:
        """Clears `last_valid` if the file has no mistakes. Otherwise sets it to `earlier`, unless it is set already."""
        try:
            read_ruleset(self.text)
        except Refused:
            self.last_valid = self.last_valid or earlier
        else:
            self.last_valid = ""

    def _copy_of_cells(self) -> list[tuple[str, bool, dict[str, str]]]:
        return [(part.id, part.removed, dict(part.cells)) for part in self.parts]

    def _read_file(self, keep_unwritten: bool) -> None:
        """Reads the parts from the file, or marks it unreadable. `keep_unwritten` keeps typed parts that it lacks."""
        text = self.text.removeprefix("\ufeff")
        try:
            parts = read_parts(read_toml(text), self.parts)
        except (Refused, ValueError):
            self.unreadable = True
            return
        if keep_unwritten:
            parts += self._carry_over({part.id: part for part in parts})
        self.source, self.parts, self.unreadable = text, parts, False

    def _carry_over(self, read: dict[str, Part]) -> Iterator[Part]:
        """Copies the old parts' clashes to the newly `read` ones, and yields the old parts that the file never had."""
        names, ids = PartNames(self.parts), set(read)
        for part in self.parts:
            if part.id in read:
                read[part.id].clashes = part.clashes
            elif part.is_filled and not names.is_written(part) and (not part.owner or part.owner in ids):
                ids.add(part.id)
                yield part.model_copy(update={"key": None, "original": {}})


def _track_and_stat_names(parts: list[Part]) -> dict[str, str]:
    return {part.id: part.name for part in parts if part.kind in (TRACK, STAT)}

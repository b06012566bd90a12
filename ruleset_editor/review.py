"""Finds the mistakes in a draft, and the cell that each belongs to."""

from collections import defaultdict
from functools import cached_property

from campaigns.models import Campaign
from rules.errors import Refused
from rules.procedures import PROCEDURES
from rules.ruleset import Ruleset
from rules.rulesets.mistakes import BadRuleset, Mistake
from rules.rulesets.reader import NOT_A_RANGE, read_ruleset
from rules.rulesets.references import require_tables
from rules.words import normalized
from ruleset_editor.draft import FILE, TEXT, RulesetDraft
from ruleset_editor.kinds import GAME, LEVEL, SECTIONS, STAT, TRACK, procedure_column
from ruleset_editor.new_parts import lacking_for
from ruleset_editor.part_names import PartNames
from ruleset_editor.parts import GAME_ID, ONLY_CELL, PROCEDURES_ID
from tables.table_sets import table_set_of

# A line's id, and a column.
Cell = tuple[str, str]
CLASH = "Two people changed this at once. Choose which to keep."


class Review:
    """A draft's mistakes, as `faults` by cell. `ruleset` is None if the draft's file cannot be read as one."""

    def __init__(self, draft: RulesetDraft, campaign: Campaign) -> None:
        self.draft, self.campaign, self.names = draft, campaign, PartNames(draft.parts)
        self.ruleset: Ruleset | None = None
        self.mistakes: list[Mistake] = []
        self.faults: defaultdict[Cell, list[str]] = defaultdict(list)
        try:
            self.ruleset = read_ruleset(draft.text)
            require_tables(self.ruleset, self._has_table_outside_ruleset)
        except BadRuleset as error:
            self.mistakes = error.mistakes
        for line in (draft.file, *draft.parts):
            for column in () if line.removed else line.clashes:
                self.faults[line.id, column].append(CLASH)
        if not draft.unreadable:
            self._check_parts()
        for mistake in self.mistakes:
            self._assign_to_cell(mistake)

    def _has_table_outside_ruleset(self, name: str) -> bool:
        try:
            return bool(table_set_of(self.campaign).with_own(()).find(name))
        except Refused:
            return False

    def _check_parts(self) -> None:
        """Records the faults that only the forms show: a missing or repeated name, and a missing maximum."""
        for part in self.draft.parts:
            if part.id in self.names.faults and not (part.owner and self._is_removed(part.owner)):
                self.faults[part.id, "name"].append(self.names.faults[part.id])
            if part.kind is TRACK and part.is_filled and part["limit"] == "fixed" and not part["max"].strip():
                self.faults[part.id, "max"].append("Give the maximum.")

    def _is_removed(self, id: str) -> bool:
        part = self.draft.part(id)
        return not part or part.removed

    def _assign_to_cell(self, mistake: Mistake) -> None:
        """Records the mistake under its cell in the forms, or else under the file's text."""
        cell = None if self.draft.unreadable else self._cell_at(mistake)
        if not cell:
            self.faults[FILE, TEXT].append(str(mistake))
        elif mistake.sentence not in self.faults[cell]:
            self.faults[cell].append(mistake.sentence)

    @cached_property
    def _ids(self) -> dict[tuple[str, str, str], str]:
        """The id of each part, by its section, its owner and its name in the file."""
        named = (part for part in self.draft.parts if part.id in self.names.of)
        return {(p.kind.section, p.owner, normalized(self.names.of[p.id])): p.id for p in named}

    def _cell_at(self, mistake: Mistake) -> Cell | None:
        """Returns the cell that a mistake is in, or None if the forms have none for it."""
        match [normalized(str(step)) for step in mistake.path]:
            case ["hit_tracks", *_]:
                return GAME_ID, "first_hit"
            case ["procedures"]:
                named = (name for name in PROCEDURES if mistake.sentence.startswith(f"“{name}”"))
                name = next((name for name in named if lacking_for(name, self.draft)), None)
                return (PROCEDURES_ID, procedure_column(name)) if name else None
            case [column, *_] if column in GAME.fields:
                return GAME_ID, column
            case [section, name, *rest] if id := self._ids.get((section, "", name)):
                return self._cell_in_part(id, section, rest, mistake)
        return None

    def _cell_in_part(self, id: str, section: str, rest: list[str], mistake: Mistake) -> Cell | None:
        """Returns the cell of the part, or of one of its levels, that the `rest` of a mistake's path points to."""
        kind = next(kind for kind in SECTIONS if kind.section == section)
        match rest:
            case ["[key]"]:
                return id, "name"
            case []:
                return id, "name" if kind is STAT else ONLY_CELL.get(kind.noun, "name")
            case [LEVEL.section, name, *more] if level := self._ids.get((LEVEL.section, id, name)):
                return level, "name" if more or mistake.sentence.startswith(NOT_A_RANGE) else "effects"
            case [column] if column in kind.fields:
                return id, column
        return None

    @property
    def count(self) -> int:
        """The number of faults."""
        return sum(map(len, self.faults.values()))

    @cached_property
    def has_changes(self) -> bool:
        return self.draft.differs_from(self.campaign.ruleset)

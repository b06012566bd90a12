"""A draft as the editor's templates show it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any

from django.utils.text import Truncator

from campaigns.secrets import new_id
from rules.cells.phrases import read_effects
from rules.notation.sentences import rule_in_words
from rules.procedures import PROCEDURES
from rules.status import stacking_in
from rules.values import MAX_NOTE
from rules.words import capital, count_of, join_names
from ruleset_editor import new_parts
from ruleset_editor.draft import FILE, TEXT
from ruleset_editor.kinds import CONDITION, EVENT, GAME, PROCEDURE, SECTIONS, TRACK, Field, procedure_column
from ruleset_editor.parts import Part
from ruleset_editor.review import Review
from tables.drafts.draft import Line
from tables.views.editor_grid import cell_id

FILE_FIELD = Field("The ruleset’s file", "text")
SUMMARY_LENGTH = 110


class EditorPage:
    def __init__(self, review: Review, ui: dict[str, Any]) -> None:
        self.review, self.draft, self.ui = review, review.draft, ui
        # The end of the id that an Add button gives its part.
        self.fresh = new_id()[1:]
        self.focus = next((panel.focus for panel in ui["panels"].values() if panel.focus), ui["focus"])
        self.is_behind = review.campaign.ruleset_with(self.draft.base) != review.campaign.ruleset

    @cached_property
    def file(self) -> "Cell":
        return Cell(self, self.draft.file, TEXT, FILE_FIELD)

    @cached_property
    def game(self) -> "ShownPart":
        return ShownPart(self, self.draft.parts[0])

    @cached_property
    def sections(self) -> dict[str, list["ShownPart"]]:
        parts = self.draft.parts
        return {kind.section: [ShownPart(self, p) for p in parts if p.kind is kind] for kind in SECTIONS}

    def procedures(self) -> Iterator[tuple[str, "Cell"]]:
        cells = ShownPart(self, self.draft.parts[1]).cells
        return ((name, cells[procedure_column(name)]) for name in PROCEDURES)

    @cached_property
    def tracks(self) -> dict[str, str]:
        """The name of each track that a cell can choose, by its reference."""
        tracks = (p for p in self.draft.parts if p.kind is TRACK and p.is_filled)
        return {track.reference: track.name or "The new track" for track in tracks}

    def ready_tracks(self) -> dict[str, new_parts.ReadyTrack]:
        return new_parts.ready_tracks(self.draft)

    def faults(self) -> Iterator[tuple[str, str, str]]:
        """Yields each mistake's place in words, its sentence, and the value of the button that shows it."""
        for (id, column), sentences in self.review.faults.items():
            part = self.draft.part(id)
            place = "" if part is None else f"{self._place_in_words(part)}{part.kind.fields[column].label}: "
            yield from (
                (place, sentence, "text" if id == FILE else f"show:{id}:{column}") for sentence in sentences
            )

    @property
    def only_in_forms(self) -> int:
        """The number of faults that the forms show and the file's text does not."""
        told = {mistake.sentence for mistake in self.review.mistakes}
        of_parts = (sentences for (id, _), sentences in self.review.faults.items() if id != FILE)
        return sum(sentence not in told for sentences in of_parts for sentence in sentences)

    def table_names(self) -> str:
        names = [each.name for each in self.draft.last_ruleset.tables]
        return join_names(names) if names else ""

    def _place_in_words(self, part: Part) -> str:
        if owner := self.draft.part(part.owner):
            return f"{self._place_in_words(owner)}level, "
        return (
            "" if part.kind in (GAME, PROCEDURE) else f"{capital(part.kind.noun)} {part.name}".strip() + ", "
        )


class ShownPart:
    """A part as the forms show it, with its cells, its levels and its rule builder."""

    def __init__(self, page: EditorPage, part: Part) -> None:
        self.page, self.part, self.id, self.removed = page, part, part.id, part.removed
        self.noun, self.title = part.kind.noun, part["name"].strip() or f"New {part.kind.noun}"
        self.cells = {column: Cell(page, part, column, field) for column, field in part.kind.fields.items()}
        self.panel = page.ui["panels"].get(part.id)
        levels = (p for p in page.draft.parts if p.owner == part.id) if part.kind is TRACK else ()
        self.levels = [ShownPart(page, level) for level in levels]

    @property
    def is_open(self) -> bool:
        """Whether to unfold it: a button just opened it, or it has a fault, a rule builder in use or an open level."""
        has_faults = any(cell.faults for cell in self.cells.values())
        is_building = self.panel and (self.panel.form or self.panel.focus)
        is_asked_for = self.page.ui["opened"] == self.id
        return bool(is_asked_for or has_faults or is_building or any(level.is_open for level in self.levels))

    @property
    def summary(self) -> str:
        phrases = self._condition_summary() if self.part.kind is CONDITION else self._track_summary()
        return Truncator(capital(" · ".join(filter(None, phrases)))).chars(SUMMARY_LENGTH)

    def what_it_does(self) -> list[str]:
        """Returns, for an event, a sentence for each of the game's rules that wait for it."""
        ruleset = self.page.draft.last_ruleset
        rules = ruleset.rules.by_event if self.part.kind is EVENT else {}
        return [rule_in_words(each.rule, stacking_in(ruleset)) for each in rules.get(self.part.name, ())]

    def _condition_summary(self) -> list[str]:
        rules = len(self.panel.rules) if self.panel else 0
        return [count_of(rules, "rule") if rules else "", self.part["text"] or self.part["effects"]]

    def _track_summary(self) -> list[str]:
        part, levels = self.part, sum(level.part.is_filled for level in self.levels)
        return [
            {"sheet": "each character’s own maximum", "fixed": f"up to {part['max']}"}.get(
                part["limit"], "no maximum"
            ),
            "takes hits first" * (self.page.draft.parts[0]["first_hit"] == part.reference),
            f"overflows into {into}" if (into := self.page.tracks.get(part["overflows"])) else "",
            count_of(levels, "level") if levels else "",
        ]


class Cell:
    """A cell's field, with its faults and any clash."""

    def __init__(self, page: EditorPage, line: Line, column: str, field: Field) -> None:
        self.page, self.line, self.column, self.field = page, line, column, field
        self.id = cell_id(line, column)
        self.name, self.text = line.form_field(column, page.ui["writer"])
        self.faults = page.review.faults.get((line.id, column), [])

    @property
    def choices(self) -> Mapping[str, str]:
        choices = dict(self.field.choices)
        if self.field.type == "track":
            itself = self.line.reference if isinstance(self.line, Part) and self.line.kind is TRACK else None
            choices |= {value: name for value, name in self.page.tracks.items() if value != itself}
        if self.text not in choices:
            was_removed = any(part.reference == self.text and part.removed for part in self.page.draft.parts)
            choices[self.text] = "A removed track, so none" if was_removed else self.text
        return choices

    @property
    def effects(self) -> list[tuple[str, bool]]:
        """Each effect as it is read, and whether Woundbook applies it. Any other is a reminder."""
        with suppress(ValueError):
            if self.field.type == "effects":
                return [(str(effect), effect.is_automatic) for effect in read_effects(self.text[:MAX_NOTE])]
        return []

    def clash(self) -> list[tuple[str, str]]:
        """Returns each text of a clash in words, with the value of the button that keeps it."""
        buttons = self.line.clash_buttons(self.column)
        return [
            (self._clash_choice_in_words(text, list(buttons)), button) for text, button in buttons.items()
        ]

    def _clash_choice_in_words(self, text: str, rivals: list[str]) -> str:
        if self.line.id != FILE:
            words = self.choices.get(text, text) if self.field.choices else text
            return f"“{words}”" if words else "it empty"
        shared = set.intersection(*(set(rival.split("\n")) for rival in rivals))
        own = "\n".join(line for line in text.split("\n") if line not in shared)
        return (
            f"the one with:\n{Truncator(own).chars(3 * SUMMARY_LENGTH)}"
            if own
            else "the one without those lines"
        )

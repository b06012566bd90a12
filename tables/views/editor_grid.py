"""One page of a draft's rows and cells, as the editor's templates show them."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from django.core.paginator import Paginator
from django.utils.text import Truncator

from rules.dice.formula import parse
from rules.notation.sentences import rule_in_words
from rules.ruleset import Ruleset
from rules.status import stacking_in
from rules.words import join_names
from tables.drafts.columns import COLUMNS, HEADING
from tables.drafts.conditions import unapplied
from tables.drafts.draft import Line
from tables.drafts.review import Review
from tables.views.editor_rules import missing_stages, row_names, rules_of

ROWS_TO_A_PAGE = 25
SUMMARY_LENGTH = 90
ALL_COLUMNS = HEADING | COLUMNS
# The columns that show without opening a row.
MAIN_COLUMNS = ("range", "name", "heals", "dc", "at_once", "until_treated", "until_healed", "lasting")
MAIN_LOCATION_COLUMNS = ("range", "name", "location", "then")
HINTS = {"range": "1-3", "heals": "no wound"}


def cell_id(line: Line, column: str) -> str:
    return f"{column}-{line.id}"


class EditorGrid:
    """The heading and one page of rows. `targets` names the tables that a row may lead to, by key."""

    def __init__(
        self, review: Review, ui: dict[str, Any], targets: Mapping[str, str], ruleset: Ruleset | None
    ) -> None:
        self.review, self.ui, self.targets, self.ruleset = review, ui, targets, ruleset
        self.page = Paginator(review.draft.rows, ROWS_TO_A_PAGE).get_page(ui["page"])
        self.odds, self.out_of_reach = review.odds(ui["wounds"]), review.out_of_reach()
        self.of_locations = review.draft.head["role"] == "location"
        self.main = MAIN_LOCATION_COLUMNS if self.of_locations else MAIN_COLUMNS
        self.labels = [COLUMNS[column].label for column in self.main]
        self.row_names = row_names(review.draft)
        self.heading = [EditorCell(self, review.draft.head, column) for column in HEADING]
        self.rows = [EditorRow(self, line, n) for n, line in enumerate(self.page, self.page.start_index())]

    def odds_of_no_row(self) -> Fraction:
        return 1 - sum(self.odds.values(), Fraction()) if self.odds else Fraction()

    def pages(self) -> list[tuple[int, str]]:
        """Returns each page's number, with the numbers of its first and last rows."""
        return [(page.number, f"{page.start_index()}–{page.end_index()}") for page in self.page.paginator]

    def choices(self, column: str) -> Mapping[str, str]:
        """Returns the labels of a column's choices, by value."""
        return {"": "Nothing", **self.targets} if column == "then" else ALL_COLUMNS[column].choices


class EditorRow:
    """A row as the editor shows it. `more` has its other cells: all if it is opened, or else any with a fault."""

    def __init__(self, grid: EditorGrid, line: Line, number: int) -> None:
        self.id, self.removed, self.number = line.id, line.removed, number
        self.odds, self.out_of_reach = grid.odds.get(line.id), line.id in grid.out_of_reach
        self.opened = line.id == grid.ui["opened"]
        self.lacks_range = line.is_filled and not line["range"].strip()
        self.is_unused_stage = line.is_stage and line.name and line.name.casefold() not in grid.review.become
        stacking = stacking_in(grid.ruleset) if grid.ruleset else ()
        self.sentences = [rule_in_words(rule, stacking) for rule in rules_of(line)]
        clauses = unapplied(line, grid.ruleset) if grid.ruleset else []
        self.unapplied = join_names(f"“{clause}”" for clause in clauses) if clauses else ""
        self.unapplied_count = len(clauses)
        self.missing_stages = missing_stages(line, grid.row_names)
        has_rules_shown = self.opened or (line.id, "rules") in grid.review.faults
        self.rules = EditorCell(grid, line, "rules", number) if has_rules_shown else None
        others = [column for column in COLUMNS if column not in (*grid.main, "rules")]
        # The Lasting cell already holds the effects of the grade that the wound leaves.
        offered = [column for column in others if self.opened and (column != line["leaves"] or line[column])]
        more = [column for column in others if column in offered or (line.id, column) in grid.review.faults]
        self.cells = [EditorCell(grid, line, column, number) for column in grid.main]
        self.more = [EditorCell(grid, line, column, number) for column in more]
        self.summary = list(_summarise(grid, line, [column for column in others if column not in more]))


class EditorCell:
    """A cell's field, with its help, its faults, its effects and any clash."""

    def __init__(self, grid: EditorGrid, line: Line, key: str, row_number: int = 0) -> None:
        self.key, self.column = key, ALL_COLUMNS[key]
        self.id, self.row_number = cell_id(line, key), row_number
        self.name, self.text = line.form_field(key, grid.ui["writer"])
        self.hint = "weekly recovery" if key == "heals" and line["dc"] else HINTS.get(key, "")
        dice = parse(grid.review.dice) if key == "dice" and grid.review.dice else None
        self.help = f"The {dice.description}" if dice and dice.description != dice.text else self.column.help
        self.faults = grid.review.faults.get((line.id, key), [])
        parsed = grid.review.parsed_rows.get(line.id)
        self.effects = parsed.values.get(key, ()) if parsed and self.column.kind == "effects" else ()
        choices = grid.choices(key)
        self.choices = choices if self.text in choices else {**choices, self.text: self.text}
        self.clash = [(choices.get(text, text), button) for text, button in line.clash_buttons(key).items()]


def _summarise(grid: EditorGrid, line: Line, columns: list[str]) -> Iterator[str]:
    """Yields a few words for each of those cells that is filled in."""
    for column in columns:
        if text := line[column].strip():
            words = grid.choices(column).get(text) or text[: 2 * SUMMARY_LENGTH].replace("\n", "; ")
            words = Truncator(words).chars(SUMMARY_LENGTH)
            yield words if column == "text" else f"{COLUMNS[column].label}: {words}"
        elif column == "leaves" and line["lasting"].strip():
            yield "Leaves: Severe, unless you choose another grade under More"

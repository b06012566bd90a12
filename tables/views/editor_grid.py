"""One page of a draft, laid out as the editor shows it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction

from django.utils.text import Truncator

from rules.dice.formula import parse
from rules.effects import Effect
from tables.drafts.columns import COLUMNS, HEADING, Column
from tables.drafts.draft import HEAD, Line, mark_of
from tables.drafts.review import Review

ROWS_TO_A_PAGE = 25
GLIMPSE = 90
FOR_WOUNDS = ("range", "name", "heals", "dc", "at_once", "until_treated", "until_healed", "lasting")
FOR_PLACES = ("range", "name", "location", "then")
HINTS = {"range": "1-3", "heals": "no wound"}
# Matches no text, so that what a writer goes on typing into a clash stays on their side of it.
IN_A_CLASH = "clash"


def cell_id(line: Line, column: str) -> str:
    return f"{column}-{line.id}"


@dataclass(frozen=True)
class Cell:
    key: str
    column: Column
    id: str
    name: str
    text: str
    hint: str
    help: str
    # The row's number for a screen reader, as in ", row 3".
    where: str
    faults: list[str]
    effects: tuple[Effect, ...]
    choices: Mapping[str, str]
    # Each text of a clash, with the button value that keeps it.
    rivals: list[tuple[str, str]]


@dataclass(frozen=True)
class GridRow:
    id: str
    removed: bool
    number: int
    odds: Fraction | None
    out_of_reach: bool
    cells: list[Cell]
    opened: bool
    # The other cells: all of them when the row is opened, and otherwise any with a fault.
    more: list[Cell]
    summary: list[str]


@dataclass(frozen=True)
class Grid:
    review: Review
    writer: str
    # The tables that a row may lead to: their names by key.
    targets: Mapping[str, str]

    @property
    def of_places(self) -> bool:
        return self.review.draft.head["role"] == "location"

    @property
    def main(self) -> tuple[str, ...]:
        return FOR_PLACES if self.of_places else FOR_WOUNDS

    @property
    def labels(self) -> list[str]:
        return [COLUMNS[column].label for column in self.main]

    @property
    def heading(self) -> list[Cell]:
        return [self._cell(self.review.draft.head, column, "") for column in HEADING]

    def rows(self, lines: Iterable[Line], first: int, wounds: int, opened: str) -> list[GridRow]:
        odds, unreached = self.review.odds(wounds), self.review.out_of_reach()
        return [
            self._row(line, n, odds.get(line.id), line.id in unreached, line.id == opened)
            for n, line in enumerate(lines, first)
        ]

    def _row(
        self, line: Line, number: int, odds: Fraction | None, out_of_reach: bool, opened: bool
    ) -> GridRow:
        others, where = [column for column in COLUMNS if column not in self.main], f", row {number}"
        # The Lasting cell already holds the effects of the grade that the wound leaves.
        offered = [column for column in others if opened and (column != line["leaves"] or line[column])]
        more = [column for column in others if column in offered or (line.id, column) in self.review.faults]
        return GridRow(
            line.id,
            line.removed,
            number,
            odds,
            out_of_reach,
            [self._cell(line, column, where) for column in self.main],
            opened,
            [self._cell(line, column, where) for column in more],
            list(self._summary(line, [column for column in others if column not in more])),
        )

    def _summary(self, line: Line, keys: list[str]) -> Iterator[str]:
        """What the cells that are not shown hold."""
        for key in keys:
            if text := line[key].strip():
                chosen = (self.targets if key == "then" else COLUMNS[key].choices).get(text)
                words = Truncator(chosen or text[: 2 * GLIMPSE].replace("\n", "; ")).chars(GLIMPSE)
                yield words if key == "text" else f"{COLUMNS[key].label}: {words}"
            elif key == "leaves" and line["lasting"].strip():
                yield "Leaves: Severe, unless you choose another grade under More"

    def _help(self, key: str, column: Column) -> str:
        dice = parse(self.review.dice) if key == "dice" and self.review.dice else None
        return f"The {dice.description}" if dice and dice.description != dice.text else column.help

    def _cell(self, line: Line, key: str, where: str) -> Cell:
        column, meaning = (HEADING if line.id == HEAD else COLUMNS)[key], self.review.meanings.get(line.id)
        own = line.clashes.get(key, {}).get(self.writer)
        text, seen = (line[key], mark_of(line[key])) if own is None else (own, IN_A_CLASH)
        choices = {"": "Nothing", **self.targets} if key == "then" else column.choices
        rivals = line.rivals(key)
        keep = f"keep:{line.id}:{key}:{mark_of(repr(rivals))}" if rivals else ""
        return Cell(
            key=key,
            column=column,
            id=cell_id(line, key),
            name=f"cell.{line.id}.{key}.{seen}",
            text=text,
            hint="weekly recovery" if key == "heals" and line["dc"] else HINTS.get(key, ""),
            help=self._help(key, column),
            where=where,
            faults=self.review.faults.get((line.id, key), []),
            effects=meaning.values.get(key, ()) if meaning and column.kind == "effects" else (),
            choices=choices if text in choices or column.kind != "choice" else {**choices, text: text},
            rivals=[(choices.get(rival, rival), f"{keep}:{mark_of(rival)}") for rival in rivals],
        )

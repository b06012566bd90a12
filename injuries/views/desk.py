"""Everything on the editor's page, each part worked out when the template asks for it."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from django.core.paginator import Paginator

from injuries import shelves
from injuries.drafts.columns import COLUMNS, HEADING
from injuries.drafts.draft import HEAD, Draft
from injuries.drafts.trial import Trial, try_out
from injuries.models import WoundTable
from injuries.tables import drafting, links, picks, reach, retiring
from injuries.tables.bookcase import Bookcase
from injuries.views.editor_form import MOST_WOUNDS
from injuries.views.grid import ROWS_TO_A_PAGE, Grid, GridRow
from rules.errors import Refused
from rules.shelf import Edition, Shelf

MOST_FAULTS_LISTED = 5


class Desk:
    most_wounds = MOST_WOUNDS

    def __init__(self, bookcase: Bookcase, table: WoundTable, draft: Draft, view: dict[str, Any]) -> None:
        self.bookcase, self.table, self.draft, self.view = bookcase, table, draft, view
        self.review = links.review(bookcase, table.key, draft)
        self.shelf = bookcase.shelf()
        self.page = Paginator(draft.rows, ROWS_TO_A_PAGE).get_page(view["page"])
        self.waiting = links.waiting(bookcase, table.key, draft)
        tables = bookcase.tables
        offered = [key for key in tables if not (key == table.key or tables[key].retired)]
        offered += links.links_in(draft)
        self.grid = Grid(self.review, view["writer"], {key: links.name_of(tables, key) for key in offered})

    def rows(self) -> list[GridRow]:
        return self.grid.rows(self.page, self.page.start_index(), self.view["wounds"], self.view["opened"])

    def odds_of_no_row(self) -> Fraction:
        odds = self.review.odds(self.view["wounds"])
        return 1 - sum(odds.values(), Fraction()) if odds else Fraction()

    def pages(self) -> list[tuple[int, str]]:
        """Each page's number, and the rows that it holds."""
        paginator = self.page.paginator
        pages = map(paginator.page, paginator.page_range)
        return [(page.number, f"{page.start_index()}–{page.end_index()}") for page in pages]

    def faults(self) -> list[tuple[str, str]]:
        """The first few, each with the button value that goes to its cell."""
        numbers = {HEAD: 0} | {line.id: n for n, line in enumerate(self.draft.rows, 1)}
        places = sorted(self.review.faults, key=lambda place: numbers[place[0]])[:MOST_FAULTS_LISTED]
        return [
            (_place(numbers[id], column) + self.review.faults[id, column][0], f"show:{id}:{column}")
            for id, column in places
        ]

    def reach(self) -> str:
        head = self.draft.head
        return reach.in_words(self.bookcase, self.shelf, self.table.key, head["name"], head["role"])

    def waiting_names(self) -> str:
        return reach.names_of(self.waiting)

    def led_from(self) -> str:
        """The names of the drafts with rows that lead to this one."""
        parents = retiring.drafts_leading_to(self.bookcase, self.table.key)
        return reach.names_of(parents) if parents else ""

    def could_be_for_everyone(self) -> bool:
        is_places = self.draft.head["role"] == "location"
        return bool(self.bookcase.campaign) and is_places and not picks.is_usual(self.shelf, self.table.key)

    @cached_property
    def trial(self) -> Trial | str | None:
        """A sentence if there can be no roll. It keeps its dice, so the card follows each edit."""
        view = self.view
        if not view["seed"] and view["total"] is None:
            return None
        try:
            tried = self._as_drafted(self.table.key, self.draft)
            waiting = drafting.drafts_of(self.bookcase, self.waiting)
            drafts = [self._as_drafted(table.key, draft) for table, draft in waiting]
            linked = (*drafts, *shelves.led_to([tried, *drafts], self.bookcase.campaign_id))
            shelf = Shelf(self.shelf.picked, (*linked, *self.shelf.linked))
            return try_out(
                tried, shelf, self.bookcase.empty_state(), view["seed"], view["wounds"], view["total"]
            )
        except Refused as refusal:
            return refusal.message

    def _as_drafted(self, key: str, draft: Draft) -> Edition:
        review = self.review if draft is self.draft else links.review(self.bookcase, key, draft)
        if not review.table:
            raise Refused(
                f"Mend what is marked in {self.bookcase.tables[key].name}, and the roll will show here."
            )
        return Edition(key, 0, review.table)


def _place(row: int, column: str) -> str:
    if row:
        return f"Row {row}, {COLUMNS[column].label}: "
    return f"{HEADING[column].label}: " if column in HEADING else ""

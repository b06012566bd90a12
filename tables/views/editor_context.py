"""Everything on the editor's page, each part worked out when the template asks for it."""

from fractions import Fraction
from functools import cached_property
from typing import Any

from django.core.paginator import Paginator

from rules.errors import Refused
from rules.tables.table_set import PublishedTable, TableSet
from tables import draft_store, links, picks, publish_impact, retiring, table_sets
from tables.drafts.columns import COLUMNS, HEADING
from tables.drafts.draft import HEAD, Draft
from tables.drafts.trial_roll import Trial, try_out
from tables.models import WoundTable
from tables.scope import TableScope
from tables.views.editor_form import MOST_WOUNDS
from tables.views.editor_grid import ROWS_TO_A_PAGE, Grid, GridRow

MOST_FAULTS_LISTED = 5


class EditorContext:
    most_wounds = MOST_WOUNDS

    def __init__(
        self, table_scope: TableScope, table: WoundTable, draft: Draft, view: dict[str, Any]
    ) -> None:
        self.table_scope, self.table, self.draft, self.view = table_scope, table, draft, view
        self.review = links.review(table_scope, table.key, draft)
        self.table_set = table_scope.table_set()
        self.page = Paginator(draft.rows, ROWS_TO_A_PAGE).get_page(view["page"])
        self.waiting = links.waiting(table_scope, table.key, draft)
        tables = table_scope.tables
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
        return publish_impact.impact_in_words(
            self.table_scope, self.table_set, self.table.key, head["name"], head["role"]
        )

    def waiting_names(self) -> str:
        return publish_impact.names_of(self.waiting)

    def led_from(self) -> str:
        """The names of the drafts with rows that lead to this one."""
        parents = retiring.drafts_leading_to(self.table_scope, self.table.key)
        return publish_impact.names_of(parents) if parents else ""

    def could_be_for_everyone(self) -> bool:
        is_places = self.draft.head["role"] == "location"
        return (
            bool(self.table_scope.campaign)
            and is_places
            and not picks.is_usual(self.table_set, self.table.key)
        )

    @cached_property
    def trial(self) -> Trial | str | None:
        """A sentence if there can be no roll. It keeps its dice, so the card follows each edit."""
        view = self.view
        if not view["seed"] and view["total"] is None:
            return None
        try:
            tried = self._as_drafted(self.table.key, self.draft)
            waiting = draft_store.drafts_of(self.table_scope, self.waiting)
            drafts = [self._as_drafted(table.key, draft) for table, draft in waiting]
            linked = (*drafts, *table_sets.led_to([tried, *drafts], self.table_scope.campaign_id))
            table_set = TableSet(self.table_set.picked, (*linked, *self.table_set.linked))
            return try_out(
                tried, table_set, self.table_scope.empty_state(), view["seed"], view["wounds"], view["total"]
            )
        except Refused as refusal:
            return refusal.message

    def _as_drafted(self, key: str, draft: Draft) -> PublishedTable:
        review = self.review if draft is self.draft else links.review(self.table_scope, key, draft)
        if not review.table:
            raise Refused(
                f"Mend what is marked in {self.table_scope.tables[key].name}, and the roll will show here."
            )
        return PublishedTable(key, 0, review.table)


def _place(row: int, column: str) -> str:
    if row:
        return f"Row {row}, {COLUMNS[column].label}: "
    return f"{HEADING[column].label}: " if column in HEADING else ""

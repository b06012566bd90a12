"""Making tables, and everything that happens to them short of publishing."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.secrets import new_id
from rules.errors import Refused
from rules.values import MAX_NAME
from tables.drafts.columns import HEADING
from tables.drafts.draft import Draft
from tables.drafts.from_table import blank_draft, draft_of
from tables.importers.collection import unused
from tables.importers.limits import MAX_TABLES
from tables.importers.markup import printable
from tables.links import links_in
from tables.models import WoundTable
from tables.scope import TableScope

MAX_WAITING_BYTES = 500_000


def draft_in(table: WoundTable) -> Draft:
    return Draft.model_validate_json(table.draft)


def unsaved(table_scope: TableScope, draft: Draft, key: str) -> WoundTable:
    table = WoundTable(key=key, campaign=table_scope.campaign)
    keep(table, draft)
    return table


def create(table_scope: TableScope, draft: Draft) -> WoundTable:
    table = unsaved(table_scope, draft, new_id())
    with table_scope.locked():
        table.save(force_insert=True)
    return table


def blank(table_scope: TableScope) -> Draft:
    return blank_draft("chart" if table_scope.empty_state().system == "charts" else "other")


def copy_of(table_scope: TableScope, key: str, number: int | None = None) -> Draft:
    """A chart from elsewhere keeps its name, so that the copy takes its place on the board."""
    original, taken = table_scope.published_table(key, number).table, table_scope.names()
    stands_in = original.role == "chart" and original.name.casefold() not in taken
    name = original.name if stands_in else unused(f"{original.name} (copy)", taken)
    return draft_of(original.model_copy(update={"name": name}))


@contextmanager
def changing(table_scope: TableScope, key: str) -> Iterator[tuple[WoundTable, Draft]]:
    """Saves whatever is done to the draft, if anything is."""
    with table_scope.locked():
        table = table_scope.own(key)
        draft, before = draft_in(table), table.draft
        yield table, draft
        keep(table, draft)
        if table.draft != before:
            table.revision, table.changed = table.revision + 1, True
            table.save()


def keep(table: WoundTable, draft: Draft) -> None:
    table.draft = draft.model_dump_json(exclude_defaults=True)
    table.draft_bytes = len(table.draft.encode())
    if not table.version:
        _describe(table, draft)


def _describe(table: WoundTable, draft: Draft) -> None:
    head = draft.head
    table.name, table.dice = _label(head["name"]) or "Untitled table", _label(head["dice"])
    table.role = head["role"] if head["role"] in HEADING["role"].choices else "other"
    table.leads_to = list(map(_label, links_in(draft)))


def restore(table_scope: TableScope, key: str, restored: Draft, seen: int | None) -> None:
    """Replaces the draft. `seen` is the revision of the one that is being given up."""
    with changing(table_scope, key) as (table, draft):
        if table.revision != seen:
            raise Refused("Someone has changed the draft since you opened this page. Look at it first.")
        draft.head, draft.rows = restored.head, restored.rows


def drafts_of(table_scope: TableScope, waiting: list[WoundTable]) -> list[tuple[WoundTable, Draft]]:
    """The drafts that another leads to, if they are few enough to read in one request."""
    if len(waiting) > MAX_TABLES or sum(table.draft_bytes for table in waiting) > MAX_WAITING_BYTES:
        raise Refused(
            "Its rows lead to too many unpublished rows to read at once. Publish those tables first."
        )
    return [(table, draft_in(table)) for table in (table_scope.own(each.key) for each in waiting)]


def _label(text: str) -> str:
    return " ".join(printable(text[: 2 * MAX_NAME]).split())[:MAX_NAME]

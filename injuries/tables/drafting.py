"""Making tables, and everything that happens to them short of publishing."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.secrets import new_id
from injuries.drafts.columns import HEADING
from injuries.drafts.draft import Draft
from injuries.drafts.writing import blank_draft, draft_of
from injuries.models import WoundTable
from injuries.reading.collection import unused
from injuries.reading.markup import printable
from injuries.tables.bookcase import Bookcase
from injuries.tables.links import links_in
from rules.errors import Refused
from rules.values import MAX_NAME, MAX_UPLOAD_BYTES

MAX_DRAFT = 4 * MAX_UPLOAD_BYTES


def draft_in(table: WoundTable) -> Draft:
    return Draft.model_validate_json(table.draft)


def create(bookcase: Bookcase, draft: Draft, key: str | None = None) -> WoundTable:
    """The caller has locked the bookcase."""
    table = WoundTable(key=key or new_id(), campaign=bookcase.campaign)
    keep(table, draft)
    table.save(force_insert=True)
    return table


def start(bookcase: Bookcase) -> WoundTable:
    with bookcase.locked():
        return create(
            bookcase, blank_draft("chart" if bookcase.empty_state().system == "charts" else "other")
        )


def copy(bookcase: Bookcase, key: str, number: int | None = None) -> WoundTable:
    """A chart from elsewhere keeps its name, so that the copy takes its place on the board."""
    original = bookcase.edition(key, number).table
    taken = bookcase.names()
    stands_in = original.role == "chart" and original.name.casefold() not in taken
    name = original.name if stands_in else unused(f"{original.name} (copy)", taken)
    draft = draft_of(original.model_copy(update={"name": name}))
    with bookcase.locked():
        return create(bookcase, draft)


@contextmanager
def changing(bookcase: Bookcase, key: str) -> Iterator[tuple[WoundTable, Draft]]:
    """Saves whatever is done to the draft, if anything is."""
    with bookcase.locked():
        table = bookcase.own(key)
        draft, before = draft_in(table), table.draft
        yield table, draft
        keep(table, draft)
        if table.draft != before:
            table.revision, table.changed = table.revision + 1, True
            table.save()


def keep(table: WoundTable, draft: Draft) -> None:
    if len(written := draft.model_dump_json(exclude_defaults=True)) > MAX_DRAFT:
        raise Refused(f"A draft holds at most {MAX_DRAFT:,} characters.")
    table.draft, table.draft_bytes = written, len(written.encode())
    if not table.version:
        _describe(table, draft)


def _describe(table: WoundTable, draft: Draft) -> None:
    head = draft.head
    table.name, table.dice = _label(head["name"]) or "Untitled table", _label(head["dice"])
    table.role = head["role"] if head["role"] in HEADING["role"].choices else "other"
    table.leads_to = list(map(_label, links_in(draft)))


def restore(bookcase: Bookcase, key: str, number: int, seen: int | None) -> None:
    """Makes a published version the draft. `seen` is the revision of the draft that is being given up."""
    with changing(bookcase, key) as (table, draft):
        if table.revision != seen:
            raise Refused("Someone has changed the draft since you opened this page. Look at it first.")
        restored = draft_of(bookcase.edition(key, number).table)
        draft.head, draft.rows = restored.head, restored.rows


def _label(text: str) -> str:
    return " ".join(printable(text[: 2 * MAX_NAME]).split())[:MAX_NAME]

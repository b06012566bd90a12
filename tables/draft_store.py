"""Creates, copies, loads and saves the drafts of tables."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.secrets import new_id
from rules.errors import Refused, require
from rules.tables.builtin import AILMENTS
from rules.values import MAX_NAME
from tables.drafts.columns import HEADING
from tables.drafts.draft import HEAD, Draft, Line, draft_of
from tables.importers.limits import MAX_TABLES
from tables.importers.markup import printable
from tables.importers.names import unused
from tables.links import links_in
from tables.models import WoundTable
from tables.scope import TableScope

MAX_WAITING_BYTES = 500_000
STARTING_ROWS = 4


def load_draft(table: WoundTable) -> Draft:
    return Draft.model_validate_json(table.draft)


def unsaved(scope: TableScope, draft: Draft, key: str) -> WoundTable:
    """Returns a new table of the scope with that draft, without saving it."""
    table = WoundTable(key=key, campaign=scope.campaign)
    set_draft(table, draft)
    return table


def create(scope: TableScope, draft: Draft) -> WoundTable:
    """Saves a new, unpublished table with that draft."""
    table = unsaved(scope, draft, new_id())
    with scope.locked():
        table.save(force_insert=True)
    return table


def blank(scope: TableScope) -> Draft:
    """Returns the draft that a new table starts with."""
    cells = {"role": "chart" if scope.empty_state().ruleset.uses_charts else "other", "dice": "1d20"}
    return Draft(head=Line(id=HEAD, cells=cells), rows=[Line() for _ in range(STARTING_ROWS)])


def copy_of(scope: TableScope, key: str, number: int | None = None) -> Draft:
    """Returns a published table as a draft. The copy keeps the name if that is free and lets it replace the table."""
    original, taken = scope.published_table(key, number).table, scope.names()
    can_replace = original.role == "chart" or key == AILMENTS or scope.tables[key].source == "ruleset"
    replaces = can_replace and original.name.casefold() not in taken
    name = original.name if replaces else unused(f"{original.name} (copy)", taken)
    return draft_of(original.model_copy(update={"name": name}))


@contextmanager
def changing(scope: TableScope, key: str) -> Iterator[tuple[WoundTable, Draft]]:
    """Locks and yields a table with its draft, and then saves the draft if it has changed."""
    with scope.locked():
        table = scope.get_owned(key)
        draft, before = load_draft(table), table.draft
        yield table, draft
        set_draft(table, draft)
        if table.draft != before:
            table.revision, table.changed = table.revision + 1, True
            table.save()


def set_draft(table: WoundTable, draft: Draft) -> None:
    """Writes a draft to its table, unsaved. An unpublished table also takes the draft's name, role and links."""
    table.draft = draft.model_dump_json(exclude_defaults=True)
    table.draft_bytes = len(table.draft.encode())
    if not table.version:
        head = draft.head
        table.name, table.dice = _as_name(head["name"]) or "Untitled table", _as_name(head["dice"])
        table.role = head["role"] if head["role"] in HEADING["role"].choices else "other"
        table.leads_to = list(map(_as_name, links_in(draft)))


def restore(scope: TableScope, key: str, restored: Draft, seen: int | None) -> str:
    """Replaces a table's draft, unless it has changed since revision `seen`. Returns its key."""
    with changing(scope, key) as (table, draft):
        if table.revision != seen:
            raise Refused("Someone has changed the draft since you opened this page. Look at it first.")
        draft.head, draft.rows = restored.head, restored.rows
    return key


def load_drafts(scope: TableScope, waiting: list[WoundTable]) -> list[tuple[WoundTable, Draft]]:
    """Returns each table in `waiting` with its draft, or refuses if they are too many or too large to read at once."""
    few = len(waiting) <= MAX_TABLES and sum(table.draft_bytes for table in waiting) <= MAX_WAITING_BYTES
    require(few, "Its rows lead to too many unpublished rows to read at once. Publish those tables first.")
    return [(table, load_draft(table)) for table in (scope.get_owned(each.key) for each in waiting)]


def _as_name(text: str) -> str:
    """Returns typed text as one printable line that fits a name's column."""
    return " ".join(printable(text[: 2 * MAX_NAME]).split())[:MAX_NAME]

"""The pages of an import: choose a file or a paste, check the preview, and store the tables."""

from itertools import accumulate, islice
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from rules.errors import Refused
from rules.words import count_of
from tables import picks, publish_impact
from tables.import_events import GameEvents
from tables.import_forms import ImportedTableForm, PreviewForm, SourceForm
from tables.import_store import ImportBatch, imported_keys
from tables.importers import ImportedTable
from tables.importers.names import unused
from tables.scope import TableScope
from tables.views.pages import page

# A row takes as long to show as to read, and nobody checks more than these.
MOST_ROWS_OF_A_TABLE, MOST_ROWS_OF_A_FILE = 150, 500
MOST_QUESTIONS, MOST_LEFT_OUT, MOST_SLOW_CURES = 200, 1_000, 10
# Each table has its name, its role, its dice, and a field for each column. This is enough for about 50 tables.
FIELDS_OF_A_TABLE, MOST_FIELDS = 3, 300


def bring(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    """Shows the form for a file or a paste, and then the preview of its tables."""
    table_scope = TableScope.open_to_change(request, campaign_id)
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if not form.is_valid():
        return page(request, table_scope, "import.html", form=form)
    return _show_preview(
        request, table_scope, form.preview_form, _table_forms(table_scope, None, form.tables)
    )


@require_POST
def preview(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    """Stores the preview's tables, or shows it again with the user's changes."""
    table_scope, file_form = TableScope.open_to_change(request, campaign_id), PreviewForm(request.POST)
    try:
        imported = file_form.read_tables()
    except ValueError:
        messages.error(request, "The file did not come back with the preview. Bring it again.")
        return redirect(table_scope.url("import_tables"))
    forms = _table_forms(table_scope, request.POST.dict(), imported)
    wanted = [form for form in forms if form["wanted"].value()]
    if not wanted:
        file_form.add_error(None, "Tick at least one table.")
    if faulty := [fault for form in wanted if (fault := form.first_fault)]:
        file_form.add_error(
            None, f"Nothing is imported yet. Fix what is marked below, starting with {faulty[0]}."
        )
    rest = file_form.rest(forms[0].events)
    if rest.error:
        file_form.add_error(None, "Nothing is imported yet. Fix the answer for all the rest.")
    if file_form.errors or request.POST.get("do") not in ("draft", "publish"):
        return _show_preview(request, table_scope, file_form, forms)
    tables = [(form.original.table.name, form.table(rest)) for form in wanted]
    publish = request.POST["do"] == "publish"
    before = picks.keys_in_play(table_scope)
    try:
        batch = file_form.once(request, ImportBatch(table_scope, tables, publish).store).made
    except Refused as refusal:
        file_form.add_error(None, refusal.message)
        return _show_preview(request, table_scope, file_form, forms)
    return _report_and_redirect(request, table_scope, imported_keys(batch, len(tables)), publish, before)


def _table_forms(
    table_scope: TableScope, data: dict[str, Any] | None, tables: list[ImportedTable]
) -> list[ImportedTableForm]:
    taken, ruleset = table_scope.names(), table_scope.campaign.ruleset if table_scope.campaign else None
    events = GameEvents(ruleset)
    if ruleset and ruleset.uses_charts:
        tables = _as_charts(tables)
    fields = accumulate(FIELDS_OF_A_TABLE + len(each.columns) for each in tables)
    return [
        ImportedTableForm(data, each, n, unused(each.table.name, taken), events, so_far <= MOST_FIELDS)
        for n, (each, so_far) in enumerate(zip(tables, fields, strict=True))
    ]


def _as_charts(tables: list[ImportedTable]) -> list[ImportedTable]:
    """Returns the tables with each table of wounds made a damage chart, unless it is an export or a link's target."""
    led_to = {name for each in tables for name in each.targets}

    def is_for_hits(each: ImportedTable) -> bool:
        is_free = not each.is_export and each.table.name not in led_to
        return is_free and each.table.role == "other" and any(row.wound for row in each.table.rows)

    return [each.with_table(role="chart") if is_for_hits(each) else each for each in tables]


def _show_preview(
    request: HttpRequest, table_scope: TableScope, file_form: PreviewForm, forms: list[ImportedTableForm]
) -> HttpResponse:
    table_set, rest, previews = table_scope.table_set(), file_form.rest(forms[0].events), []
    most_rows, questions_left = _most_rows_shown(forms), MOST_QUESTIONS
    for form in forms:
        table, asked = form.table(rest), dict(islice(form.questions.items(), questions_left))
        # A row that is asked about is shown once, with its question.
        rows = [(row, None) for n, row in enumerate(table.rows) if n not in asked]
        use = (
            publish_impact.describe_use(table_scope, table_set, "", table.name, table.role)
            if table_scope.campaign
            else ""
        )
        answered = [(question, table.rows[n]) for n, question in asked.items()]
        shown = {"asked": answered, "rows": rows[:most_rows], "more": len(rows[most_rows:])}
        slow_cures = islice(filter(None, map(form.events.warning_of_slow_cures, table.rows)), MOST_SLOW_CURES)
        warnings = [*form.imported.warnings, *slow_cures]
        previews.append({"form": form, "table": table, "use": use, "warnings": warnings} | shown)
        questions_left -= len(asked)
    left_out = [text for form in forms for text in form.imported.left_out]
    return page(
        request,
        table_scope,
        "preview.html",
        file_form=file_form,
        rest=rest,
        previews=previews,
        unsure=sum(len(form.questions) for form in forms),
        unasked=sum(len(form.questions) for form in forms) - MOST_QUESTIONS + questions_left,
        left_out=left_out[:MOST_LEFT_OUT],
        more_left_out=len(left_out[MOST_LEFT_OUT:]),
    )


def _most_rows_shown(forms: list[ImportedTableForm]) -> int:
    """Returns how many rows of each table to show, so that the longest tables are the first to be cut."""
    counts = [len(form.original.table.rows) for form in forms]
    fitting = (
        n for n in range(MOST_ROWS_OF_A_TABLE, 0, -1) if sum(min(n, c) for c in counts) <= MOST_ROWS_OF_A_FILE
    )
    return next(fitting)


def _report_and_redirect(
    request: HttpRequest, table_scope: TableScope, keys: list[str], publish: bool, before: set[str]
) -> HttpResponse:
    """Says what was imported, and opens a lone draft or else the list. `before` has the keys that were in play."""
    drafts = [key for key in keys if key in table_scope.tables and not table_scope.tables[key].version]
    if published := len(keys) - len(drafts):
        changes = publish_impact.describe_play_changes(table_scope, before, keys)
        messages.success(request, f"Published {count_of(published, 'table')}.{changes}")
    if drafts:
        why = " Fix what is marked, then publish." if publish else ""
        messages.warning(request, f"Imported {count_of(len(drafts), 'draft')}.{why}")
    return redirect(table_scope.url("edit_table", drafts[0]) if len(drafts) == 1 else table_scope.url())

"""Importing: bring a file or a paste, look at what was read, and store it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from rules.errors import Refused
from rules.time import count_of
from tables import picks, publish_impact
from tables.import_forms import CarriedForm, CorrectionForm, SourceForm
from tables.import_store import Batch, keys_of
from tables.importers import Reading
from tables.importers.collection import unused
from tables.scope import TableScope
from tables.views.pages import page

# Shared among a file's tables, so that a pack of 200 is still one quick page.
ROWS_SHOWN = 200


def bring(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    table_scope = TableScope.open_to_change(request, campaign_id)
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if not form.is_valid():
        return page(request, table_scope, "import.html", form=form)
    corrections = _corrections(table_scope, None, form.readings)
    return _preview(request, table_scope, CarriedForm(initial=form.carried), corrections)


@require_POST
def preview(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    table_scope, carried = TableScope.open_to_change(request, campaign_id), CarriedForm(request.POST)
    if not carried.is_valid():
        messages.error(request, "The file did not come back with the preview. Bring it again.")
        return redirect(table_scope.url("import_tables"))
    corrections = _corrections(table_scope, request.POST, carried.readings)
    wanted = [form for form in corrections if form["wanted"].value()]
    if not wanted:
        carried.add_error(None, "Tick at least one table.")
    if faulty := [form.original.table.name for form in wanted if form.errors]:
        carried.add_error(
            None, f"Nothing is imported yet. Correct what is marked below, starting with {faulty[0]}."
        )
    if carried.errors or request.POST.get("do") not in ("draft", "publish"):
        return _preview(request, table_scope, carried, corrections)
    tables = [(form.original.table.name, form.table) for form in wanted]
    publish = request.POST["do"] == "publish"
    before = picks.keys_in_play(table_scope)
    try:
        batch = carried.once(request, Batch(table_scope, tables, publish).store).made
    except Refused as refusal:
        carried.add_error(None, refusal.message)
        return _preview(request, table_scope, carried, corrections)
    return _after(request, table_scope, keys_of(batch, len(tables)), publish, before)


def _corrections(
    table_scope: TableScope, data: QueryDict | None, readings: list[Reading]
) -> list[CorrectionForm]:
    taken = table_scope.names()
    return [CorrectionForm(data, each, n, unused(each.table.name, taken)) for n, each in enumerate(readings)]


def _preview(
    request: HttpRequest, table_scope: TableScope, carried: CarriedForm, forms: list[CorrectionForm]
) -> HttpResponse:
    tables = [form.table for form in forms]
    most, table_set = max(3, ROWS_SHOWN // len(forms)), table_scope.table_set()
    previews = [
        {
            "form": form,
            "table": table,
            "rows": [(row, None) for row in table.rows[:most]],
            "more": len(table.rows[most:]),
            "use": table_scope.campaign
            and publish_impact.use_in_campaign(table_scope, table_set, "", table.name, table.role),
        }
        for form, table in zip(forms, tables, strict=True)
    ]
    return page(request, table_scope, "preview.html", carried=carried, previews=previews)


def _after(
    request: HttpRequest, table_scope: TableScope, keys: list[str], publish: bool, before: set[str]
) -> HttpResponse:
    """`before` has the keys that were in play."""
    drafts = [key for key in keys if key in table_scope.tables and not table_scope.tables[key].version]
    if published := len(keys) - len(drafts):
        messages.success(
            request,
            f"Published {count_of(published, 'table')}.{publish_impact.side_effects(table_scope, before, keys)}",
        )
    if drafts:
        why = " Settle what is marked, then publish." if publish else ""
        messages.warning(request, f"Imported {count_of(len(drafts), 'draft')}.{why}")
    return redirect(table_scope.url("edit_table", drafts[0]) if len(drafts) == 1 else table_scope.url())

"""Importing: bring a file or a paste, look at what was read, and store it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from injuries.forms import CarriedForm, CorrectionForm, SourceForm
from injuries.reading import Reading
from injuries.reading.collection import unused
from injuries.tables import picks, reach
from injuries.tables.bookcase import Bookcase
from injuries.tables.importing import Batch, keys_of
from injuries.views.pages import page
from rules.errors import Refused
from rules.time import count_of

# Shared among a file's tables, so that a pack of 200 is still one quick page.
ROWS_SHOWN = 200


def bring(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    bookcase = Bookcase.open_to_change(request, campaign_id)
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if not form.is_valid():
        return page(request, bookcase, "import.html", form=form)
    corrections = _corrections(bookcase, None, form.readings)
    return _preview(request, bookcase, CarriedForm(initial=form.carried), corrections)


@require_POST
def preview(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    bookcase, carried = Bookcase.open_to_change(request, campaign_id), CarriedForm(request.POST)
    if not carried.is_valid():
        messages.error(request, "The file did not come back with the preview. Bring it again.")
        return redirect(bookcase.url("import_tables"))
    corrections = _corrections(bookcase, request.POST, carried.readings)
    wanted = [form for form in corrections if form["wanted"].value()]
    if not wanted:
        carried.add_error(None, "Tick at least one table.")
    if faulty := [form.original.table.name for form in wanted if form.errors]:
        carried.add_error(
            None, f"Nothing is imported yet. Correct what is marked below, starting with {faulty[0]}."
        )
    if carried.errors or request.POST.get("do") not in ("draft", "publish"):
        return _preview(request, bookcase, carried, corrections)
    tables = [(form.original.table.name, form.table) for form in wanted]
    publish = request.POST["do"] == "publish"
    before = picks.keys_in_play(bookcase)
    try:
        batch = carried.once(request, Batch(bookcase, tables, publish).store).made
    except Refused as refusal:
        carried.add_error(None, refusal.message)
        return _preview(request, bookcase, carried, corrections)
    return _after(request, bookcase, keys_of(batch, len(tables)), publish, before)


def _corrections(bookcase: Bookcase, data: QueryDict | None, readings: list[Reading]) -> list[CorrectionForm]:
    taken = bookcase.names()
    return [CorrectionForm(data, each, n, unused(each.table.name, taken)) for n, each in enumerate(readings)]


def _preview(
    request: HttpRequest, bookcase: Bookcase, carried: CarriedForm, forms: list[CorrectionForm]
) -> HttpResponse:
    tables = [form.table for form in forms]
    most, shelf = max(3, ROWS_SHOWN // len(forms)), bookcase.shelf()
    previews = [
        {
            "form": form,
            "table": table,
            "rows": [(row, None) for row in table.rows[:most]],
            "more": len(table.rows[most:]),
            "use": bookcase.campaign and reach.use_in_campaign(bookcase, shelf, "", table.name, table.role),
        }
        for form, table in zip(forms, tables, strict=True)
    ]
    return page(request, bookcase, "preview.html", carried=carried, previews=previews)


def _after(
    request: HttpRequest, bookcase: Bookcase, keys: list[str], publish: bool, before: set[str]
) -> HttpResponse:
    """`before` has the keys that were in play."""
    drafts = [key for key in keys if key in bookcase.tables and not bookcase.tables[key].version]
    if published := len(keys) - len(drafts):
        messages.success(
            request, f"Published {count_of(published, 'table')}.{reach.side_effects(bookcase, before, keys)}"
        )
    if drafts:
        why = " Settle what is marked, then publish." if publish else ""
        messages.warning(request, f"Imported {count_of(len(drafts), 'draft')}.{why}")
    return redirect(bookcase.url("edit_table", drafts[0]) if len(drafts) == 1 else bookcase.url())

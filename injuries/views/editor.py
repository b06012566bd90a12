"""The editor. It is one plain form, which a script also sends as one types."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from campaigns.fields import OnceForm
from injuries.drafts.draft import Draft
from injuries.drafts.limits import within_limits
from injuries.models import WoundTable
from injuries.tables import drafting, picks, publishing, reach
from injuries.tables.bookcase import Bookcase
from injuries.views import buttons
from injuries.views.desk import Desk
from injuries.views.editor_form import EditorForm, edits_in
from injuries.views.pages import page
from rules.errors import Refused


def edit(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    bookcase = Bookcase.open_to_change(request, campaign_id)
    if request.method != "POST":
        table, view = bookcase.own(key), EditorForm({"page": request.GET.get("page")}).view()
        return _page(request, Desk(bookcase, table, drafting.draft_in(table), view))
    view = EditorForm(request.POST).view()
    try:
        table, draft, up_to_date = _save(request, bookcase, key, view)
    except Refused as refusal:
        return HttpResponse(refusal.message, content_type="text/plain; charset=utf-8", status=413)
    if view["do"] == "publish":
        try:
            return _publish(
                request, bookcase, key, table.revision if up_to_date else -1, view["for_everyone"]
            )
        except Refused as refusal:
            view.update(refusal=refusal.message, focus="refusal")
    return _page(request, Desk(bookcase, table, draft, view))


def _save(
    request: HttpRequest, bookcase: Bookcase, key: str, view: dict[str, Any]
) -> tuple[WoundTable, Draft, bool]:
    """Also says whether the page had seen everything that others have done to the draft."""
    with drafting.changing(bookcase, key) as (table, draft), within_limits(draft):
        up_to_date = view["revision"] == table.revision
        draft.write(list(edits_in(request.POST)), view["writer"], view["save"])
        try:
            buttons.press(draft, view)
        except Refused as refusal:
            view.update(refusal=refusal.message, focus="refusal")
    return table, draft, up_to_date


def _publish(
    request: HttpRequest, bookcase: Bookcase, key: str, seen: int, for_everyone: bool
) -> HttpResponse:
    before = picks.keys_in_play(bookcase)
    table = publishing.publish(bookcase, key, seen, for_everyone)
    done = f"{table.name} is published, as version {table.version}.{' It is still retired.' * table.retired}"
    messages.success(request, done + reach.side_effects(bookcase, before, but=[key]))
    return HttpResponseClientRedirect(bookcase.url()) if _by_script(request) else redirect(bookcase.url())


def _page(request: HttpRequest, desk: Desk) -> HttpResponse:
    template = "editor.html#sheet" if _by_script(request) else "editor.html"
    once = OnceForm(auto_id=False)
    return page(request, desk.bookcase, template, desk=desk, view=desk.view, table=desk.table, once=once)


def _by_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers

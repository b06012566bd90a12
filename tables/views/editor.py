"""The editor. It is one plain form, which a script also sends as one types."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django_htmx.http import HttpResponseClientRedirect

from campaigns.base_forms import OnceForm
from rules.errors import Refused
from tables import draft_store, picks, publish_impact, publishing
from tables.drafts.draft import Draft
from tables.drafts.limits import within_limits
from tables.models import WoundTable
from tables.scope import TableScope
from tables.views import editor_buttons
from tables.views.editor_context import EditorContext
from tables.views.editor_form import EditorForm, edits_in
from tables.views.pages import page


def edit(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    table_scope = TableScope.open_to_change(request, campaign_id)
    if request.method != "POST":
        table, view = table_scope.own(key), EditorForm({"page": request.GET.get("page")}).view()
        return _page(request, EditorContext(table_scope, table, draft_store.draft_in(table), view))
    view = EditorForm(request.POST).view()
    try:
        table, draft, up_to_date = _save(request, table_scope, key, view)
    except Refused as refusal:
        return HttpResponse(refusal.message, content_type="text/plain; charset=utf-8", status=413)
    if view["do"] == "publish":
        try:
            return _publish(
                request, table_scope, key, table.revision if up_to_date else -1, view["for_everyone"]
            )
        except Refused as refusal:
            view.update(refusal=refusal.message, focus="refusal")
    return _page(request, EditorContext(table_scope, table, draft, view))


def _save(
    request: HttpRequest, table_scope: TableScope, key: str, view: dict[str, Any]
) -> tuple[WoundTable, Draft, bool]:
    """Also says whether the page had seen everything that others have done to the draft."""
    with draft_store.changing(table_scope, key) as (table, draft), within_limits(draft):
        up_to_date = view["revision"] == table.revision
        draft.write(list(edits_in(request.POST)), view["writer"], view["save"])
        try:
            editor_buttons.press(draft, view)
        except Refused as refusal:
            view.update(refusal=refusal.message, focus="refusal")
    return table, draft, up_to_date


def _publish(
    request: HttpRequest, table_scope: TableScope, key: str, seen: int, for_everyone: bool
) -> HttpResponse:
    before = picks.keys_in_play(table_scope)
    table = publishing.publish(table_scope, key, seen, for_everyone)
    done = f"{table.name} is published, as version {table.version}.{' It is still retired.' * table.retired}"
    messages.success(request, done + publish_impact.side_effects(table_scope, before, but=[key]))
    return (
        HttpResponseClientRedirect(table_scope.url()) if _by_script(request) else redirect(table_scope.url())
    )


def _page(request: HttpRequest, editor: EditorContext) -> HttpResponse:
    template = "editor.html#sheet" if _by_script(request) else "editor.html"
    once = OnceForm(auto_id=False)
    return page(
        request, editor.table_scope, template, editor=editor, view=editor.view, table=editor.table, once=once
    )


def _by_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers

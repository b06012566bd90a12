"""The table editor's view. The editor is one plain form, which a script also sends as the user types."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict

from campaigns.base_forms import OnceForm
from campaigns.requests import is_htmx, redirect_page
from rules.errors import Refused
from tables import draft_store, picks, publish_impact, publishing
from tables.drafts.conditions import apply_conditions
from tables.drafts.draft import Draft
from tables.models import WoundTable
from tables.scope import TableScope
from tables.views.editor_context import EditorContext
from tables.views.editor_form import EditorForm, edits_in, press_button
from tables.views.editor_rules import apply_panel
from tables.views.pages import page


def edit(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    """Shows the editor. A POST saves the typed cells, and applies the pressed button."""
    scope = TableScope.open_to_change(request, campaign_id)
    if request.method != "POST":
        table, ui = scope.get_owned(key), EditorForm({"page": request.GET.get("page")}).ui_state()
        return _render(request, EditorContext(scope, table, draft_store.load_draft(table), ui))
    ui = EditorForm(request.POST).ui_state()
    try:
        table, draft, up_to_date = _save(request, scope, key, ui)
    except Refused as refusal:
        return HttpResponse(refusal.message, content_type="text/plain; charset=utf-8", status=413)
    if ui["do"] == "publish":
        try:
            return _publish(request, scope, key, table.revision if up_to_date else -1, ui["for_everyone"])
        except Refused as refusal:
            ui.update(refusal=refusal.message, focus="refusal")
    return _render(request, EditorContext(scope, table, draft, ui))


def _save(
    request: HttpRequest, scope: TableScope, key: str, ui: dict[str, Any]
) -> tuple[WoundTable, Draft, bool]:
    """Saves the posted changes. Returns the table, its draft, and whether the page had the latest revision."""
    with draft_store.changing(scope, key) as (table, draft), draft.within_limits():
        up_to_date = ui["revision"] == table.revision
        draft.write(list(edits_in(request.POST)), ui["writer"], ui["save"])
        try:
            _apply_rules(request.POST, scope, draft, ui)
            press_button(draft, ui)
        except Refused as refusal:
            ui.update(refusal=refusal.message, focus="refusal")
    return table, draft, up_to_date


def _apply_rules(posted: QueryDict, scope: TableScope, draft: Draft, ui: dict[str, Any]) -> None:
    """Applies what the rule builder of the open row has posted, and a row's button that applies conditions."""
    verb, _, id = (ui["do"] or "").partition(":")
    if verb == "conditions" and scope.campaign and (line := draft.row(id)):
        apply_conditions(line, scope.campaign.ruleset)
    if line := draft.row(ui["opened"]):
        ui["panel"] = panel = apply_panel(scope, draft, line, posted)
        ui["focus"] = panel.focus


def _publish(
    request: HttpRequest, scope: TableScope, key: str, seen: int, for_everyone: bool
) -> HttpResponse:
    """Publishes the draft at revision `seen`, and redirects to the list of tables."""
    before = picks.keys_in_play(scope)
    table = publishing.publish(scope, key, seen, for_everyone)
    done = f"{table.name} is published, as version {table.version}.{' It is still retired.' * table.retired}"
    messages.success(request, done + publish_impact.describe_play_changes(scope, before, but=[key]))
    return redirect_page(request, scope.url())


def _render(request: HttpRequest, editor: EditorContext) -> HttpResponse:
    """Renders the editor, or for the script only the part that it replaces."""
    template = "editor.html#sheet" if is_htmx(request) else "editor.html"
    once = OnceForm(auto_id=False)
    return page(request, editor.scope, template, editor=editor, ui=editor.ui, table=editor.table, once=once)

"""The editor's two pages, forms and text. Each is one plain form, which a script also sends as the user types."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from campaigns import access
from campaigns.models import Campaign
from campaigns.requests import is_htmx, redirect_page
from rules.errors import Refused
from ruleset_editor import store
from ruleset_editor.draft import RulesetDraft
from ruleset_editor.review import Review
from ruleset_editor.views.buttons import press_button
from ruleset_editor.views.cells import EditorPage
from ruleset_editor.views.rules import apply_panels
from tables.views.editor_form import EditorForm, edits_in

# The pages that a button leads to, once what was typed has been saved.
DESTINATIONS = {
    "forms": "edit_ruleset",
    "text": "edit_ruleset_text",
    "share": "share_ruleset",
    "publish": "publish_ruleset",
}


def edit(request: HttpRequest, campaign_id: str, tab: str) -> HttpResponse:
    """Shows the draft. A POST saves the typed cells, and applies the pressed button."""
    campaign, ui = access.campaign(request, campaign_id), EditorForm(request.POST).ui_state()
    if request.method != "POST":
        review = Review(store.load(campaign).draft, campaign)
        ui["panels"] = apply_panels(review.draft, campaign, {})
    else:
        try:
            review = store.change(campaign, lambda draft: _apply_post(request, campaign, draft, ui))
        except Refused as refusal:
            return HttpResponse(refusal.message, content_type="text/plain; charset=utf-8", status=413)
    if ui["do"] == "publish" and review.count:
        ui.update(refusal="Mend these before you publish.", focus="faults")
    elif ui["do"] in DESTINATIONS:
        url = reverse(DESTINATIONS[ui["do"]], args=[campaign.id])
        return redirect_page(request, url)
    template = "ruleset_editor/editor.html" + "#sheet" * is_htmx(request)
    context = {"campaign": campaign, "tab": tab, "ui": ui, "page": EditorPage(review, ui)}
    return render(request, template, context)


def _apply_post(request: HttpRequest, campaign: Campaign, draft: RulesetDraft, ui: dict[str, Any]) -> Review:
    with draft.changing():
        draft.write(list(edits_in(request.POST)), ui["writer"], ui["save"])
        press_button(draft, ui)
    # A separate step, so that the builder offers the names that have just been typed.
    with draft.changing():
        ui["panels"] = apply_panels(draft, campaign, request.POST)
    return Review(draft, campaign)

"""The page that previews a draft and publishes it."""

from contextlib import suppress
from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from calendars.dates import dates_of
from campaigns import access
from campaigns.base_forms import result_of_earlier_submit
from campaigns.models import Campaign
from journal import reading
from journal import store as journal_store
from journal.display import EntryDisplay, hidden_by_id
from journal.perform import Credit, perform_once
from play.forms.context import FormContext
from play.views.responses import report_change
from rules.errors import Refused
from ruleset_editor import store
from ruleset_editor.publish_form import PublishForm
from ruleset_editor.review import Review


def publish(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Shows what publishing the draft would change. A POST publishes it, or asks for what that needs."""
    campaign = access.campaign(request, campaign_id)
    editor = reverse("edit_ruleset", args=[campaign.id])
    if request.method == "POST" and (entry_id := result_of_earlier_submit(request)):
        return _redirect_with_report(request, campaign, reading.find_entry(campaign, entry_id), repeated=True)
    draft, revision = store.load(campaign)
    review = Review(draft, campaign)
    if review.count or not (review.ruleset and review.has_changes):
        why = (
            "The draft has mistakes to mend first."
            if review.count
            else "The draft has no changes to publish."
        )
        messages.warning(request, why)
        return redirect(editor)
    context = FormContext(campaign, journal_store.current_state(campaign), dates_of(campaign), {})
    form = PublishForm(context, draft, review.ruleset, request.POST if request.method == "POST" else None)
    try:
        if "merge" in request.POST and form.merged and not form.has_moved_on:
            store.rebase(campaign, revision, form.merged)
            messages.success(request, "The draft now has the newer changes as well as its own.")
            return redirect(editor)
        if form.is_bound and form.is_ready():
            once, credit = partial(form.once, request), Credit(access.account(request).username)
            entry, repeated = perform_once(once, campaign, credit, form.action, context.table_set)
            # If someone has typed meanwhile, the draft stays.
            with suppress(Refused):
                store.replace(campaign, revision)
            return _redirect_with_report(request, campaign, entry, repeated)
    except Refused as refusal:
        form.show_refusal(refusal)
    page = {"campaign": campaign, "form": form, "url": request.path, "back": editor}
    return render(request, "ruleset_editor/publish_page.html", page)


def _redirect_with_report(
    request: HttpRequest, campaign: Campaign, entry: reading.JournalEntry, repeated: bool
) -> HttpResponse:
    """Redirects to the editor, with a report of what happened and a button that undoes it."""
    hidden = hidden_by_id(campaign, journal_store.current_state(campaign), [entry])
    shown = EntryDisplay(entry, dates_of(campaign), most=200, hidden=hidden)
    response = report_change(request, campaign, entry.revision.entry.number, repeated=repeated, entry=shown)
    response["Location"] = reverse("edit_ruleset", args=[campaign.id])
    return response

"""The view that fixes a journal entry."""

from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404

from calendars.dates import dates_of
from campaigns import access
from campaigns.models import Campaign
from campaigns.requests import parse_number
from journal import fixes, reading, revisions
from journal.display import EntryDisplay
from journal.errors import Stale
from journal.models import Entry, Revision
from journal.past import Past, rewind
from play.forms import form_class
from play.forms.base import SUBJECTS, ActionForm
from play.forms.context import FormContext
from play.forms.fix import FixFields
from play.views.responses import render_dialog, report_change
from rules.actions import read_recorded
from rules.errors import ChartNeeded, Refused, RollNeeded
from rules.words import count_of

MOST_CHANGES_REPORTED = 40


def fix(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    """Shows the entry's form filled in, then a preview of the fix, and stores the fix once it is accepted."""
    campaign = access.campaign(request, campaign_id)
    entry = get_object_or_404(campaign.entries, key=id)
    try:
        past = rewind(campaign, entry)
    except Refused as refusal:
        return render_dialog(request, campaign, "play/refusal.html", verb="fix", refusal=refusal)
    revision, dates = past.revisions[0], dates_of(campaign)
    form = _form_for(revision, past, request.POST or None)
    fixing = FixFields(form, revision, campaign.version)
    if (opened := _replaced_since_opening(request, revision)) and opened.action["type"] == form.action_type:
        fixing.keep_changes_since(_form_for(opened, past))
    display = partial(EntryDisplay, dates=dates, most=8)
    context = {
        "form": form,
        "fix": fixing,
        "url": request.path,
        "was": display(reading.JournalEntry(revision)),
    }
    if form.is_bound and (form.is_ready() or fixing.strikes_out):
        try:
            if fixing.is_accepted:
                return _store_fix(request, campaign, entry, fixing)
            wanted = None if fixing.strikes_out else form.action
            answers = form.questions.rolls_by_entry()
            preview = fixes.preview(campaign, entry, wanted, fixing.charts, fixing.version, past, answers)
            form.questions.ask_for([])
            context["preview"], fixing.preview_digest = preview, preview.digest
            context["becomes"] = wanted and display(reading.JournalEntry(preview.revision))
        except Refused as refusal:
            _show_refusal(campaign, fixing, refusal)
    return render_dialog(request, campaign, "play/form.html", **context)


def _form_for(revision: Revision, past: Past, data: QueryDict | None = None) -> ActionForm:
    """Returns the form of the revision's action, in the state from just before its entry."""
    action = read_recorded(revision.action).limited_to_roster(past.then)
    about = {name: revision.action[name] for name in SUBJECTS if name in revision.action}
    context = FormContext(past.campaign, past.then, dates_of(past.campaign), about)
    return form_class(action.type)(type(action), context, data, fixing=(action, revisions.dice_of(revision)))


def _replaced_since_opening(request: HttpRequest, current: Revision) -> Revision | None:
    """Returns the revision that the posted form was opened on, if another fix has replaced it since."""
    # Accept is only for the values that were previewed, and may be the resend of the very fix that replaced it.
    opened = None if "accept" in request.POST else parse_number(request.POST.get("revision", ""))
    return current.entry.revisions.filter(pk=opened).first() if opened and opened != current.pk else None


def _store_fix(request: HttpRequest, campaign: Campaign, entry: Entry, fixing: FixFields) -> HttpResponse:
    author, action = access.account(request), None if fixing.strikes_out else fixing.form.action
    once, answers = partial(fixing.form.once, request), fixing.form.questions.rolls_by_entry()
    change = fixes.apply_fix(
        campaign, author, entry, action, fixing.charts, fixing.version, fixing.accepted_digest, once, answers
    )
    changes = change.differences
    if more := len(changes[MOST_CHANGES_REPORTED:]):
        changes = [*changes[:MOST_CHANGES_REPORTED], f"The preview listed {count_of(more, 'more change')}."]
    campaign.refresh_from_db()
    text = " ".join(["Struck out." if fixing.strikes_out else "Fixed.", *changes])
    return report_change(request, campaign, change.number, text=text)


def _show_refusal(campaign: Campaign, fixing: FixFields, refusal: Refused) -> None:
    """Adds to the form the error or the question that the refusal calls for."""
    if isinstance(refusal, ChartNeeded) and refusal.entry:
        fixing.ask_for_chart(refusal)
    elif isinstance(refusal, Stale):
        fixing.set_version(campaign.version)
        fixing.form.add_visible_error(
            None, "The campaign has changed since you opened this. Nothing is fixed yet: preview it again."
        )
    elif fixing.strikes_out and not isinstance(refusal, RollNeeded):
        fixing.form.add_visible_error(None, refusal.message)
    else:
        fixing.form.show_refusal(refusal)

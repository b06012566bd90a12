"""Fixing an old entry: its own form, filled in, then a preview of what changes now, then the correction."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from calendars.dates import dates_of
from campaigns import access
from campaigns.models import Campaign
from journal import fixes, reading, revisions
from journal.display import EntryDisplay
from journal.errors import Stale
from journal.models import Entry
from journal.past import rewind
from play.forms import form_class
from play.forms.base import SUBJECTS
from play.forms.context import FormContext
from play.forms.fix import FixFields
from play.views.responses import done, show
from rules.actions import read_recorded
from rules.errors import ChartNeeded, Refused
from rules.time import count_of

MOST_TOLD = 40


def fix(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    entry = get_object_or_404(campaign.entries, key=key)
    try:
        past = rewind(campaign, entry)
    except Refused as refusal:
        return show(request, campaign, "play/turn.html", way="fix", refusal=refusal)
    revision, dates = past.revisions[0], dates_of(campaign)
    action = read_recorded(revision.action).among(past.then)
    about = {name: revision.action[name] for name in SUBJECTS if name in revision.action}
    form = form_class(action.type)(
        type(action),
        FormContext(campaign, past.then, dates, about),
        request.POST or None,
        fixing=(action, revisions.dice_of(revision)),
    )
    fixing = FixFields(form, campaign.version)
    context = {
        "form": form,
        "fix": fixing,
        "url": request.path,
        "was": EntryDisplay(reading.JournalEntry(revision), dates, most=8),
    }
    if form.is_bound and (form.is_ready() or fixing.strikes):
        try:
            if fixing.is_accepted:
                return _accept(request, campaign, entry, fixing)
            wanted = None if fixing.strikes else form.action
            preview = fixes.preview(campaign, entry, wanted, fixing.charts, fixing.version, past)
            context["preview"], fixing.shown = preview, preview.digest
            context["becomes"] = wanted and EntryDisplay(
                reading.JournalEntry(preview.revision), dates, most=8
            )
        except Refused as refusal:
            _refuse(campaign, fixing, refusal)
    return show(request, campaign, "play/form.html", **context)


def _accept(request: HttpRequest, campaign: Campaign, entry: Entry, fixing: FixFields) -> HttpResponse:
    author, action = access.account(request), None if fixing.strikes else fixing.form.action
    once = partial(fixing.form.once, request)
    change = fixes.apply_fix(
        campaign, author, entry, action, fixing.charts, fixing.version, fixing.previewed, once
    )
    changes = change.differences
    if more := len(changes[MOST_TOLD:]):
        changes = [*changes[:MOST_TOLD], f"The preview listed {count_of(more, 'more change')}."]
    campaign.refresh_from_db()
    told = " ".join(["Struck out." if fixing.strikes else "Fixed.", *changes])
    return done(request, campaign, told, made=change.number)


def _refuse(campaign: Campaign, fixing: FixFields, refusal: Refused) -> None:
    if isinstance(refusal, ChartNeeded) and refusal.entry:
        fixing.ask_for_chart(refusal)
    elif isinstance(refusal, Stale):
        fixing.catch_up(campaign.version)
        fixing.form.add_visible_error(
            None, "The campaign has changed since you opened this. Nothing is fixed yet: preview it again."
        )
    elif fixing.strikes:
        fixing.form.add_visible_error(None, refusal.message)
    else:
        fixing.form.refuse(refusal)

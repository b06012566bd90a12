"""Fixing an old entry: its own form, filled in, then a preview of what changes now, then the correction."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import access
from campaigns.models import Campaign
from healing.dates import dates_of
from journal import corrections, reading, revisions
from journal.errors import Stale
from journal.models import Entry
from play.entries import Telling
from play.forms import form_class
from play.forms.base import SUBJECTS
from play.forms.fix import Fix
from play.forms.setting import Setting
from play.views.answering import done, show
from rules.actions import read_action
from rules.errors import ChartNeeded, Refused


def fix(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    entry = get_object_or_404(campaign.entries, key=key)
    try:
        rewound = corrections.rewind(campaign, entry)
    except Refused as refusal:
        return show(request, campaign, "play/turn.html", way="fix", refusal=refusal)
    revision, dates = rewound.revisions[0], dates_of(campaign)
    action = read_action(revision.action).among(rewound.then)
    about = {name: revision.action[name] for name in SUBJECTS if name in revision.action}
    form = form_class(action.type)(
        type(action),
        Setting(campaign, rewound.then, dates, about),
        request.POST or None,
        fixing=(action, revisions.dice_of(revision)),
    )
    fixing = Fix(form, campaign.version)
    context = {
        "form": form,
        "fix": fixing,
        "url": request.path,
        "was": Telling(reading.Line(revision), dates, most=8),
    }
    if form.is_bound and (form.is_ready() or fixing.strikes):
        try:
            if fixing.is_accepted:
                return _accept(request, campaign, entry, fixing)
            wanted = None if fixing.strikes else form.action
            preview = corrections.preview(campaign, entry, wanted, fixing.charts, fixing.version)
            context["preview"] = preview
            context["becomes"] = wanted and Telling(reading.Line(preview.revision), dates, most=8)
        except Refused as refusal:
            _refuse(campaign, fixing, refusal)
    return show(request, campaign, "play/form.html", **context)


def _accept(request: HttpRequest, campaign: Campaign, entry: Entry, fixing: Fix) -> HttpResponse:
    author, action = access.account(request), None if fixing.strikes else fixing.form.action

    def write() -> str:
        return str(corrections.correct(campaign, author, entry, action, fixing.charts, fixing.version).pk)

    changes = campaign.changes.values_list("differences", flat=True).get(
        pk=fixing.form.once(request, write).made
    )
    campaign.refresh_from_db()
    return done(request, campaign, " ".join(["Struck out." if fixing.strikes else "Fixed.", *changes[:40]]))


def _refuse(campaign: Campaign, fixing: Fix, refusal: Refused) -> None:
    if isinstance(refusal, ChartNeeded) and refusal.entry:
        fixing.ask_for_chart(refusal)
    elif isinstance(refusal, Stale):
        fixing.catch_up(campaign.version)
        fixing.form.blame(
            None, "The campaign has changed since you opened this. Nothing is fixed yet: preview it again."
        )
    elif fixing.strikes:
        fixing.form.blame(None, refusal.message)
    else:
        fixing.form.refuse(refusal)

"""The views with which a GM deals with a waiting action. A request is approved in its action's own form."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.models import Campaign
from journal.reading import JournalEntry
from play.taking_part.forms import RollForm
from play.views.actions import posted_data
from play.views.responses import render_dialog, report_entry, report_text
from rules.errors import Refused
from waiting import answers, decisions, store


def roll(request: HttpRequest, campaign_id: str, waiting_id: str, roll: str) -> HttpResponse:
    """Lets the GM make any one of a waiting action's rolls: with one tap, or with a form for real dice."""
    campaign = access.campaign(request, campaign_id)
    try:
        question = answers.open_question(campaign, store.find_open(campaign, waiting_id), roll, None)
        form = RollForm(question, posted_data(request))
        if not form.is_valid():
            return render_dialog(request, campaign, "play/waiting.html", form=form, url=request.path)
        entry = answers.answer(campaign, waiting_id, roll, form.typed, access.account(request).username)
    except Refused as refusal:
        if request.method == "POST":
            return report_text(request, campaign, refusal.message)
        return render_dialog(request, campaign, "play/waiting.html", refusal=refusal)
    return _report_entry_or_text(request, campaign, entry, f"{question.need.label} is in.")


@require_POST
def decide(request: HttpRequest, campaign_id: str, waiting_id: str, decision: str) -> HttpResponse:
    """Declines a waiting action, rolls the rest of its dice, or goes ahead with it."""
    campaign, gm = access.campaign(request, campaign_id), access.account(request).username
    try:
        if decision == "decline":
            return report_text(
                request, campaign, f"Not carried out: {decisions.decline(campaign, waiting_id)}."
            )
        if decision == "roll_the_rest":
            entry = decisions.roll_the_rest(campaign, waiting_id)
        else:
            entry = decisions.go_ahead(campaign, waiting_id, gm, request.GET.get("warning", ""))
    except Refused as refusal:
        return report_text(request, campaign, refusal.message)
    return _report_entry_or_text(request, campaign, entry, "It is still waiting, under Needs you.")


def _report_entry_or_text(
    request: HttpRequest, campaign: Campaign, entry: JournalEntry | None, otherwise: str
) -> HttpResponse:
    return report_entry(request, campaign, entry) if entry else report_text(request, campaign, otherwise)

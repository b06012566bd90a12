"""The responses that show a form or report a change: as part of a live page, or as a page of their own."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from calendars.dates import dates_of
from campaigns.models import Campaign
from campaigns.requests import is_htmx
from campaigns.secrets import new_secret
from journal import store
from journal.display import EntryDisplay, hidden_by_id
from journal.reading import JournalEntry
from play import screens
from play.campaign_view import CampaignView, rendering_lock
from play.forms.context import FormContext
from play.parts import read_digests, without_parts
from rules.events import EventKind


def _return_url(request: HttpRequest, campaign: Campaign) -> str:
    """Returns where a form that is a page of its own goes when it is sent or cancelled."""
    page = request.GET.get("back")
    return campaign.get_absolute_url() + (f"{page}/" if page in ("healing", "journal", "settings") else "")


def render_dialog(request: HttpRequest, campaign: Campaign, template: str, **context: Any) -> HttpResponse:
    """Renders the template's `dialog` partial for a live page's script, or else the whole template."""
    context |= {
        "campaign": campaign,
        "in_place": is_htmx(request),
        "back": _return_url(request, campaign),
        "do": f"{campaign.get_absolute_url()}do/",
    }
    return render(request, f"{template}#dialog" if is_htmx(request) else template, context)


def report_change(
    request: HttpRequest, campaign: Campaign, made: int | None, verb: str = "undo", **report: Any
) -> HttpResponse:
    """Responds to a stored change with its report (an `entry` or a `text`), and a live page's new fragment.

    `made` is the campaign version that the change made, and `verb` is what takes it back: "undo" or "redo".
    """
    report |= {"home": campaign.get_absolute_url(), "made": made or "", "verb": verb}
    if not is_htmx(request):
        report |= {"back": request.GET.get("back", ""), "key": new_secret()}
        messages.success(request, render_to_string("play/report.html#message", report, request))
        return redirect(_return_url(request, campaign))
    view, screen = CampaignView(campaign), request.headers.get("Woundbook-Screen", "")
    report["version"] = view.version
    known = read_digests(request.headers.get("Woundbook-Parts", ""))
    with rendering_lock(campaign.pk):
        if screens.exists(screen):
            report["fragment"] = without_parts(screens.render(view, screen), known)
        html = render_to_string("play/report.html", report)
    return HttpResponse(html, headers={"Woundbook-Done": "yes"})


def report_entry(
    request: HttpRequest, campaign: Campaign, entry: JournalEntry, repeated: bool = False, working: str = ""
) -> HttpResponse:
    """Responds with what an action did. If it caused one wound with a severity, it also suggests names for it."""
    state, dates = store.current_state(campaign), dates_of(campaign)
    hidden = hidden_by_id(campaign, state, [entry])
    report: dict[str, Any] = {"entry": EntryDisplay(entry, dates, most=200, hidden=hidden)}
    wounds = [event.wound for event in entry.events if event.kind == EventKind.WOUNDED]
    if len(wounds) == 1:
        context = FormContext(campaign, state, dates, {"wound": wounds[0]})
        if context.wound and context.wound.kind.severity and not context.wound.renamed:
            report |= {"wound": wounds[0], "names": context.wound_names()}
    return report_change(
        request, campaign, entry.revision.entry.number, repeated=repeated, working=working, **report
    )


def report_text(request: HttpRequest, campaign: Campaign, text: str) -> HttpResponse:
    """Responds to something that was stored outside the journal, and so cannot be undone."""
    store.refresh(campaign)
    return report_change(request, campaign, None, text=text)


def report_waiting(request: HttpRequest, campaign: Campaign, id: str) -> HttpResponse:
    """Responds with what the waiting action of that id waits for."""
    view = CampaignView(campaign)
    summary, progress = (
        next((each.summary for each in view.waiting if each.id == id), "It"),
        view.progress.get(id),
    )
    why = f"until “{progress.behind}” is done" if progress and progress.behind else "for its rolls"
    return report_text(request, campaign, f"“{summary}” waits {why}, under Needs you.")

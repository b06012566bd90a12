"""How a form is shown, and how a change is answered: in place over htmx, or with a page of its own."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from campaigns.base_forms import in_place
from campaigns.models import Campaign
from campaigns.secrets import new_secret
from journal.display import EntryDisplay
from play import screens
from play.campaign_view import CampaignView


def back(request: HttpRequest, campaign: Campaign) -> str:
    """Where a form that is a page of its own returns to."""
    page = request.GET.get("back")
    return campaign.get_absolute_url() + (f"{page}/" if page in ("healing", "settings") else "")


def show(request: HttpRequest, campaign: Campaign, template: str, **context: Any) -> HttpResponse:
    """The template's `sheet` partial goes into the page that asked for it."""
    context |= {
        "campaign": campaign,
        "in_place": in_place(request),
        "back": back(request, campaign),
        "do": f"{campaign.get_absolute_url()}do/",
    }
    return render(request, f"{template}#sheet" if in_place(request) else template, context)


def done(
    request: HttpRequest,
    campaign: Campaign,
    told: str | EntryDisplay,
    made: int,
    way: str = "undo",
    **report: Any,
) -> HttpResponse:
    """Answers a change with its report. A live page also gets its new fragment, sooner than by its stream.

    `made` is the campaign version that the change made, and `way` is what takes it back: "undo" or "redo".
    """
    report |= {"home": campaign.get_absolute_url(), "made": made, "way": way}
    report["words" if isinstance(told, str) else "entry_display"] = told
    if not in_place(request):
        report |= {"back": request.GET.get("back", ""), "key": new_secret()}
        messages.success(request, render_to_string("play/done.html#message", report, request))
        return redirect(back(request, campaign))
    campaign_view, screen = CampaignView(campaign), request.headers.get("Woundbook-Screen", "")
    report["version"] = campaign_view.version
    report["fragment"] = screens.render(campaign_view, screen) if screens.exists(screen) else ""
    return HttpResponse(render_to_string("play/done.html", report), headers={"Woundbook-Done": "yes"})

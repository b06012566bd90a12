"""How a form is shown, and how a change is answered: in place over htmx, or with a page of its own."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from campaigns.fields import in_place
from campaigns.models import Campaign
from campaigns.secrets import new_secret
from play import screens
from play.entries import Telling
from play.moment import Moment

MESSAGE_SENTENCES = 12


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


def done(request: HttpRequest, campaign: Campaign, told: str | Telling, **report: Any) -> HttpResponse:
    """Answers with the report and the new state of the screen that the GM is on, so that they need not wait
    for the stream, and with a key for their next change.
    """
    if not in_place(request):
        messages.success(
            request, told if isinstance(told, str) else replace(told, most=MESSAGE_SENTENCES).words
        )
        return redirect(back(request, campaign))
    moment, screen = Moment(campaign), request.headers.get("Woundbook-Screen", "")
    context = {
        "home": campaign.get_absolute_url(),
        "words" if isinstance(told, str) else "telling": told,
        "version": moment.version,
        "key": new_secret(),
        "fragment": screens.render(moment, screen) if screens.exists(screen) else "",
    }
    return HttpResponse(
        render_to_string("play/done.html", context | report), headers={"Woundbook-Done": "yes"}
    )

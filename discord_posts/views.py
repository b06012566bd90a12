"""The GM's forms for Discord."""

from collections.abc import Callable

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from campaigns import access
from campaigns.base_forms import refusals_shown_in
from campaigns.models import Campaign
from discord_posts import webhooks
from discord_posts.forms import WebhookForm
from journal import nights
from rules.errors import Refused


@sensitive_post_parameters("url")
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Shows the Discord card alone, and saves its form."""
    campaign = access.campaign(request, campaign_id)
    form = WebhookForm(webhooks.webhook_of(campaign), request.POST if request.method == "POST" else None)
    if form.is_valid():
        with refusals_shown_in(form):
            webhooks.configure(campaign, form.cleaned_data["url"] or None, form.cleaned_data["kinds"])
            messages.success(request, "Saved. What happens from now on is posted.")
            return redirect("discord", campaign.id)
    return render(request, "discord_posts/page.html", {"campaign": campaign, "form": form})


@require_POST
def press(request: HttpRequest, campaign_id: str, do: Callable[[Campaign], None], done: str) -> HttpResponse:
    """Handles one of the Discord card's buttons: calls `do`, and shows the message `done` or the refusal."""
    campaign = access.campaign(request, campaign_id)
    _do_and_report(request, lambda: do(campaign), done)
    return redirect("discord", campaign.id)


@require_POST
def post_recap(request: HttpRequest, campaign_id: str, night: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    if not (found := nights.find(campaign, night)):
        raise Http404
    done = "The recap goes to Discord, unless it is there already."
    _do_and_report(request, lambda: webhooks.post_recap(campaign, found), done)
    return redirect(reverse("recap", args=[campaign.id, night]))


def _do_and_report(request: HttpRequest, do: Callable[[], None], done: str) -> None:
    """Calls `do`, and tells the GM that it is done or why it was refused."""
    try:
        do()
    except Refused as refusal:
        messages.error(request, refusal.message)
    else:
        messages.success(request, done)

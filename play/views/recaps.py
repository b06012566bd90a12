"""The views of game nights and their recaps, for the GM and under a player's link."""

from collections.abc import Collection
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.models import Campaign
from campaigns.requests import parse_number
from journal import nights
from journal.nights import Night
from play.views.phone import player_or_404
from recaps.markdown import as_markdown
from recaps.recap import NOTHING_TO_TELL, recap_of

NIGHTS_PER_PAGE = 30


@require_safe
def game_nights(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Lists a page of game nights, newest first."""
    campaign, cursor = access.campaign(request, campaign_id), parse_number(request.GET.get("before", ""))
    found, older = nights.page(campaign, NIGHTS_PER_PAGE, cursor)
    context = {"campaign": campaign, "nights": found, "next": older, "is_older": cursor is not None}
    return render(request, "play/nights.html", context)


@require_safe
def recap(request: HttpRequest, campaign_id: str, night: str) -> HttpResponse:
    """Shows the GM the whole party's recap."""
    campaign = access.campaign(request, campaign_id)
    context = _recap_context(campaign, nights.find(campaign, night), reverse("nights", args=[campaign.id]))
    return render(request, "play/recap.html", context | {"campaign": campaign})


@login_not_required
@require_safe
def phone_recap(request: HttpRequest, secret: str, night: str = "") -> HttpResponse:
    """Shows a player the recap of that game night, or of the latest."""
    player = player_or_404(secret)
    campaign, context = player.campaign, {"secret": secret, "title": player.campaign.name}
    found = nights.find(campaign, night) if night else nights.latest(campaign)
    if found or night:
        only = None if campaign.players_see_party else set(player.characters.values_list("key", flat=True))
        context |= _recap_context(campaign, found, reverse("phone_recap", args=[secret]), only)
    return HttpResponse(render_to_string("play/phone_recap.html", context))


def _recap_context(
    campaign: Campaign, night: Night | None, nights_url: str, only: Collection[str] | None = None
) -> dict[str, Any]:
    """Returns what a recap's page shows. A night's address is `nights_url` and its id."""
    if night is None:
        raise Http404
    found = recap_of(campaign, night, only)
    return {
        "recap": found,
        "markdown": as_markdown(found),
        "nothing_to_tell": NOTHING_TO_TELL,
        "night_before": nights.before(campaign, night),
        "nights_url": nights_url,
    }

"""The views of a character's story, for the GM and for the character's player."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import access
from campaigns.models import Campaign
from characters import store as roster
from characters.models import Character
from play.story import read_story
from play.views.phone import player_or_404


@require_safe
def for_gm(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    """Shows the story as its player would see it, unless the address asks for what is hidden too."""
    campaign = access.campaign(request, campaign_id)
    rows, back = roster.present(campaign).filter(key=id), reverse("character", args=[campaign.id, id])
    with_hidden = request.GET.get("hidden") == "yes"
    return _render_story(request, campaign, rows, with_hidden, back=back, is_for_gm=True)


@login_not_required
@require_safe
def for_player(request: HttpRequest, secret: str, id: str) -> HttpResponse:
    player = player_or_404(secret)
    rows = roster.present(player.campaign).filter(key=id, kind="party", players=player)
    return _render_story(request, player.campaign, rows, False, back=reverse("phone", args=[secret, id]))


def _render_story(
    request: HttpRequest, campaign: Campaign, rows: QuerySet[Character], with_hidden: bool, **context: Any
) -> HttpResponse:
    """Renders the story of the one character in `rows`."""
    story = read_story(campaign, rows, request.GET.get("page", ""), with_hidden)
    context |= {"story": story, "campaign_name": campaign.name, "with_hidden": with_hidden}
    return HttpResponse(render_to_string("play/story.html", context))

"""A player's page. The secret in its address is all that it asks for, and it can only read."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from characters.models import Player
from play.campaign_view import CampaignView
from play.live.streams import stream_to
from play.live.viewers import Phone
from play.phone import PHONE_VERSION, character_to_show, phone_fragment


def _player(secret: str) -> Player:
    return get_object_or_404(Player.objects.with_working_link().select_related("campaign"), secret=secret)


@login_not_required
@require_safe
def page(request: HttpRequest, secret: str, key: str = "") -> HttpResponse:
    player = _player(secret)
    campaign_view = CampaignView(player.campaign)
    if secret not in campaign_view.players:
        raise Http404
    player_access = campaign_view.players[secret]
    shown = character_to_show(campaign_view.state, player_access, key)
    context = {
        "title": player.campaign.name,
        "secret": secret,
        # An open page stays on its character, even if they die.
        "key": shown.id if shown else "",
        "version": PHONE_VERSION,
        "fragment": mark_safe(phone_fragment(campaign_view, player_access, key)),
    }
    return HttpResponse(render_to_string("play/phone.html", context))


@login_not_required
@require_safe
def stream(request: HttpRequest, secret: str) -> HttpResponse:
    player, key = _player(secret), request.GET.get("character", "")
    # Equal viewers share one rendering, so a key that is not the player's must not make another viewer.
    is_own = key in player.characters.values_list("key", flat=True)
    return stream_to(request, Phone(player.campaign_id, secret, key if is_own else None))


@login_not_required
@require_safe
def manifest(request: HttpRequest, secret: str) -> HttpResponse:
    """Lets the page be added to a home screen."""
    home = reverse("phone", args=[secret])
    content = {
        "name": _player(secret).campaign.name,
        "short_name": "Woundbook",
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": "#f3ebd9",
        "icons": [{"src": static("icon.png"), "sizes": "512x512", "type": "image/png"}],
    }
    return JsonResponse(content, content_type="application/manifest+json")

"""The views of a player's page. They need only the secret in the address, and change nothing."""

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
from play.live.streams import page_stream_response
from play.live.viewers import PhoneViewer
from play.phone import PHONE_VERSION, character_to_show, phone_fragment


def player_or_404(secret: str) -> Player:
    return get_object_or_404(Player.objects.with_working_link().select_related("campaign"), secret=secret)


@login_not_required
@require_safe
def page(request: HttpRequest, secret: str, id: str = "") -> HttpResponse:
    player = player_or_404(secret)
    view = CampaignView(player.campaign)
    if not (access := view.players.get(secret)):
        raise Http404
    shown = character_to_show(view.state, access, id)
    context = {
        "title": player.campaign.name,
        "secret": secret,
        "nonce": request.csp_nonce,  # type: ignore[attr-defined]
        # An open page stays on its character, even if they die.
        "character_id": shown.id if shown else "",
        "retired": player.characters.filter(absent=False, retired=True, kind="party")
        .order_by("order")
        .values("key", "name"),
        "version": PHONE_VERSION,
        "fragment": mark_safe(phone_fragment(view, access, id)),
    }
    return HttpResponse(render_to_string("play/phone.html", context))


@login_not_required
@require_safe
def stream(request: HttpRequest, secret: str) -> HttpResponse:
    player, id = player_or_404(secret), request.GET.get("character", "")
    # Equal viewers share one rendering, so an id that is not the player's must not make another viewer.
    is_own = id in player.characters.values_list("key", flat=True)
    return page_stream_response(request, PhoneViewer(player.campaign_id, secret, id if is_own else None))


@login_not_required
@require_safe
def manifest(request: HttpRequest, secret: str) -> HttpResponse:
    """Returns the web app manifest, which lets the page be added to a home screen."""
    home = reverse("phone", args=[secret])
    content = {
        "name": player_or_404(secret).campaign.name,
        "short_name": "Woundbook",
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": "#f3ebd9",
        "icons": [{"src": static("icon.png"), "sizes": "512x512", "type": "image/png"}],
    }
    return JsonResponse(content, content_type="application/manifest+json")

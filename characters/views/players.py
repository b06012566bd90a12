"""The GM's pages for players and their links."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from campaigns import absolute_urls, access
from campaigns.base_forms import refusals_shown_in
from characters import players
from characters.forms import PlayerForm
from characters.models import Player


def _get_player(request: HttpRequest, campaign_id: str, player_id: str) -> Player:
    return get_object_or_404(access.campaign(request, campaign_id).players, pk=player_id)


def list_players(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Lists a campaign's players, and adds one."""
    campaign = access.campaign(request, campaign_id)
    form = PlayerForm(
        campaign,
        request.POST or None,
        initial={"characters": [id for id in request.GET.getlist("character") if id.isalnum()]},
    )
    if form.is_valid():
        name, characters, role = (form.cleaned_data[field] for field in ("name", "characters", "role"))
        with refusals_shown_in(form):
            done = form.once(request, lambda: players.add_player(campaign, name, characters, role).id)
            return redirect("player", campaign.id, done.made)
    context = {"campaign": campaign, "form": form, "players": campaign.players.prefetch_related("characters")}
    return render(request, "characters/players.html", context)


def share(request: HttpRequest, campaign_id: str, player_id: str) -> HttpResponse:
    """Shows a player's link and its QR code, and edits their name, characters and role."""
    player = _get_player(request, campaign_id, player_id)
    characters = list(player.characters.values_list("key", flat=True))
    initial = {"name": player.name, "characters": characters, "role": player.role}
    form = PlayerForm(player.campaign, request.POST or None, initial=initial)
    if form.is_valid():
        with refusals_shown_in(form):
            players.edit_player(
                player, *(form.cleaned_data[field] for field in ("name", "characters", "role"))
            )
            messages.success(request, "Saved.")
            return redirect("player", campaign_id, player_id)
    link = absolute_urls.for_player(request, player.get_absolute_url())
    context = {
        "campaign": player.campaign,
        "player": player,
        "form": form,
        "link": link,
        "qr": _qr_code(link),
        "reach": "anywhere" if settings.PUBLIC_URL else "table" if settings.LAN_URL else "machine",
    }
    return render(request, "characters/share.html", context)


def _qr_code(link: str) -> str:
    """Returns the link's QR code as a data URI. The library is imported late, because it is seldom needed."""
    import segno

    return segno.make(link, error="m").svg_data_uri(scale=8, light="#fff")


@require_POST
def replace_link(request: HttpRequest, campaign_id: str, player_id: str) -> HttpResponse:
    players.replace_link(_get_player(request, campaign_id, player_id))
    messages.success(request, "The old link no longer works. Here is the new one.")
    return redirect("player", campaign_id, player_id)


@require_POST
def withdraw(request: HttpRequest, campaign_id: str, player_id: str) -> HttpResponse:
    # After a double click or in a second tab, it is already gone.
    for player in access.campaign(request, campaign_id).players.filter(pk=player_id):
        players.withdraw(player)
        messages.success(request, f"{player.name}’s link no longer works.")
    return redirect("players", campaign_id)

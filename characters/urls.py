"""The URLs of players and GM notes."""

from django.urls import path

from characters.views import notes, players

PLAYER = "c/<slug:campaign_id>/players/<slug:player_id>/"

urlpatterns = [
    path("c/<slug:campaign_id>/players/", players.list_players, name="players"),
    path(PLAYER, players.share, name="player"),
    path(f"{PLAYER}replace/", players.replace_link, name="replace_link"),
    path(f"{PLAYER}withdraw/", players.withdraw, name="withdraw_player"),
    path("c/<slug:campaign_id>/characters/<slug:id>/notes/", notes.save_notes, name="save_notes"),
]

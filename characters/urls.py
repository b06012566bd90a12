"""The URLs of players and GM notes."""

from django.urls import path

from characters import views

PLAYER = "c/<slug:campaign_id>/players/<slug:player_id>/"

urlpatterns = [
    path("c/<slug:campaign_id>/players/", views.list_players, name="players"),
    path(PLAYER, views.share, name="player"),
    path(f"{PLAYER}replace/", views.replace_link, name="replace_link"),
    path(f"{PLAYER}withdraw/", views.withdraw, name="withdraw_player"),
    path("c/<slug:campaign_id>/characters/<slug:id>/notes/", views.save_notes, name="save_notes"),
]

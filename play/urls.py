from django.urls import include, path

from play.views import actions, fixes, pages, phone

campaign = [
    path("", pages.board, name="board"),
    path("stream/", pages.stream, name="stream"),
    path("do/<slug:type>/", actions.act, name="act"),
    path("undo/<int:version>/", actions.turn, {"way": "undo"}, name="undo"),
    path("redo/<int:version>/", actions.turn, {"way": "redo"}, name="redo"),
    path("journal/", pages.journal, name="journal"),
    path("journal/<slug:key>/fix/", fixes.fix, name="fix"),
    path("characters/<slug:key>/", pages.character, name="character"),
    path("characters/<slug:key>/menu/", pages.menu, name="menu"),
    path("retired/", pages.retired, name="retired"),
    path("sheet/", pages.party_sheet, name="party_sheet"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(campaign)),
    path("p/<slug:secret>/", phone.page, name="phone"),
    path("p/<slug:secret>/stream/", phone.stream, name="phone_stream"),
    path("p/<slug:secret>/manifest/", phone.manifest, name="phone_manifest"),
    path("p/<slug:secret>/<slug:key>/", phone.page, name="phone"),
    path("effects/", pages.read_effects, name="read_effects"),
    path("rules/", pages.rules, name="rules"),
    path("sample/", pages.sample, name="sample"),
]

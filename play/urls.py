"""The addresses of the GM's pages and the players' pages."""

from django.urls import include, path

from play.views import actions, fixes, pages, phone, recaps, rules, story, taking_part, waiting

campaign = [
    path("", pages.board, name="board"),
    path("stream/", pages.stream, name="stream"),
    path("do/<slug:type>/", actions.act, name="act"),
    path("waiting/<slug:waiting_id>/roll/<slug:roll>/", waiting.roll, name="waiting_roll"),
    path("waiting/<slug:waiting_id>/decline/", waiting.decide, {"decision": "decline"}, name="decline"),
    path(
        "waiting/<slug:waiting_id>/roll-the-rest/",
        waiting.decide,
        {"decision": "roll_the_rest"},
        name="roll_the_rest",
    ),
    path("waiting/<slug:waiting_id>/go-ahead/", waiting.decide, {"decision": "go_ahead"}, name="go_ahead"),
    path("row-forms/", pages.row_forms, name="row_forms"),
    path("table-rows/", actions.table_rows, name="table_rows"),
    path("undo/<int:version>/", actions.undo_or_redo, {"verb": "undo"}, name="undo"),
    path("redo/<int:version>/", actions.undo_or_redo, {"verb": "redo"}, name="redo"),
    path("healing/", pages.healing, name="timeline"),
    path("journal/", pages.journal, name="journal"),
    path("journal/<slug:id>/fix/", fixes.fix, name="fix"),
    path("nights/", recaps.game_nights, name="nights"),
    path("nights/<slug:night>/", recaps.recap, name="recap"),
    path("characters/<slug:id>/", pages.character, name="character"),
    path("characters/<slug:id>/menu/", pages.menu, name="menu"),
    path("characters/<slug:id>/story/", story.for_gm, name="story"),
    path("retired/", pages.retired, name="retired"),
    path("rules/", rules.campaign_rules, name="campaign_rules"),
    path("sheet/", pages.party_sheet, name="party_sheet"),
]

urlpatterns = [
    path("c/<slug:campaign_id>/", include(campaign)),
    path("p/<slug:secret>/", phone.page, name="phone"),
    path("p/<slug:secret>/stream/", phone.stream, name="phone_stream"),
    path("p/<slug:secret>/manifest/", phone.manifest, name="phone_manifest"),
    path("p/<slug:secret>/recap/", recaps.phone_recap, name="phone_recap"),
    path("p/<slug:secret>/recap/<slug:night>/", recaps.phone_recap, name="phone_recap"),
    path("p/<slug:secret>/roll/<slug:waiting_id>/<slug:roll>/", taking_part.roll, name="phone_roll"),
    path("p/<slug:secret>/take-back/<slug:waiting_id>/", taking_part.take_back, name="phone_take_back"),
    path("p/<slug:secret>/<slug:id>/ask/<slug:offer>/", taking_part.ask, name="phone_ask"),
    path("p/<slug:secret>/<slug:id>/", phone.page, name="phone"),
    path("p/<slug:secret>/<slug:id>/story/", story.for_player, name="phone_story"),
    path("effects/", pages.preview_effects, name="read_effects"),
    path("rules/", rules.rules, name="rules"),
    path("sample/", pages.start_sample, name="sample"),
]

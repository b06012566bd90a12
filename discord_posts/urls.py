"""The URLs of the GM's forms for Discord."""

from django.urls import include, path

from discord_posts import views, webhooks

TEST = {
    "do": webhooks.send_test,
    "done": "A test is on its way. If it does not show in Discord, reload this page.",
}
RETRY = {"do": webhooks.try_again, "done": "Woundbook is trying again. Reload this page to see how it went."}
REMOVE = {"do": webhooks.remove, "done": "Nothing more is posted. What is in the channel stays there."}

campaign = [
    path("", views.page, name="discord"),
    path("test/", views.press, TEST, name="discord_test"),
    path("retry/", views.press, RETRY, name="discord_retry"),
    path("remove/", views.press, REMOVE, name="discord_remove"),
    path("recaps/<slug:night>/", views.post_recap, name="discord_recap"),
]

urlpatterns = [path("c/<slug:campaign_id>/discord/", include(campaign))]

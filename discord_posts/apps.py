"""Connects this package to the journal, which knows nothing of it."""

from django.apps import AppConfig


class DiscordPostsConfig(AppConfig):
    name = "discord_posts"

    def ready(self) -> None:
        from discord_posts.unread_changes import store_unread_change
        from journal import signals

        signals.saved.connect(store_unread_change)

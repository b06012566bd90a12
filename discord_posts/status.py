"""How a campaign's posting stands, for its settings and for the API. It never includes the address."""

from dataclasses import dataclass
from typing import Literal

from discord_posts import wording
from discord_posts.models import Kind, Webhook


@dataclass(frozen=True)
class DiscordStatus:
    # `failing` is being tried again, and `stopped` waits for the GM.
    status: Literal["off", "on", "failing", "stopped"]
    kinds: list[str]
    # Made-up messages of those kinds, in Discord's Markdown.
    example: list[str]
    problem: str | None = None
    # How many posts, edits and deletions have yet to be sent.
    waiting: int = 0


def status_of(webhook: Webhook | None) -> DiscordStatus:
    if webhook is None:
        return DiscordStatus("off", Kind.values, wording.example(Kind.values))
    return DiscordStatus(
        "stopped" if webhook.stopped else "failing" if webhook.failures else "on",
        webhook.kinds,
        wording.example(webhook.kinds),
        webhook.problem or webhook.refusal or None,
        webhook.messages.filter(pending_since__isnull=False).count(),
    )

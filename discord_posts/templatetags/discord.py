"""The Discord card on a campaign's settings page."""

from typing import Any

from django import template

from campaigns.models import Campaign
from discord_posts import webhooks
from discord_posts.forms import WebhookForm
from discord_posts.models import Kind
from discord_posts.status import status_of

register = template.Library()


@register.inclusion_tag("discord_posts/card.html")
def discord_card(campaign: Campaign, form: WebhookForm | None = None) -> dict[str, Any]:
    webhook = webhooks.webhook_of(campaign)
    status = status_of(webhook)
    return {
        "campaign": campaign,
        "discord": status,
        "form": form or WebhookForm(webhook),
        # Each is split around the name, which is in bold.
        "example": [line.split("**")[1:] for line in status.example],
        "with_recaps": Kind.RECAPS in status.kinds,
    }

"""The API's routes for a campaign's Discord webhook. No response has its address."""

from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router
from pydantic import Field

from api import responses
from api.requests import once, strict_json
from api.responses import ERROR_RESPONSES
from campaigns import access
from campaigns.models import Campaign
from discord_posts import webhooks
from discord_posts.models import Kind
from discord_posts.status import DiscordStatus, status_of
from rules.values import Value

router = Router(tags=["Discord"])


class WebhookBody(Value):
    url: str | None = Field(None, description="The webhook’s address. Leave it out to keep the present one.")
    kinds: tuple[Kind, ...] | None = Field(None, max_length=50, description="What is posted. At first, all.")


@router.get("/campaigns/{slug:id}/discord", response={200: DiscordStatus, **ERROR_RESPONSES})
def read_discord(request: HttpRequest, id: str) -> HttpResponse:
    return _status_response(access.campaign(request, id))


@router.put("/campaigns/{slug:id}/discord", response={200: DiscordStatus, **ERROR_RESPONSES})
def set_discord(
    request: HttpRequest, id: str, body: Body[Annotated[WebhookBody, strict_json(WebhookBody)]]
) -> HttpResponse:
    """Posts the campaign's news to the webhook from now on. Sending the address again restarts a stopped webhook."""
    campaign = access.campaign(request, id)
    once(request, lambda: str(webhooks.configure(campaign, body.url, body.kinds).pk))
    return _status_response(access.campaign(request, id))


@router.delete("/campaigns/{slug:id}/discord", response={204: None, **ERROR_RESPONSES})
def remove_discord(request: HttpRequest, id: str) -> HttpResponse:
    campaign = access.campaign(request, id)

    def remove() -> str:
        webhooks.remove(campaign)
        return ""

    once(request, remove)
    return HttpResponse(status=204)


def _status_response(campaign: Campaign) -> HttpResponse:
    return responses.json(status_of(webhooks.webhook_of(campaign)))

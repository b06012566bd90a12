"""The API's routes for campaigns, their event streams and their players."""

from typing import Annotated, Self

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Body, Router
from pydantic import Field, model_validator
from typing_extensions import TypedDict

from api import responses
from api.requests import once, strict_json, token_of
from api.responses import ERROR_RESPONSES
from campaigns import absolute_urls, access
from campaigns.creating import start_campaign
from characters import players
from characters.models import Player
from play.live.streams import stream_response
from play.live.viewers import ApiViewer
from rules.actions.ruleset import RulesetText
from rules.rulesets.builtin import BuiltInKey
from rules.rulesets.reader import read_ruleset
from rules.settings import Settings
from rules.values import MAX_CHARACTERS, Name, Value

router = Router(tags=["Campaigns"])


class NewCampaign(Value):
    name: Name
    system: BuiltInKey | None = Field(None, description="A built-in ruleset.")
    ruleset: RulesetText | None = Field(None, description="A ruleset's file, in place of `system`.")
    settings: Settings = Settings()

    @model_validator(mode="after")
    def has_one_ruleset(self) -> Self:
        if (self.system is None) == (self.ruleset is None):
            raise ValueError("Give either a system or a ruleset.")
        return self


class NewPlayer(Value):
    name: Name
    characters: tuple[Name, ...] = Field(max_length=MAX_CHARACTERS)
    role: Player.Role = Player.Role.WATCH


class CampaignSummary(TypedDict):
    id: str
    name: str
    system: str
    archived: bool


class CampaignList(TypedDict):
    campaigns: list[CampaignSummary]


class PlayerLink(TypedDict):
    id: str
    url: str


@router.get("/campaigns", response={200: CampaignList, **ERROR_RESPONSES})
def list_campaigns(request: HttpRequest) -> HttpResponse:
    """Lists the campaigns that the token reaches."""
    campaigns = access.account(request).campaigns.order_by("created")
    if only := token_of(request).campaign_id:
        campaigns = campaigns.filter(pk=only)
    return responses.json({"campaigns": list(campaigns.values("id", "name", "system", "archived"))})


@router.post("/campaigns", response={200: responses.StateSchema, **ERROR_RESPONSES})
def make_campaign(
    request: HttpRequest, new: Body[Annotated[NewCampaign, strict_json(NewCampaign)]]
) -> HttpResponse:
    game = new.system or read_ruleset(new.ruleset or "")
    done = once(request, lambda: start_campaign(access.account(request), new.name, game, new.settings).id)
    return responses.json(responses.state(access.campaign(request, done.made)))


@router.get("/campaigns/{slug:id}", response={200: responses.StateSchema, **ERROR_RESPONSES})
def read_campaign(request: HttpRequest, id: str) -> HttpResponse:
    return responses.json(responses.state(access.campaign(request, id)))


@router.get("/campaigns/{slug:id}/events", response={200: None, **ERROR_RESPONSES})
def events(request: HttpRequest, id: str) -> HttpResponse:
    """Streams server-sent events: one on connecting and one after each change, with the `version` as its `id`."""
    secret = request.headers["Authorization"].partition(" ")[2]
    return stream_response(request, ApiViewer(access.campaign(request, id).id, secret))


@router.post("/campaigns/{slug:id}/players", response={200: PlayerLink, **ERROR_RESPONSES})
def add_player(
    request: HttpRequest, id: str, new: Body[Annotated[NewPlayer, strict_json(NewPlayer)]]
) -> HttpResponse:
    """Adds a player, and returns the address of their page, which needs no log-in."""
    campaign = access.campaign(request, id)
    done = once(request, lambda: players.add_player(campaign, new.name, new.characters, new.role).id)
    player = get_object_or_404(campaign.players, pk=done.made)
    return responses.json(
        PlayerLink(id=player.id, url=absolute_urls.for_player(request, player.get_absolute_url()))
    )


@router.delete("/campaigns/{slug:id}/players/{slug:player}", response={204: None, **ERROR_RESPONSES})
def withdraw_player(request: HttpRequest, id: str, player: str) -> HttpResponse:
    campaign = access.campaign(request, id)

    def withdraw() -> str:
        players.withdraw(get_object_or_404(campaign.players, pk=player))
        return player

    once(request, withdraw)
    return HttpResponse(status=204)

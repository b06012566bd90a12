"""The API's routes that read and publish a campaign's ruleset."""

from functools import partial
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from ninja import Body, Router
from pydantic import Field
from typing_extensions import TypedDict

from api import responses
from api.requests import once, strict_json
from api.responses import ERROR_RESPONSES
from campaigns import access
from journal.perform import Credit, perform_once
from rules.actions.ruleset import ChangeRuleset, RulesetText
from rules.values import Value

router = Router(tags=["Rulesets"])


class NewRuleset(Value):
    text: RulesetText = Field(description="The ruleset's file.")
    confirm: bool = Field(False, description="Goes ahead even if the change kills a party member.")
    version: int | None = Field(None, description="Refuses the change if the campaign has changed since.")


class RulesetSchema(TypedDict):
    text: str


@router.get("/campaigns/{slug:id}/ruleset", response={200: RulesetSchema, **ERROR_RESPONSES})
def read_ruleset(request: HttpRequest, id: str) -> HttpResponse:
    return responses.json(RulesetSchema(text=access.campaign(request, id).ruleset.text))


@router.put("/campaigns/{slug:id}/ruleset", response={200: RulesetSchema, **ERROR_RESPONSES})
def publish_ruleset(
    request: HttpRequest, id: str, new: Body[Annotated[NewRuleset, strict_json(NewRuleset)]]
) -> HttpResponse:
    """Publishes a new version as the action `change_ruleset`, which can be undone and can carry rolls."""
    campaign = access.campaign(request, id)
    perform_once(
        partial(once, request), campaign, Credit(access.account(request).username), ChangeRuleset(**dict(new))
    )
    return responses.json(RulesetSchema(text=campaign.ruleset.text))

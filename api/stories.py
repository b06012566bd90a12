"""The API's route for a character's story."""

from django.http import HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from api import responses
from api.responses import ERROR_RESPONSES
from campaigns import access
from characters import store as roster
from play.story import StoryItem, read_story

router = Router(tags=["Playing"])


class StoryItemSchema(TypedDict):
    id: str
    name: str
    date: str
    location: str | None
    cause: str | None
    ending: str
    effects: str


class StorySchema(TypedDict):
    name: str
    summary: str
    fate: str
    items: list[StoryItemSchema]
    next: int | None


def _story_item_schema(item: StoryItem) -> StoryItemSchema:
    injury = item.injury
    return {
        "id": injury.id,
        "name": injury.name,
        "date": item.date,
        "location": injury.location,
        "cause": injury.cause or None,
        "ending": item.ending,
        "effects": item.effects,
    }


@router.get(
    "/campaigns/{slug:id}/characters/{slug:character}/story", response={200: StorySchema, **ERROR_RESPONSES}
)
def read_characters_story(request: HttpRequest, id: str, character: str, page: int = 1) -> HttpResponse:
    """Returns the wounds and lasting effects that players know of, oldest first. `next` is the following page."""
    campaign = access.campaign(request, id)
    story = read_story(campaign, roster.present(campaign).filter(key=character), str(page))
    following = story.page.next_page_number() if story.page.has_next() else None
    items = list(map(_story_item_schema, story.items))
    return responses.json(
        StorySchema(name=story.name, summary=story.summary, fate=story.fate, items=items, next=following)
    )

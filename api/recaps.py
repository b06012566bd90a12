"""The API's routes for game nights and their recaps."""

import datetime

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Query, Router
from typing_extensions import TypedDict

from api import responses
from api.paging import Paging
from api.responses import ERROR_RESPONSES
from campaigns import access
from journal import nights
from recaps.markdown import as_markdown
from recaps.recap import recap_of

router = Router(tags=["Game nights"])


class NightSchema(TypedDict):
    id: str
    number: int
    name: str
    date: datetime.date


class NightsResponse(TypedDict):
    nights: list[NightSchema]
    next: str | None


class SectionSchema(TypedDict):
    heading: str
    lines: list[str]


class RecapResponse(TypedDict):
    night: NightSchema
    when: str
    sections: list[SectionSchema]
    markdown: str


def _night_schema(night: nights.Night) -> NightSchema:
    return NightSchema(id=night.id, number=night.number, name=night.name, date=night.date)


@router.get("/campaigns/{slug:id}/nights", response={200: NightsResponse, **ERROR_RESPONSES})
def list_nights(request: HttpRequest, id: str, paging: Query[Paging]) -> HttpResponse:
    """Lists game nights, newest first. `next` is the cursor of the following page."""
    found, older = nights.page(access.campaign(request, id), paging.limit, paging.cursor)
    return responses.json(
        NightsResponse(nights=list(map(_night_schema, found)), next=str(older) if older else None)
    )


@router.get(
    "/campaigns/{slug:id}/nights/{slug:night}/recap", response={200: RecapResponse, **ERROR_RESPONSES}
)
def read_recap(request: HttpRequest, id: str, night: str) -> HttpResponse:
    """Returns what players may know of a game night, for the whole party."""
    campaign = access.campaign(request, id)
    if not (found := nights.find(campaign, night)):
        raise Http404
    recap = recap_of(campaign, found)
    sections = [SectionSchema(heading=heading, lines=lines) for heading, lines in recap.sections]
    return responses.json(
        RecapResponse(
            night=_night_schema(found), when=recap.when, sections=sections, markdown=as_markdown(recap)
        )
    )

"""Answers that need the store as well as the rules."""

from typing import Any, NotRequired

from django.http import HttpResponse
from pydantic_core import to_json
from typing_extensions import TypedDict

from api import schemas
from calendars.dates import Dates, dates_of
from campaigns.models import Campaign
from journal import reading, store
from rules.narration import story, working
from rules.state import State as Present


class StateSchema(schemas.Game):
    id: str
    name: str
    version: int
    date: str


class EntrySchema(TypedDict):
    id: str
    action: dict[str, Any]
    rolls: list[dict[str, Any]]
    text: str
    working: list[str]
    outcome: dict[str, Any] | None
    status: str


class Played(TypedDict):
    entry: EntrySchema
    state: StateSchema


class Error(TypedDict):
    code: str
    message: str
    needs: NotRequired[list[dict[str, str]]]
    entry: NotRequired[str]


# For the OpenAPI document: what any request can be answered with.
ERRORS: dict[Any, Any] = {frozenset({401, 404, 409, 422}): Error}


def json(answer: object, status: int = 200) -> HttpResponse:
    """The answers are typed, so this skips the validation that returning them through ninja would repeat."""
    return HttpResponse(to_json(answer), status=status, content_type="application/json")


def state(campaign: Campaign, present: Present | None = None) -> StateSchema:
    present = present or store.present(campaign)
    date = dates_of(campaign).long(present.day)
    return {
        "id": campaign.id,
        "name": campaign.name,
        "version": campaign.version,
        "date": date,
        **schemas.game(present),
    }


def entry(line: reading.JournalEntry, dates: Dates) -> EntrySchema:
    revision = line.revision
    return {
        "id": line.id,
        "action": revision.action,
        "rolls": revision.rolls,
        "text": story(line.events, dates.short),
        "working": working(line.events),
        "outcome": revision.outcome,
        "status": line.status,
    }


def played(campaign: Campaign, line: reading.JournalEntry) -> HttpResponse:
    return json(Played(entry=entry(line, dates_of(campaign)), state=state(campaign)))

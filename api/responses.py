"""The bodies of the API's responses: a campaign's state, a journal entry and an error."""

from typing import Any, NotRequired

from django.http import HttpResponse
from pydantic_core import to_json
from typing_extensions import TypedDict

from api import schemas
from calendars.dates import Dates, dates_of
from campaigns.models import Campaign
from journal import reading, store
from rules.narration import story, working
from rules.state import State


class StateSchema(schemas.Game):
    id: str
    name: str
    system: str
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
    asked_by: str | None
    rolled_by: list[str]


class ErrorSchema(TypedDict):
    code: str
    message: str
    needs: NotRequired[list[dict[str, str | None]]]
    entry: NotRequired[str]


# For the OpenAPI document: the errors that any request can get.
ERROR_RESPONSES: dict[Any, Any] = {frozenset({401, 403, 404, 409, 422}): ErrorSchema}


def json(body: object, status: int = 200) -> HttpResponse:
    """Returns a JSON response. Bodies are typed already, so this skips ninja's slow validation of them."""
    return HttpResponse(to_json(body), status=status, content_type="application/json")


def state(campaign: Campaign, current: State | None = None) -> StateSchema:
    """Returns the campaign's state as the API gives it. `current` replaces the stored state, for a preview."""
    current = current or store.current_state(campaign)
    date = dates_of(campaign).long(current.day)
    return {
        "id": campaign.id,
        "name": campaign.name,
        "system": campaign.system,
        "version": campaign.version,
        "date": date,
        **schemas.game(current),
    }


def entry(journal_entry: reading.JournalEntry, dates: Dates) -> EntrySchema:
    """Returns the journal entry as the API gives it."""
    revision = journal_entry.revision
    return {
        "id": journal_entry.id,
        "action": revision.action,
        "rolls": revision.rolls,
        "text": story(journal_entry.events, dates.short),
        "working": working(journal_entry.events),
        "outcome": revision.outcome,
        "status": journal_entry.status,
        "asked_by": revision.entry.asked_by or None,
        "rolled_by": revision.entry.rolled_by,
    }

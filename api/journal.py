from collections.abc import Callable
from functools import partial
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Body, Query, Router, Schema
from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from api import responses
from api.requests import once, strictly
from api.responses import ERRORS
from calendars.dates import dates_of
from campaigns import access
from campaigns.models import Campaign
from journal import fixes, reading, undo
from journal.models import Change
from journal.perform import perform_once
from journal.writing import Once
from rules.actions import AnyAction
from rules.values import Name, Value

router = Router(tags=["Playing"])


class Turn(Value, strict=True):
    version: int | None = None
    confirm: bool = Field(False, description="Goes ahead even if that shows players a hidden wound.")


ANY_VERSION = Turn()


class FixSchema(Value):
    action: AnyAction | None = Field(description="Null strikes the entry out.")
    preview: bool = False
    charts: dict[Name, Name] = Field(
        {}, description="By entry, the chart for each later hit that now wounds."
    )
    version: int | None = None


class Paging(Schema):
    limit: Annotated[int, BeforeValidator(lambda given: 50 if given == "" else given)] = Field(
        50, ge=1, le=200
    )
    cursor: Annotated[int | None, BeforeValidator(lambda given: given or None)] = Field(None, ge=1, lt=10**9)


class Turned(responses.Played):
    # What was undone or redone. For a correction, `entry` is the entry as it now stands.
    change: str


class Entries(TypedDict):
    entries: list[responses.EntrySchema]
    next: str | None


class Corrected(TypedDict):
    changes: list[str]
    state: responses.StateSchema


@router.post("/campaigns/{slug:id}/actions", response={200: responses.Played, **ERRORS})
def act(
    request: HttpRequest, id: str, action: Body[Annotated[AnyAction, strictly(AnyAction)]]
) -> HttpResponse:
    campaign = access.campaign(request, id)
    line, _ = perform_once(partial(once, request), campaign, access.account(request), action)
    return responses.played(campaign, line)


def _turn(
    request: HttpRequest, id: str, way: Callable[[Campaign, int | None, bool, Once], Change], turn: Turn
) -> HttpResponse:
    campaign = access.campaign(request, id)
    change = way(campaign, turn.version, turn.confirm, partial(once, request))
    campaign.refresh_from_db()
    entry = responses.entry(reading.line(campaign, change.entry), dates_of(campaign))
    return responses.json(Turned(entry=entry, state=responses.state(campaign), change=change.summary))


@router.post("/campaigns/{slug:id}/undo", response={200: Turned, **ERRORS})
def undo_change(request: HttpRequest, id: str, turn: Body[Turn] = ANY_VERSION) -> HttpResponse:
    return _turn(request, id, undo.undo, turn)


@router.post("/campaigns/{slug:id}/redo", response={200: Turned, **ERRORS})
def redo_change(request: HttpRequest, id: str, turn: Body[Turn] = ANY_VERSION) -> HttpResponse:
    return _turn(request, id, undo.redo, turn)


@router.get("/campaigns/{slug:id}/journal", response={200: Entries, **ERRORS})
def read_journal(request: HttpRequest, id: str, paging: Query[Paging]) -> HttpResponse:
    """Newest first. `next` is the cursor of the page after."""
    campaign = access.campaign(request, id)
    page, dates = (
        reading.page(campaign, paging.limit, paging.cursor),
        dates_of(campaign),
    )
    entries = [responses.entry(line, dates) for line in page.lines]
    return responses.json(Entries(entries=entries, next=str(page.next) if page.next else None))


@router.post("/campaigns/{slug:id}/journal/{slug:entry}/correct", response={200: Corrected, **ERRORS})
def correct(
    request: HttpRequest, id: str, entry: str, fix: Body[Annotated[FixSchema, strictly(FixSchema)]]
) -> HttpResponse:
    """Replaces an entry's action, and plays the later entries again with their own dice."""
    campaign, author = access.campaign(request, id), access.account(request)
    found = get_object_or_404(campaign.entries, key=entry)
    if fix.preview:
        preview = fixes.preview(campaign, found, fix.action, fix.charts, fix.version)
        return responses.json(
            Corrected(changes=preview.changes, state=responses.state(campaign, preview.state))
        )
    changes = fixes.apply_fix(
        campaign, author, found, fix.action, fix.charts, fix.version, once=partial(once, request)
    ).differences
    campaign.refresh_from_db()
    return responses.json(Corrected(changes=changes, state=responses.state(campaign)))

"""The API's routes for playing an action, undo, redo, reading the journal and fixing an entry."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from ninja import Body, Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from api import responses
from api.paging import Paging
from api.requests import once, strict_json
from api.responses import ERROR_RESPONSES
from calendars.dates import dates_of
from campaigns import access
from campaigns.models import Campaign
from journal import fixes, reading, store, undo
from journal.models import Change
from journal.perform import Credit, perform_once
from journal.writing import Once
from rules.action_base import MAX_GIVEN_ROLLS
from rules.actions import AnyAction
from rules.dice.rolls import Roll
from rules.values import Name, Value

router = Router(tags=["Playing"])


class UndoRequest(Value, strict=True):
    version: int | None = None
    confirm: bool = Field(False, description="Goes ahead even if that shows players a hidden wound.")


ANY_VERSION = UndoRequest()


class FixBody(Value):
    action: AnyAction | None = Field(description="Null strikes the entry out.")
    preview: bool = False
    charts: dict[Name, Name] = Field(
        {}, description="By entry, the chart for each later hit that now wounds."
    )
    answers: dict[Name, Annotated[tuple[Roll, ...], Field(max_length=MAX_GIVEN_ROLLS)]] = Field(
        {},
        description="By entry, a roll with `passed` for each check that it now needs and that has no dice.",
    )
    version: int | None = None


class ActionResponse(TypedDict):
    entry: responses.EntrySchema
    state: responses.StateSchema


class UndoResponse(ActionResponse):
    # What was undone or redone. For a fix, `entry` is the entry as it now stands.
    change: str


class EntriesResponse(TypedDict):
    entries: list[responses.EntrySchema]
    next: str | None


class FixResponse(TypedDict):
    changes: list[str]
    state: responses.StateSchema


@router.post("/campaigns/{slug:id}/actions", response={200: ActionResponse, **ERROR_RESPONSES})
def act(
    request: HttpRequest, id: str, action: Body[Annotated[AnyAction, strict_json(AnyAction)]]
) -> HttpResponse:
    """Plays an action."""
    campaign = access.campaign(request, id)
    journal_entry, _ = perform_once(
        partial(once, request), campaign, Credit(access.account(request).username), action
    )
    entry = responses.entry(journal_entry, dates_of(campaign))
    return responses.json(ActionResponse(entry=entry, state=responses.state(campaign)))


def _undo_or_redo(
    request: HttpRequest,
    id: str,
    step: Callable[[Campaign, int | None, bool, Once], Change],
    body: UndoRequest,
) -> HttpResponse:
    campaign = access.campaign(request, id)
    change = step(campaign, body.version, body.confirm, partial(once, request))
    store.refresh(campaign)
    entry = responses.entry(reading.find_entry(campaign, change.entry), dates_of(campaign))
    return responses.json(UndoResponse(entry=entry, state=responses.state(campaign), change=change.summary))


@router.post("/campaigns/{slug:id}/undo", response={200: UndoResponse, **ERROR_RESPONSES})
def undo_change(request: HttpRequest, id: str, body: Body[UndoRequest] = ANY_VERSION) -> HttpResponse:
    return _undo_or_redo(request, id, undo.undo, body)


@router.post("/campaigns/{slug:id}/redo", response={200: UndoResponse, **ERROR_RESPONSES})
def redo_change(request: HttpRequest, id: str, body: Body[UndoRequest] = ANY_VERSION) -> HttpResponse:
    return _undo_or_redo(request, id, undo.redo, body)


@router.get("/campaigns/{slug:id}/journal", response={200: EntriesResponse, **ERROR_RESPONSES})
def read_journal(request: HttpRequest, id: str, paging: Query[Paging]) -> HttpResponse:
    """Lists journal entries, newest first. `next` is the cursor of the following page."""
    campaign = access.campaign(request, id)
    page, dates = reading.page(campaign, paging.limit, paging.cursor), dates_of(campaign)
    entries = [responses.entry(journal_entry, dates) for journal_entry in page.entries]
    return responses.json(EntriesResponse(entries=entries, next=str(page.next) if page.next else None))


@router.post(
    "/campaigns/{slug:id}/journal/{slug:entry}/correct", response={200: FixResponse, **ERROR_RESPONSES}
)
def correct(
    request: HttpRequest, id: str, entry: str, fix: Body[Annotated[FixBody, strict_json(FixBody)]]
) -> HttpResponse:
    """Replaces an entry's action, and plays the later entries again with their own dice."""
    campaign, author = access.campaign(request, id), access.account(request)
    found = get_object_or_404(campaign.entries, key=entry)
    if fix.preview:
        preview = fixes.preview(campaign, found, fix.action, fix.charts, fix.version, answers=fix.answers)
        state = responses.state(campaign, preview.state)
        return responses.json(FixResponse(changes=preview.changes, state=state))
    changes = fixes.apply_fix(
        campaign,
        author,
        found,
        fix.action,
        fix.charts,
        fix.version,
        once=partial(once, request),
        answers=fix.answers,
    ).differences
    campaign.refresh_from_db()
    return responses.json(FixResponse(changes=changes, state=responses.state(campaign)))

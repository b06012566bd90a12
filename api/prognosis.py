"""The API's route for a character's odds of healing."""

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from api import responses
from api.responses import ERROR_RESPONSES
from calendars.dates import dates_of
from campaigns import access
from healing.prognosis import wound_prognoses
from journal import store
from rules.danger import dies_in
from rules.odds import healing_odds
from rules.odds.timed import Ending
from rules.prognosis.prospects import Prospect, deadlines_and_checks
from rules.state import id_of
from rules.time import day_of

router = Router(tags=["Healing"])


class TimedWound(TypedDict):
    id: str
    due_day: int
    leaves: dict[str, float]


class Coming(TypedDict):
    wound: str | None
    condition: str | None
    rule: str
    in_seconds: int
    chance: float | None
    kills: bool
    worsens: bool
    helps: list[str]


class Prognosis(TypedDict):
    expected_weeks: float | None
    wounds: list[TimedWound]
    outlook: dict[str, list[str]]
    coming: list[Coming]


@router.get(
    "/campaigns/{slug:id}/characters/{slug:character}/prognosis", response={200: Prognosis, **ERROR_RESPONSES}
)
def prognosis(request: HttpRequest, id: str, character: str) -> HttpResponse:
    """Returns how each wound ends if the present care goes on, and the deadlines and checks to come."""
    campaign = access.campaign(request, id)
    state = store.current_state(campaign)
    if character not in state.characters:
        raise Http404
    patient = state.characters[character]
    weeks = healing_odds.expected_weeks(state, patient)
    wounds = [_timed_wound_schema(ending) for ending in healing_odds.endings(state, patient).values()]
    found = Prognosis(
        expected_weeks=None if weeks is None else float(weeks),
        wounds=wounds,
        outlook=wound_prognoses(state, patient, dates_of(campaign), dies_in(state, patient)),
        coming=[_coming_schema(each) for each in deadlines_and_checks(patient, state)],
    )
    return responses.json(found)


def _coming_schema(prospect: Prospect) -> Coming:
    return Coming(
        wound=id_of(prospect.wound),
        condition=prospect.condition or None,
        rule=str(prospect.rule),
        in_seconds=prospect.due_at - prospect.state.now,
        chance=None if prospect.chance is None else float(prospect.chance),
        kills=prospect.kills,
        worsens=prospect.worsens,
        helps=prospect.helps,
    )


def _timed_wound_schema(ending: Ending) -> TimedWound:
    leaves: dict[str, float] = {grade or "nothing": float(chance) for grade, chance in ending.leaves.items()}
    return {"id": ending.wound.id, "due_day": day_of(ending.at), "leaves": leaves}

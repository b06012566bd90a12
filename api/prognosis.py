"""The API's route for a character's odds of healing."""

from django.http import Http404, HttpRequest, HttpResponse
from ninja import Router
from typing_extensions import TypedDict

from api import responses
from api.responses import ERROR_RESPONSES
from campaigns import access
from journal import store
from rules.odds import healing_odds
from rules.odds.timed import Ending
from rules.time import day_of

router = Router(tags=["Healing"])


class TimedWound(TypedDict):
    id: str
    due_day: int
    leaves: dict[str, float]


class Prognosis(TypedDict):
    expected_weeks: float | None
    wounds: list[TimedWound]


@router.get(
    "/campaigns/{slug:id}/characters/{slug:character}/prognosis", response={200: Prognosis, **ERROR_RESPONSES}
)
def prognosis(request: HttpRequest, id: str, character: str) -> HttpResponse:
    """Returns exact odds if the present care goes on: the weekly rolls to come, and what each timed wound may leave."""
    state = store.current_state(access.campaign(request, id))
    if character not in state.characters:
        raise Http404
    patient = state.characters[character]
    weeks = healing_odds.expected_weeks(state, patient)
    wounds = [_timed_wound(ending) for ending in healing_odds.endings(state, patient).values()]
    return responses.json(Prognosis(expected_weeks=None if weeks is None else float(weeks), wounds=wounds))


def _timed_wound(ending: Ending) -> TimedWound:
    leaves: dict[str, float] = {grade or "nothing": float(chance) for grade, chance in ending.leaves.items()}
    return {"id": ending.wound.id, "due_day": day_of(ending.at), "leaves": leaves}

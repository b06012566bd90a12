from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from pydantic import ValidationError

from calendars.dates import dates_of
from campaigns import access
from campaigns.models import Campaign
from characters import store as roster
from healing import care_comparison
from injuries import store as injuries
from rules.actions.downtime import Plan
from rules.problems import first_problem
from rules.procedures.carers import Carers
from rules.state import State


@require_safe
def compare_care(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    """Asked again at each keystroke of a care form, so a half-typed plan gets a hint and no error status."""
    campaign, prefix = access.campaign(request, campaign_id), request.GET.get("prefix", "")
    typed = {field: request.GET.get(prefix + field, "").strip() for field in Plan.model_fields}
    if not (typed["rest"] or typed["bed_rest"]):
        # Downtime's rest for everyone else.
        typed["rest"] = request.GET.get("rest", "")
    state = _with_carers(campaign, key, typed["carer"])
    character = state.characters[key]
    try:
        plan = Plan.model_validate({field: text for field, text in typed.items() if text})
    except ValidationError as error:
        problem = first_problem(error)
        title = Plan.model_fields[problem.field].title or problem.field.replace("_", " ").capitalize()
        lines = [f"{title}: {problem.sentence.rstrip('.')}"]
    else:
        # The care form has no field for rest, and leaves it as it is.
        rest = plan.rest if f"{prefix}rest" in request.GET else character.downtime_rest
        lines = care_comparison.compare_care(state, character, plan, rest, dates_of(campaign))
    return render(request, "healing/compared.html", {"lines": lines})


def _with_carers(campaign: Campaign, key: str, typed_carer: str) -> State:
    """Loads the roster, with the wounds of only the patient and their present and typed carers."""
    characters = roster.load(roster.in_play(campaign, also=[key]))
    state = roster.state_with(campaign, characters.values())
    if key not in state.characters:
        raise Http404
    carers, names = Carers(state), (typed_carer, state.characters[key].care.carer)
    needed = {key, *(carer.id for name in names for carer in carers.named(name))}
    injuries.attach({row_id: character for row_id, character in characters.items() if character.id in needed})
    return state

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from pydantic import ValidationError

from campaigns import access
from characters import store as roster
from healing import compare
from healing.dates import dates_of
from injuries import store as injuries
from rules.state import Care
from rules.values import first_message


@require_safe
def compare_care(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    """Asked again at each keystroke of a care form, so a half-typed plan gets a hint and no error status."""
    campaign = access.campaign(request, campaign_id)
    found = roster.load(roster.present(campaign).filter(key=key))
    if not found:
        raise Http404
    injuries.attach(found)
    (character,) = found.values()
    prefix = request.GET.get("prefix", "")
    typed = {field: request.GET.get(prefix + field, "").strip() for field in Care.model_fields}
    try:
        plan = Care.model_validate({field: text for field, text in typed.items() if text})
    except ValidationError as error:
        field = str(error.errors()[0]["loc"][0])
        title = Care.model_fields[field].title or field.replace("_", " ").capitalize()
        lines = [f"{title}: {first_message(error).rstrip('.')}"]
    else:
        lines = compare.compare_care(campaign.empty_state(), character, plan, dates_of(campaign))
    return render(request, "healing/compared.html", {"lines": lines})

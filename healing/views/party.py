from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from calendars.dates import dates_of
from campaigns import access
from characters import store as roster
from healing.paging import page_of_wounds
from healing.party_fitness import party_verdict, patients
from healing.timeline import timeline
from injuries import store as injuries
from rules.time import DAY

RECENT_DAYS = 30


@require_safe
def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, whole = access.campaign(request, campaign_id), request.GET.get("history") == "all"
    since = 0 if whole else campaign.now - RECENT_DAYS * DAY
    members = roster.in_play(campaign).filter(Q(stopped_at=None) | Q(stopped_at__gte=since), kind="party")
    if whole:
        members = roster.whole_party(campaign)
    page = page_of_wounds(members, since, _page_number(request.GET.get("page", "")))
    owners = {wound.character for wound in page.wounds}
    # Foes are loaded too, since one may have its hands on a patient's wound.
    characters = roster.load(roster.in_play(campaign, also=owners))
    injuries.attach(characters, injuries.HEALED & Q(pk__in=[wound.row_id for wound in page.wounds]))
    state, dates = roster.state_with(campaign, characters.values()), dates_of(campaign)
    # The first page also has the lasting effects of those with no wound on it.
    others = {character.id for character in state.party} if page.number == 1 else set()
    shown = [character for character in characters.values() if character.id in owners | others]
    unfit = patients(state, dates)
    context = {
        "campaign": campaign,
        "today": dates.long(state.day),
        "has_party": bool(state.party),
        "verdict": party_verdict(state, unfit, dates),
        "patients": unfit,
        "timeline": timeline(state, shown, dates, only={wound.id for wound in page.wounds}),
        "page": page,
        "whole": whole,
        "recent_days": RECENT_DAYS,
    }
    return render(request, "healing/party.html", context)


def _page_number(typed: str) -> int:
    return max(1, int(typed)) if typed.isdecimal() and len(typed) < 10 else 1

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaigns import access
from characters import store as roster
from healing.dates import dates_of
from healing.party import party_verdict, patients
from healing.timeline import timeline
from injuries import store as injuries
from rules.time import DAY

RECENT_DAYS = 30


@require_safe
def party(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, whole = access.campaign(request, campaign_id), request.GET.get("history") == "all"
    # Foes are loaded too, since one may have its hands on a patient's wound.
    rows = roster.in_play(campaign)
    characters = roster.load(rows | roster.present(campaign).filter(kind="party") if whole else rows)
    since = 0 if whole else campaign.now - RECENT_DAYS * DAY
    injuries.attach(characters, injuries.HEALED & Q(ended_at__gte=since))
    state, dates = roster.state_with(campaign, characters.values()), dates_of(campaign)
    members = (character for character in characters.values() if character.kind == "party")
    shown = [each for each in members if each.stopped_at is None or each.stopped_at >= since]
    unfit = patients(state, dates)
    context = {
        "campaign": campaign,
        "today": dates.long(state.day),
        "has_party": bool(state.party),
        "verdict": party_verdict(state, unfit, dates),
        "patients": unfit,
        "timeline": timeline(state, shown, dates),
        "whole": whole,
        "recent_days": RECENT_DAYS,
    }
    return render(request, "healing/party.html", context)

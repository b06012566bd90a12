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
    rows = roster.present(campaign) if whole else roster.in_play(campaign)
    characters = roster.load(rows.filter(kind="party"))
    since = 0 if whole else campaign.now - RECENT_DAYS * DAY
    injuries.attach(characters, injuries.HEALED & Q(ended_at__gte=since))
    state, dates = campaign.empty_state(), dates_of(campaign)
    state.characters = {character.id: character for character in characters.values()}
    shown = [c for c in characters.values() if c.stopped_at is None or c.stopped_at >= since]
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

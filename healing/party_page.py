"""What the Healing page shows."""

from typing import Any

from django.db.models import Q

from calendars.dates import dates_of
from campaigns.models import Campaign
from characters import store as roster
from healing.paging import page_of_wounds
from healing.party_fitness import party_verdict, patients
from healing.timeline import timeline
from injuries import store as injuries
from rules.time import DAY
from tables.table_sets import with_tables

RECENT_DAYS = 30


def party_page(campaign: Campaign, whole: bool, number: int) -> dict[str, Any]:
    """Returns the Healing page's context, with page `number` of the recent timeline, or of the `whole` one."""
    since = 0 if whole else max(0, campaign.now - RECENT_DAYS * DAY)
    members = roster.in_play(campaign).filter(Q(stopped_at=None) | Q(stopped_at__gte=since), kind="party")
    if whole:
        members = roster.whole_party(campaign)
    page = page_of_wounds(members, since, number)
    owners = {wound.character for wound in page.wounds}
    # Foes are loaded too, since one may be holding or treating a patient's wound.
    characters = roster.load(roster.in_play(campaign, also=owners))
    injuries.attach(characters, injuries.HEALED & Q(pk__in=[wound.row_id for wound in page.wounds]))
    state, dates = with_tables(roster.state_with(campaign, characters.values()), campaign), dates_of(campaign)
    # The first page also has the lasting effects of those with no wound on it.
    others = {character.id for character in state.party} if page.number == 1 else set()
    shown = [character for character in characters.values() if character.id in owners | others]
    unfit = patients(state, dates)
    return {
        "today": dates.long(state.day),
        "has_party": bool(state.party),
        "verdict": party_verdict(state, unfit, dates),
        "patients": unfit,
        "timeline": timeline(state, shown, dates, only={wound.id for wound in page.wounds}),
        "page": page,
        "whole": whole,
        "recent_days": RECENT_DAYS,
    }

"""What players may know today of some entries: the party's wounds, recoveries, scars and deaths."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain

from campaigns.models import Campaign
from discord_posts import wording
from discord_posts.models import Kind, Webhook
from journal import reading
from recaps.happenings import MAX_ENTRIES
from recaps.party import party_in
from rules.entry_ref import entry_number_of
from rules.events import Event, EventKind
from rules.state import Character, Lasting, Wound
from rules.time import day_of
from rules.visibility import visible_events


def news_of(campaign: Campaign, webhook: Webhook, numbers: Collection[int]) -> dict[int, list[str]]:
    """Returns the lines to post for each of those entries, by its number."""
    # A wound that was hidden at the time is told by the entry that reveals it, and never by an edit.
    events = {
        number: [event for event in found if event.kind in wording.NEWS and not event.was_hidden]
        for number, found in reading.events_by_entry(campaign, numbers).items()
    }
    party = {each.id: each for each, _ in party_in(campaign, chain(*events.values()))}
    return {
        number: list(_lines(campaign, number, events.get(number, []), party, webhook.kinds_for(number)))
        for number in numbers
    }


def _lines(
    campaign: Campaign, number: int, events: list[Event], party: Mapping[str, Character], kinds: list[str]
) -> Iterator[str]:
    """Yields a line for each of one entry's events that is visible, is news and is of one of those kinds."""
    for event in events:
        if not (character := party.get(event.character or "")):
            continue
        injury = next((each for each in character.injuries if each.id == event.wound), None)
        is_scar = isinstance(injury, Lasting)
        if (Kind.SCARS if is_scar else wording.NEWS[event.kind][0]) in kinds:
            for visible in visible_events([event], character, {}):
                if not (injury and _is_old_news(campaign, number, event, injury)):
                    yield wording.sentence(visible)


def _is_old_news(campaign: Campaign, number: int, event: Event, injury: Wound | Lasting) -> bool:
    """Returns whether that entry's event adds a backdated wound, or reveals an injury that players have seen."""
    if event.kind == EventKind.WOUNDED:
        return isinstance(injury, Wound) and day_of(injury.taken_at) < day_of(event.at)
    if event.kind == EventKind.WOUND_SHOWN:
        # Its earlier messages come back, and would say the same.
        first = entry_number_of(injury.order)
        began = reading.events_by_entry(campaign, [first]).get(first, [])
        since = reading.applied_events(campaign, range(first + 1, number), MAX_ENTRIES)
        earlier = chain(began, (each for each in since if each.kind == EventKind.WOUND_SHOWN))
        return any(each.wound == injury.id and not (each.was_hidden or each.secret) for each in earlier)
    return False

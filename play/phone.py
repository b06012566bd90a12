"""A player's page. It is drawn from a value that holds only what that player may see."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse

from healing.dates import Dates
from healing.figure import figure
from healing.timeline import timeline
from injuries import store as injuries
from journal import reading
from play.cards import Card
from play.entries import when
from play.moment import Moment, Seat
from play.screens import without_indents
from rules.carers import care_given
from rules.events import Kind
from rules.state import Character, Wound
from rules.story import story
from rules.time import DAY
from rules.veil import for_player, veiled_state

# How far back a phone's timeline shows healed wounds.
HISTORY_DAYS = 90
ENTRIES_READ, ENTRIES_SHOWN = 16, 6


class Change(NamedTuple):
    number: int
    when: str
    text: str


class Tab(NamedTuple):
    name: str
    url: str
    is_open: bool
    # The worst that is wrong with them, if it is grave.
    alarm: str


@dataclass(frozen=True)
class Sight:
    campaign: str
    when: str
    tabs: list[Tab]
    card: Card | None = None
    figure: str = ""
    timeline: str = ""
    changes: tuple[Change, ...] = ()
    party: tuple[Card, ...] = ()


def sight_of(moment: Moment, seat: Seat, key: str | None) -> Sight:
    state, dates = veiled_state(moment.state), moment.dates
    party = [character for character in state.roster if character.kind == "party"]
    own = [character for character in party if character.id in seat.characters]
    shown = next((character for character in own if character.id == key), own[0] if own else None)
    tabs = [
        Tab(c.name, reverse("phone", args=[seat.secret, c.id]), c is shown, _alarm(Card(state, c, dates, {})))
        for c in own
        if len(own) > 1
    ]
    sight = Sight(moment.campaign.name, when(state.now, dates), tabs)
    if shown is None:
        return sight
    known = party if moment.campaign.players_see_party else own
    names = {character.id: character.name for character in known}
    row_id, recently = seat.characters[shown.id], state.now - HISTORY_DAYS * DAY
    lines = reading.page(moment.campaign, ENTRIES_READ, character=row_id).lines
    past = _healed_since(row_id, min([recently, *(line.revision.at for line in lines)]))
    changes = _changes(lines, replace(shown, past=past), names, dates)
    shown = replace(shown, past=tuple(wound for wound in past if (wound.ended_at or 0) >= recently))
    return replace(
        sight,
        card=Card(state, shown, dates, names),
        figure=figure(shown),
        timeline=timeline(state, [shown], dates),
        changes=changes,
        party=tuple(Card(state, other, dates, names) for other in known if other.id not in seat.characters),
    )


def _alarm(card: Card) -> str:
    return "dying" if card.seconds_left else next((name for name, grave in card.conditions if grave), "")


def _healed_since(row_id: int, second: int) -> tuple[Wound, ...]:
    shown = injuries.HEALED & Q(hidden=False, ended_at__gte=second)
    return tuple(wound for _, wound in injuries.wounds.load([row_id], shown))


def _changes(
    lines: list[reading.Line], character: Character, names: dict[str, str], dates: Dates
) -> tuple[Change, ...]:
    changes: list[Change] = []
    for line in lines:
        events = list(for_player(line.events, character, names)) if line.status == "applied" else []
        if events and len(changes) < ENTRIES_SHOWN:
            until = "".join(
                f" to {dates.short(e.day)}" for e in line.events if e.kind == Kind.TIME_PASSED and e.day
            )
            span = when(line.revision.at, dates) + until
            changes.append(Change(line.revision.entry.number, span, story(events, dates.short)))
    return tuple(changes)


def phone_fragment(moment: Moment, seat: Seat, key: str | None) -> str:
    return without_indents(render_to_string("play/phone.html#live", {"sight": sight_of(moment, seat, key)}))


def basis_of(moment: Moment, seat: Seat) -> tuple[object, ...]:
    """Equal for two moments only if the phone shows the same in both, which most hits leave it doing.

    A character stays the very same object until an action changes or tells of them, or the campaign is reloaded.
    """
    state, campaign = moment.state, moment.campaign
    own = [character for character in state.roster if character.id in seat.characters]
    is_helped = any(wound.pressure or wound.treatment for character in own for wound in character.wounds)
    shown = state.roster if campaign.players_see_party or is_helped else own
    # Holding on to the characters keeps their ids from being used again.
    same_objects = list(map(id, shown)), shown
    return (
        same_objects,
        [care_given(state, character) for character in own],
        seat,
        state.now,
        state.settings,
        campaign.name,
        campaign.players_see_party,
        moment.dates,
    )

"""A player's page. It is drawn from a value that holds only what that player may see."""

from dataclasses import dataclass, replace
from typing import NamedTuple
from zlib import crc32

from django.template.loader import render_to_string
from django.urls import reverse

from healing.figure import figure
from healing.timeline import timeline
from journal.display import when
from play.campaign_view import CampaignView, PlayerAccess
from play.cards import Card
from play.lately import LatelyItem, healed_in_sight, lately
from play.screens import without_indents
from rules.procedures.carers import care_given
from rules.state import Character, State
from rules.time import DAY, count_of
from rules.visibility import visible_state

# How far back a phone's timeline shows healed wounds, and how many.
HISTORY_DAYS, HISTORY_WOUNDS = 90, 12
# Sent in place of the campaign's version, which also counts what players may not see.
PHONE_VERSION = 0


class Tab(NamedTuple):
    card: Card
    url: str
    is_open: bool

    @property
    def alarm(self) -> str:
        """Returns the worst that is wrong with them, if it is grave."""
        grave = (name for name, is_grave in self.card.conditions if is_grave)
        return "dying" if self.card.danger else next(grave, "")

    @property
    def brief(self) -> str:
        """Returns their hit points, or else how many wounds they have."""
        character = self.card.character
        if character.max_hp:
            return f"{character.hp}/{character.max_hp}"
        return count_of(len(character.wounds), "wound") if character.wounds else ""

    @property
    def checksum(self) -> int:
        """Returns a number that changes with their status, so that the page can mark a tab as new."""
        character, status = self.card.character, self.card.status
        injuries = [(injury.id, injury.name) for injury in character.injuries]
        shown = character.hp, character.con_damage, status.fatigue, list(status.conditions), injuries
        return crc32(repr(shown).encode())


@dataclass(frozen=True)
class PlayerView:
    campaign: str
    when: str
    tabs: list[Tab]
    card: Card | None = None
    figure: str = ""
    timeline: str = ""
    changes: tuple[LatelyItem, ...] = ()
    party: tuple[Card, ...] = ()


def character_to_show(state: State, player_access: PlayerAccess, key: str | None) -> Character | None:
    """Returns the player's character with that key, or else their first, the living before the dead."""
    own = (c for c in state.roster if c.kind == "party" and c.id in player_access.characters)
    return min(own, key=lambda character: (character.id != key, character.dead), default=None)


def player_view_of(view: CampaignView, player_access: PlayerAccess, key: str | None) -> PlayerView:
    state, dates = visible_state(view.state), view.dates
    party = [character for character in state.roster if character.kind == "party"]
    own = [character for character in party if character.id in player_access.characters]
    shown = character_to_show(state, player_access, key)
    tabs = [
        Tab(Card(state, c, dates, {}), reverse("phone", args=[player_access.secret, c.id]), c is shown)
        for c in own
        if len(own) > 1
    ]
    player_view = PlayerView(view.campaign.name, when(state.now, dates), tabs)
    if shown is None:
        return player_view
    known = party if view.campaign.players_see_party else own
    names = {character.id: character.name for character in known}
    row_id = player_access.characters[shown.id]
    shown = replace(shown, past=healed_in_sight(row_id, state.now - HISTORY_DAYS * DAY, HISTORY_WOUNDS))
    return replace(
        player_view,
        card=Card(state, shown, dates, names),
        figure=figure(shown),
        timeline=timeline(state, [shown], dates),
        changes=lately(view, shown, row_id, names),
        party=tuple(
            Card(state, other, dates, names) for other in known if other.id not in player_access.characters
        ),
    )


def phone_fragment(view: CampaignView, player_access: PlayerAccess, key: str | None) -> str:
    return without_indents(
        render_to_string("play/phone.html#live", {"player_view": player_view_of(view, player_access, key)})
    )


def basis_of(view: CampaignView, player_access: PlayerAccess) -> tuple[object, ...]:
    """Equal for two moments only if the phone shows the same in both, which most hits leave it doing.

    A character stays the very same object until an action changes or tells of them, or the campaign is reloaded.
    """
    state, campaign = view.state, view.campaign
    own = [character for character in state.roster if character.id in player_access.characters]
    is_helped = any(wound.pressure or wound.treatment for character in own for wound in character.wounds)
    shown = state.roster if campaign.players_see_party or is_helped else own
    # Holding on to the characters keeps their ids from being used again.
    same_objects = list(map(id, shown)), shown
    return (
        same_objects,
        [care_given(state, character) for character in own],
        player_access,
        state.now,
        state.settings,
        campaign.name,
        campaign.players_see_party,
        view.dates,
    )

"""What a player's page shows, and its live fragment."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from django.urls import reverse

from campaigns.rendering import render_compact
from characters.monograms import monogram_of
from characters.player_access import PlayerAccess
from healing.figure import has_marks
from healing.timeline import timeline
from injuries.store import visibly_healed
from journal.display import game_time_in_words
from journal.nights import SharedNote
from play.campaign_view import CampaignView
from play.cards import CharacterCard
from play.injury_cards import has_dates, injury_cards
from play.kept_html import kept_html
from play.lately import LatelyItem, lately
from play.taking_part.pending import pending_for
from play.taking_part.phone import offers_html, pending_html
from rules.engine.carers import Carers, care_given
from rules.memo import memoized
from rules.state import Character, State, Wound
from rules.time import morning_of
from rules.visibility import visible_state
from rules.words import count_of

# How far back a phone's timeline shows healed wounds, and how many.
HISTORY_DAYS, HISTORY_WOUNDS = 90, 12
LATELY_ITEMS = 6
# Sent in place of the campaign's version, which also counts what players may not see.
PHONE_VERSION = 0


class CharacterTab(NamedTuple):
    card: CharacterCard
    url: str
    is_open: bool

    @property
    def alarm(self) -> str:
        """The character's worst grave condition, or "" if they have none."""
        grave = (each.name for each in self.card.conditions if each.is_grave)
        return "dying" if self.card.is_dying else next(grave, "")

    @property
    def brief(self) -> str:
        """The character's main track, or else how many wounds they have."""
        character = self.card.character
        for each in self.card.tracks:
            if each.track == self.card.state.ruleset.healed_track:
                return str(each.value) if each.max is None else f"{each.value}/{each.max}"
        return count_of(len(character.wounds), "wound") if character.wounds else ""

    @property
    def checksum(self) -> int:
        """A number that changes with the character's status, so that the page can mark a tab as new."""
        character, status = self.card.character, self.card.status
        injuries = [(injury.id, injury.name) for injury in character.injuries]
        shown = [each.value for each in self.card.tracks], list(status.conditions), status.stacks, injuries
        return crc32(repr(shown).encode())


@dataclass(frozen=True)
class PlayerView:
    """Everything that a player's page shows. It holds nothing that is hidden from them."""

    campaign: str
    when: str
    tabs: list[CharacterTab]
    notes: list[SharedNote]
    # The label and address of each of the player's other pages.
    links: list[tuple[str, str]]
    # The HTML of the rolls asked of them, of their requests, and of what they can ask for.
    rolls: str
    requests: str
    offers: str = ""
    card: CharacterCard | None = None
    # The HTML of the deadlines, tracks and hindrances.
    headline: str = ""
    # The HTML of the wounds, lasting effects, figure and timeline.
    injuries: str = ""
    # The HTML of the latest changes.
    lately: str = ""
    # The HTML of each row of the party summary.
    party: tuple[str, ...] = ()


def character_to_show(state: State, access: PlayerAccess, id: str | None) -> Character | None:
    """Returns the player's character with that id, or else their first, the living before the dead."""
    own = (c for c in state.roster if access.plays(c))
    return min(own, key=lambda character: (character.id != id, character.dead), default=None)


def player_view_of(view: CampaignView, access: PlayerAccess, id: str | None) -> PlayerView:
    """Returns what the player sees, with the character of that id open."""
    state, dates = visible_state(view.state), view.dates
    own, known = (list(filter(test, state.roster)) for test in (access.plays, access.sees))
    shown = character_to_show(state, access, id)
    names = {character.id: character.name for character in known}
    card = partial(CharacterCard, state, dates=dates, names=names, carers=Carers(state))
    # Reversing each address would take longer than all the rest of a page that has not changed.
    home = reverse("phone", args=[access.secret])
    tabs = [CharacterTab(card(c), f"{home}{c.id}/", c is shown) for c in own] if len(own) > 1 else []
    player_view = PlayerView(
        view.campaign.name,
        game_time_in_words(state.now, dates),
        tabs,
        view.shared_notes,
        [("Game night recaps", f"{home}recap/")],
        *pending_html(view, access),
    )
    if shown is None:
        return player_view
    past, items = _healed_wounds_and_lately(view, shown, access.characters[shown.id], names)
    open_card = card(replace(shown, past=past))
    story = f"The story of {shown.name}", f"{home}{shown.id}/story/"
    return replace(
        player_view,
        card=open_card,
        links=[story, *player_view.links],
        offers=offers_html(view, access, shown.id),
        headline=_headline_html(open_card),
        injuries=_injuries_html(open_card),
        lately=kept_html("play/phone.html#lately", shown.id, {"items": items, "id": shown.id}),
        party=tuple(_party_row_html(card(other)) for other in known if other.id not in access.characters),
    )


def _status_inputs(card: CharacterCard) -> tuple[object, ...]:
    """Returns the values that a character's tracks, conditions and time left to live are drawn from."""
    state = card.state
    return card.character, card.conditions, card.danger, card.monogram, state.ruleset, state.settings


def _headline_html(card: CharacterCard) -> str:
    inputs = _status_inputs(card), card.headline.alerts, card.dates
    return kept_html("play/headline.html", card.character.id, {"card": card}, inputs)


def _party_row_html(card: CharacterCard) -> str:
    """Returns a character's row in the party summary, which all the other players' pages share."""
    return kept_html("play/phone.html#party_row", card.character.id, {"card": card}, _status_inputs(card))


def _injuries_html(card: CharacterCard) -> str:
    """Returns the HTML of the wounds, lasting effects, figure and timeline. It is slow to render, so it is cached."""
    state, character = card.state, card.character

    def render() -> str:
        if not character.injuries:
            return ""
        context = {
            "cards": injury_cards(card),
            "figure": card.figure if has_marks(character) else "",
            "timeline": timeline(state, [character], card.dates) if has_dates(card) else "",
        }
        return render_compact("play/phone.html#injuries", context)

    moment, tracks = state.now, character.tracks
    if not (state.ruleset.own_rules or any(map(_changes_by_the_round, character.wounds))):
        # Healing then counts in days, and a track for hits bears on it only through its effects.
        moment, tracks = state.day, {n: v for n, v in tracks.items() if n not in state.ruleset.hit_tracks}
    patient = replace(character, tracks=tracks), card.status.modifiers, care_given(state, character)
    alerted = [each.rule for each in card.headline.pressing]
    inputs = patient, alerted, moment, state.ruleset, state.settings, card.dates
    return memoized(("injuries", character.id), inputs, render)


def _changes_by_the_round(wound: Wound) -> bool:
    """Returns whether the wound's card could change within a day: it has rules, or ends at a time of day."""
    return bool(wound.rules) or (wound.due_at is not None and not wound.kind.healing.ends_on_a_morning)


def _healed_wounds_and_lately(
    view: CampaignView, visible: Character, row_id: int, names: dict[str, str]
) -> tuple[tuple[Wound, ...], tuple[LatelyItem, ...]]:
    """Returns the character's healed wounds and Lately. They are read again only after an entry about them."""
    day, stored = view.state.day, view.state.characters[visible.id]

    def read() -> tuple[tuple[Wound, ...], tuple[LatelyItem, ...]]:
        past = visibly_healed(row_id, morning_of(day - HISTORY_DAYS), HISTORY_WOUNDS)
        return past, tuple(islice(lately(view, replace(visible, past=past), row_id, names), LATELY_ITEMS))

    return memoized(("history", row_id), (_by_identity([stored]), day, names, view.dates), read)


def _by_identity(characters: list[Character]) -> object:
    """Returns a cache key that equals another only if both were made from the same character objects.

    An action that only adds a line to Lately makes an equal copy. Keeping the objects stops their ids being reused.
    """
    return list(map(id, characters)), characters


def phone_fragment(view: CampaignView, access: PlayerAccess, id: str | None) -> str:
    """Returns the HTML of the live part of a player's page."""
    context = {"player_view": player_view_of(view, access, id)}
    return render_compact("play/phone.html#live", context)


def phone_inputs(view: CampaignView, access: PlayerAccess) -> tuple[object, ...]:
    """Returns the values that a player's page depends on. While they stay equal, it need not be rendered again."""
    state, campaign = view.state, view.campaign
    own = [character for character in state.roster if character.id in access.characters]
    is_helped = any(wound.first_aid for character in own for wound in character.wounds)
    shown = state.roster if campaign.players_see_party or is_helped else own
    care = [care_given(state, character) for character in own]
    return (
        _by_identity(shown),
        care,
        [monogram_of(character, state) for character in own],
        access,
        state.now,
        state.ruleset,
        state.settings,
        campaign.name,
        view.dates,
        access.takes_part and (pending_for(view, access), state.table_set, campaign.archived),
        view.shared_notes,
    )

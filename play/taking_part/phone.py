"""The parts of a player's page for taking part: the rolls asked of them, their requests, and what they can ask for."""

from dataclasses import replace
from datetime import timedelta
from typing import NamedTuple

from django.http import QueryDict
from django.template.loader import render_to_string
from django.utils import timezone

from characters.player_access import PlayerAccess
from play.campaign_view import CampaignView
from play.cards import CharacterCard
from play.forms.context import FormContext
from play.taking_part.forms import RequestForm, RollForm
from play.taking_part.offers import Offer, offers_for
from rules.dice.rolls import Roll
from rules.memo import memoized
from rules.visibility import visible_state
from waiting.models import WaitingAction
from waiting.progress import Question
from waiting.stored import answers_of

# For so long, a phone says how its last request and its last roll went.
SHOWN_FOR = timedelta(minutes=10)


class PlayerRequest(NamedTuple):
    id: str
    summary: str
    status: str
    was_changed: bool


class Pending(NamedTuple):
    """All that a player may see of the waiting actions."""

    # Each with the id of its action.
    questions: list[tuple[str, Question]]
    requests: list[PlayerRequest]
    # What their last roll was for, and what it showed.
    last_roll: tuple[str, str] | None


def pending_for(view: CampaignView, player: PlayerAccess) -> Pending | None:
    """Returns what waits for the player and what they wait for, or None if they do not take part."""
    if not player.takes_part:
        return None
    rows = [each for each in view.waiting if each.is_open or timezone.now() - each.updated < SHOWN_FOR]
    questions = [
        (id, question._replace(players=()))
        for id, progress in view.progress.items()
        for question in progress.questions
        if player in question.players
    ]
    own = [each for each in rows if each.player_id == player.id]
    shown = [*[each for each in own if not each.is_open][-1:], *(each for each in own if each.is_open)]
    requests = [
        PlayerRequest(each.id, each.summary, each.status, each.was_changed)
        for each in shown
        if each.status != WaitingAction.Status.WITHDRAWN
    ]
    rolls = [answer for each in rows for answer in answers_of(each) if answer.player_id == player.id]
    return Pending(
        questions, requests, (rolls[-1].need.label, roll_in_words(rolls[-1].roll)) if rolls else None
    )


def roll_in_words(roll: Roll) -> str:
    """Returns what a roll showed, such as "4, 8", "a total of 12" or "passed"."""
    if roll.passed is not None:
        return "passed" if roll.passed else "failed"
    return f"a total of {roll.total}" if roll.faces is None else ", ".join(map(str, roll.faces))


def pending_html(view: CampaignView, player: PlayerAccess) -> str:
    if not (pending := pending_for(view, player)):
        return ""

    def render() -> str:
        home = f"/p/{player.secret}/"
        rolls = [(f"{home}roll/{id}/{each.key}/", RollForm(each)) for id, each in pending.questions]
        return render_to_string(
            "play/taking_part.html#pending", {"pending": pending, "rolls": rolls, "home": home}
        )

    return memoized(("pending", player.secret), pending, render)


def offers_to(view: CampaignView, player: PlayerAccess, character_id: str) -> list[Offer]:
    """Returns what the player can ask for with that character. It is nothing if that is not one of theirs."""
    state = visible_state(view.state)
    character = state.characters.get(character_id)
    if not (player.takes_part and character and character.in_play and player.plays(character)):
        return []
    # Which fields a form has depends on the wounds in play, so it must not count a foe's.
    seen = replace(state, characters={each.id: each for each in state.living if player.sees(each)})
    cards = {id: CharacterCard(state, each, view.dates, {}) for id, each in seen.characters.items()}
    card = cards.pop(character_id)
    return offers_for(card, list(cards.values()), FormContext(view.campaign, seen, view.dates, {}))


def request_form(
    view: CampaignView, player: PlayerAccess, offer: Offer, data: QueryDict | None = None
) -> RequestForm:
    # A resend rolls the same dice for its amount, and the next request other ones.
    seed = f"{view.campaign.seed}:{player.id}:{data.get('number') if data else ''}"
    return RequestForm(offer, seed, data, initial={"number": player.requests_made})


def offers_html(view: CampaignView, player: PlayerAccess, id: str) -> str:
    if not (offers := offers_to(view, player, id)):
        return ""

    def render() -> str:
        ranks: dict[str, list[tuple[str, RequestForm]]] = {}
        for offer in offers:
            url = f"/p/{player.secret}/{id}/ask/{offer.key}/"
            ranks.setdefault(offer.rank, []).append((url, request_form(view, player, offer)))
        return render_to_string("play/taking_part.html#offers", {"offers": ranks})

    return memoized(("offers", player.secret, id), (offers, player), render)

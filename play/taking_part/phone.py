"""The parts of a player's page for taking part: the rolls asked of them, their requests, and what they can ask for."""

from dataclasses import replace

from django.http import QueryDict
from django.template.loader import render_to_string

from campaigns.rendering import render_compact
from characters.player_access import PlayerAccess
from play.campaign_view import CampaignView
from play.cards import CharacterCard
from play.forms.context import FormContext
from play.kept_html import kept_html
from play.taking_part.forms import RequestForm, RollForm
from play.taking_part.offers import Offer, offers_for
from play.taking_part.pending import pending_for
from rules.memo import memoized
from rules.visibility import visible_state


def pending_html(view: CampaignView, player: PlayerAccess) -> tuple[str, str]:
    """Returns the HTML of the rolls that are asked of the player, and that of their requests and the last outcome."""
    if not (pending := pending_for(view, player)):
        return "", ""

    def render() -> tuple[str, str]:
        home = f"/p/{player.secret}/"
        rolls = [
            (f"{home}roll/{each.waiting_id}/{each.question.key}/", RollForm(each.question), each)
            for each in pending.rolls
        ]
        context = {"pending": pending, "rolls": rolls, "home": home}
        return render_to_string("play/taking_part.html#rolls", context), render_to_string(
            "play/taking_part.html#requests", context
        )

    return memoized(("pending", player.secret), pending, render)


def offers_to(view: CampaignView, player: PlayerAccess, character_id: str) -> list[Offer]:
    """Returns what the player can ask for with the character, or nothing if the character is not theirs."""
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
    ranks: dict[str, list[str]] = {}
    for offer in offers:
        ranks.setdefault(offer.rank, []).append(_offer_html(view, player, id, offer))
    return kept_html("play/taking_part.html#offers", (player.secret, id), {"offers": ranks})


def _offer_html(view: CampaignView, player: PlayerAccess, id: str, offer: Offer) -> str:
    """Returns one offer's form. Forms are slow to render, and a change seldom alters more than one."""
    url = f"/p/{player.secret}/{id}/ask/{offer.key}/"

    def render() -> str:
        context = {"url": url, "form": request_form(view, player, offer)}
        return render_compact("play/taking_part.html#offer", context)

    return memoized(("offer", url), (offer, player.requests_made), render)

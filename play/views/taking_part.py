"""The views with which a player asks for something, takes a request back, or rolls.

They need no CSRF token, because they use no cookie: whoever has the secret in the address is the player.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from campaigns.requests import is_htmx
from characters.player_access import PlayerAccess
from play.campaign_view import CampaignView
from play.forms.context import FormContext
from play.taking_part.forms import RollForm
from play.taking_part.phone import offers_to, request_form
from play.views.phone import player_or_404
from rules.action_base import Action
from rules.actions.care import SetCare
from rules.errors import Refused
from waiting import answers, requests, store

# The page's script takes 208, Already Reported, for success if it was sending the request again.
STATUS_OF_REFUSAL: dict[type[Refused], int] = {requests.TooMany: 429, requests.AlreadySent: 208}


def for_a_player_who_takes_part(act: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a view to find its player by the link's secret, refuse one who only watches, and show any `Refused`."""

    @login_not_required
    @csrf_exempt
    @require_POST
    @wraps(act)
    def view(request: HttpRequest, secret: str, **parts: str) -> HttpResponse:
        campaign_view = CampaignView(player_or_404(secret).campaign)
        if not (player := campaign_view.players.get(secret)):
            raise Http404
        if not player.takes_part:
            return _refusal_response(
                request, player, "This link can only watch. Ask your GM to let you take part.", 403
            )
        try:
            return act(request, campaign_view, player, **parts)
        except Refused as refusal:
            return _refusal_response(request, player, refusal.message, 409)

    return view


@for_a_player_who_takes_part
def ask(request: HttpRequest, view: CampaignView, player: PlayerAccess, id: str, offer: str) -> HttpResponse:
    """Stores the player's request for one of the offers on their page."""
    offers = {each.key: each for each in offers_to(view, player, id)}
    if offer not in offers:
        raise Refused("You can no longer ask for that.")
    form = request_form(view, player, offers[offer], request.POST)
    if not form.is_valid():
        return _refusal_response(request, player, _first_error(form), form=form)
    try:
        action = _with_carers_skill(form.action, view)
        requests.make_request(view.campaign, player, id, action, form.summary, form.cleaned_data["number"])
    except Refused as refusal:
        status = STATUS_OF_REFUSAL.get(type(refusal), 422)
        return _refusal_response(request, player, refusal.message, status, form=form)
    return _success_response(request, player, id)


def _with_carers_skill(action: Action, view: CampaignView) -> Action:
    """Returns a care plan with the skill that the GM has for its carer, and any other action as it is."""
    if not isinstance(action, SetCare):
        return action
    care = view.state.characters[action.character].care
    if care.carer and care.carer == action.carer:
        return action.model_copy(update={"skill": care.skill})
    carers = FormContext(view.campaign, view.state, view.dates, {}).carers
    return action.model_copy(update={"skill": carers.skill_of(action.carer or "")})


@for_a_player_who_takes_part
def take_back(
    request: HttpRequest, view: CampaignView, player: PlayerAccess, waiting_id: str
) -> HttpResponse:
    requests.take_back(view.campaign, player, waiting_id)
    return _success_response(request, player)


@for_a_player_who_takes_part
def roll(
    request: HttpRequest, view: CampaignView, player: PlayerAccess, waiting_id: str, roll: str
) -> HttpResponse:
    """Records the player's answer to a roll that a waiting action asks of them."""
    waiting = store.find_open(view.campaign, waiting_id)
    form = RollForm(answers.open_question(view.campaign, waiting, roll, player.id), request.POST)
    if not form.is_valid():
        return _refusal_response(request, player, _first_error(form), roll_form=form)
    answers.answer(view.campaign, waiting_id, roll, form.typed, player.name, player.id)
    return _success_response(request, player)


def _first_error(form: forms.Form) -> str:
    name, errors = next(iter(form.errors.items()))
    is_one_of_several = (
        name in form.fields and len(form.visible_fields()) > 1 and not isinstance(form, RollForm)
    )
    return f"{form[name].label}: {errors[0]}" if is_one_of_several else str(errors[0])


def _success_response(request: HttpRequest, player: PlayerAccess, character_id: str = "") -> HttpResponse:
    """Returns 204 to the page's script, which is updated by its stream, or else a redirect to the player's page."""
    return (
        HttpResponse(status=204)
        if is_htmx(request)
        else redirect("phone", *filter(None, [player.secret, character_id]))
    )


def _refusal_response(
    request: HttpRequest, player: PlayerAccess, message: str, status: int = 422, **forms: Any
) -> HttpResponse:
    """Responds with the message alone for the page's script, or else with a page that has the form as it was sent."""
    if is_htmx(request):
        return HttpResponse(message, "text/plain; charset=utf-8", status)
    context = {"message": message, "secret": player.secret, "url": request.path, **forms}
    return HttpResponse(render_to_string("play/taking_part.html", context), status=status)

"""The views of the GM's pages: the board, a character, the journal and the party sheet."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST, require_safe

from campaigns import access
from campaigns.base_forms import OnceForm
from campaigns.models import Campaign
from campaigns.rendering import render_compact
from campaigns.requests import parse_number
from campaigns.secrets import new_secret
from characters import store as roster
from characters.forms import NotesForm
from journal import store
from journal.display import game_time_in_words
from play import screens
from play.campaign_view import CampaignView
from play.cards import cards_for_gm
from play.forms.fields import EffectsField
from play.injury_cards import injury_cards
from play.live.streams import page_stream_response
from play.live.viewers import GmViewer
from play.samples import SAMPLES, make_sample
from play.views.actions import action_form
from play.views.responses import render_dialog
from rules.actions.events import events_on_offer
from rules.actions.hits import Heal
from rules.memo import memoized
from rules.procedures.first_aid import Treat
from rules.visibility import visible_state

RETIRED_PER_PAGE = 12


def _live_page(request: HttpRequest, campaign: Campaign, screen: str, **context: Any) -> HttpResponse:
    """Renders the whole page around a screen's live fragment."""
    if not screens.exists(screen):
        raise Http404
    view = CampaignView(campaign)
    fragment = mark_safe(screens.render(view, screen))
    context |= {"campaign": campaign, "screen": screen, "version": view.version, "fragment": fragment}
    return render(request, f"play/{screen.partition('/')[0]}.html", context | {"key": new_secret()})


def board(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    return _live_page(request, campaign, "board", row_forms=_row_forms_html(campaign))


@require_safe
def row_forms(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Returns the rows' forms and the list of keyboard shortcuts, for an open board whose ruleset has changed."""
    return HttpResponse(_row_forms_html(access.campaign(request, campaign_id)))


def _row_forms_html(campaign: Campaign) -> str:
    """Returns the HTML of the forms that open in a row, and of the list of keyboard shortcuts."""
    state, home = store.current_state(campaign), campaign.get_absolute_url()
    hit, can_heal = screens.hit_action(state.ruleset), Heal.is_of_use(state)

    def html() -> str:
        types = {"hit": hit, "heal": "heal"} if can_heal else {"hit": hit}
        forms = [
            (
                name,
                action_form(campaign, type, QueryDict("character="), auto_id="hit_%s"),
                f"{home}do/{type}/",
            )
            for name, type in types.items()
        ]
        context = {
            "row_forms": forms,
            "buttons": screens.procedure_buttons(state),
            "can_heal": can_heal,
            "has_damage_types": hit == "damage" and state.ruleset.uses_charts,
            "has_first_aid": Treat.is_of_use(state),
            # The page's script adds the token, the key and the roster as a form is used.
            "csrf_token": "none",
        }
        return render_compact("play/row_forms.html", context)

    inputs = state.ruleset, state.settings, state.table_set, screens.who_rolls(campaign)
    return memoized(("row forms", campaign.pk), inputs, html)


def character(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    row = get_object_or_404(roster.present(campaign), key=id)
    screen = f"character/{id}/{request.GET.get('page', '')}/{request.GET.get('lasting', '')}"
    return _live_page(request, campaign, screen, row=row, notes_form=NotesForm.showing(row.gm_notes))


def journal(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    about, cursor = request.GET.get("about", ""), request.GET.get("before", "")
    rows = roster.in_play(campaign, also=[about] if about.isalnum() else []).order_by("order")
    characters = rows.values_list("key", "name")
    return _live_page(request, campaign, f"journal/{about}/{cursor}", characters=characters, about=about)


@require_safe
def healing(request: HttpRequest, campaign_id: str) -> HttpResponse:
    history = "all" if request.GET.get("history") == "all" else ""
    page = parse_number(request.GET.get("page", "")) or 1
    return _live_page(request, access.campaign(request, campaign_id), f"healing/{history}/{page}")


def stream(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Opens the event stream that keeps one of the GM's screens up to date."""
    campaign, screen = access.campaign(request, campaign_id), request.GET.get("screen", "")
    if not screens.exists(screen):
        raise Http404
    return page_stream_response(request, GmViewer(campaign.id, request.session.session_key or "", screen))


def menu(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    """Shows the menu of actions for one character. Fetching it on demand keeps the board's rows small."""
    view = CampaignView(access.campaign(request, campaign_id))
    card = next((card for card in cards_for_gm(view.state, view.dates) if card.character.id == id), None)
    if card is None:
        raise Http404
    context = {
        "card": card,
        "version": view.version,
        "has_events": bool(events_on_offer(view.state)),
        "key": new_secret(),
    }
    return render_dialog(request, view.campaign, "play/menu.html", **context)


def retired(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Lists a page of retired characters."""
    campaign = access.campaign(request, campaign_id)
    rows = roster.present(campaign).filter(retired=True).order_by("-kind", "-order")
    start = parse_number(request.GET.get("after", "")) or 0
    found = list(rows.only("key", "name", "kind", "dead")[start : start + RETIRED_PER_PAGE + 1])
    more = start + RETIRED_PER_PAGE if len(found) > RETIRED_PER_PAGE else None
    context = {"retired": found[:RETIRED_PER_PAGE], "more": more, "key": new_secret()}
    return render_dialog(request, campaign, "play/retired.html", **context)


def party_sheet(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Shows the party's status for printing, without hidden wounds."""
    view = CampaignView(access.campaign(request, campaign_id))
    party = [
        card for card in cards_for_gm(visible_state(view.state), view.dates) if card.character.kind == "party"
    ]
    context = {
        "campaign": view.campaign,
        "party": [(card, injury_cards(card, on_paper=True)) for card in party],
        "when": game_time_in_words(view.state.now, view.dates),
    }
    return render(request, "play/party_sheet.html", context)


@require_POST
def start_sample(request: HttpRequest) -> HttpResponse:
    system = request.POST.get("system", "")
    if system not in SAMPLES:
        raise Http404
    done = OnceForm().once(request, lambda: make_sample(access.account(request), system).id)
    return redirect("board", done.made)


@require_POST
def preview_effects(request: HttpRequest) -> HttpResponse:
    """Shows which of the effects typed into a box will apply automatically, and which only remind."""
    typed = next((text for name, text in request.POST.items() if name != "csrfmiddlewaretoken"), "")
    try:
        effects = EffectsField(required=False).clean(typed)
    except ValidationError as error:
        return render(request, "play/effects.html", {"problem": error.messages[0]})
    automatic, reminders = ([e for e in effects if e.is_automatic == wanted] for wanted in (True, False))
    return render(request, "play/effects.html", {"automatic": automatic, "reminders": reminders})

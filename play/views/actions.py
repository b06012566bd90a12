"""The views that play an action from its form or a one-tap button, and that undo and redo."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.html import format_html_join
from django.views.decorators.http import require_POST

from calendars.dates import dates_of
from campaigns import access
from campaigns.base_forms import OnceForm, result_of_earlier_submit
from campaigns.models import Campaign
from journal import reading, store, undo
from journal.errors import NoChangeLeft, WouldReveal
from journal.perform import Credit, perform_once
from journal.writing import Once
from play.campaign_view import CampaignView
from play.forms import form_class
from play.forms.base import SUBJECTS, ActionForm
from play.forms.context import FormContext
from play.taking_part.board import summary_of
from play.views.responses import render_dialog, report_change, report_entry, report_text, report_waiting
from rules.actions import ACTIONS
from rules.errors import Refused
from waiting import decisions
from waiting import store as waiting_store
from waiting.models import WaitingAction


def act(request: HttpRequest, campaign_id: str, type: str) -> HttpResponse:
    """Plays the action if its form is complete, and otherwise shows the form."""
    campaign = access.campaign(request, campaign_id)
    if type == "change_ruleset":
        return redirect("edit_ruleset", campaign.id)
    in_row = "in_row" in request.POST
    form = action_form(
        campaign, type, request.GET, posted_data(request), auto_id="hit_%s" if in_row else "act_%s"
    )
    is_ready = form.is_bound and form.is_ready()
    may_wait = is_ready and (form.dice.asks_players or bool(CampaignView(campaign).waiting))
    # A retry can be invalid, or take another way, because the first try was stored, as when it retired a foe.
    if (
        form.is_bound
        and (may_wait or not is_ready)
        and (made := result_of_earlier_submit(request)) is not None
    ):
        if not made:
            return report_text(request, campaign, "That had already been entered.")
        return report_entry(request, campaign, reading.find_entry(campaign, made), repeated=True)
    if is_ready:
        try:
            return _carry_out(request, form, may_wait)
        except Refused as refusal:
            if isinstance(refusal, waiting_store.NothingToDo) and "tap" in request.POST:
                return report_text(request, campaign, refusal.message)
            form.show_refusal(refusal)
    return render_dialog(
        request, campaign, "play/form.html", form=form, url=_form_url(request), in_row=in_row
    )


def _carry_out(request: HttpRequest, form: ActionForm, may_wait: bool) -> HttpResponse:
    """Plays the form's action or stores it as a waiting one, approving any player's request that the address names."""
    campaign, action, gm = form.context.campaign, form.action, access.account(request).username
    request_id = request.GET.get("request")
    asked = decisions.approved(campaign, request_id, gm, action) if request_id else None
    once: Once = partial(form.once, request)
    waiting = may_wait and decisions.as_waiting(
        campaign, gm, action, summary_of(form), asked, form.dice.asks_players
    )
    if waiting:
        once(partial(_start_waiting, campaign, waiting, action.version))
        return report_waiting(request, campaign, waiting.id)
    if asked:
        once = waiting_store.landing(campaign, asked, once)
    credit = Credit(gm, asked.asked_by if asked else "")
    entry, repeated = perform_once(once, campaign, credit, action, form.context.table_set)
    if asked:
        waiting_store.land_the_next(campaign)
    return report_entry(request, campaign, entry, repeated, "" if repeated else form.working)


def _start_waiting(campaign: Campaign, waiting: WaitingAction, version: int | None) -> str:
    """Saves the waiting action. Returns "" in place of an entry's id, because it has made no entry yet."""
    waiting_store.save(campaign, waiting, version)
    return ""


def action_form(
    campaign: Campaign, type: str, query: QueryDict, data: QueryDict | None = None, auto_id: str = "act_%s"
) -> ActionForm:
    """Returns the form for that type of action, filled in from `query`. Raises Http404 if there is none."""
    if type not in ACTIONS or not ACTIONS[type].is_of_use(campaign.empty_state()):
        raise Http404
    about = {name: query.getlist(name) if name in ("characters", "tags") else query[name] for name in query}
    about |= {name: data[name] for name in SUBJECTS if data and name in data and name in about}
    state, named = store.current_state(campaign), str(about.get("character", ""))
    if named.isalnum() and named not in state.characters:
        state = store.load(campaign, also=[named])
    context = FormContext(campaign, state, dates_of(campaign), about)
    return form_class(type)(ACTIONS[type], context, data, auto_id=auto_id)


def posted_data(request: HttpRequest) -> QueryDict | None:
    """Returns what was posted, with the values that a one-tap button carries in its address."""
    if request.method != "POST":
        return None
    data = request.POST.copy()
    if "tap" in data:
        data.update(request.GET)
    return data


def _form_url(request: HttpRequest) -> str:
    """Returns the address to post the form to: this one, less the values that are now in its fields."""
    query = request.GET.copy()
    # A request's values stay, because a form for care counts what differs from its first values.
    for name in () if "request" in query else query.keys() - {*SUBJECTS, "back"}:
        del query[name]
    return f"{request.path}?{query.urlencode()}"


def table_rows(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Returns the options of a form's list of rows, for the table that the GM has just picked."""
    campaign = access.campaign(request, campaign_id)
    context = FormContext(campaign, store.current_state(campaign), dates_of(campaign), {})
    choices = [("", "—"), *context.row_choices(request.GET.get("rows_from", ""))]
    return HttpResponse(format_html_join("", '<option value="{}">{}</option>', choices))


@require_POST
def undo_or_redo(request: HttpRequest, campaign_id: str, version: int, verb: str) -> HttpResponse:
    """Undoes or redoes a change, unless the campaign has changed since the page showed `version`."""
    campaign, form = access.campaign(request, campaign_id), OnceForm(request.POST)
    step, done, opposite = (undo.undo, "Undone", "redo") if verb == "undo" else (undo.redo, "Redone", "undo")
    go_ahead = request.POST.get("go_ahead")
    if verb == "undo" and not go_ahead and (question := _ask_what_to_undo(request, campaign, form)):
        return question
    try:
        change = step(campaign, version, go_ahead == "on", partial(form.once, request))
    except NoChangeLeft as refusal:
        # A key that is pressed once too often must not hold up the actions typed after it.
        return report_text(request, campaign, refusal.message)
    except Refused as refusal:
        context = {"verb": verb, "refusal": refusal, "can_go_ahead": isinstance(refusal, WouldReveal)}
        return render_dialog(request, campaign, "play/refusal.html", form=form, **context)
    store.refresh(campaign)
    return report_change(request, campaign, version + 1, opposite, text=f"{done}: {change.summary}.")


def _ask_what_to_undo(request: HttpRequest, campaign: Campaign, form: OnceForm) -> HttpResponse | None:
    """Returns a question if a GM's latest action is still waiting, since undo would take back the one before it."""
    waiting = [each for each in CampaignView(campaign).waiting if each.is_open and each.gm]
    latest = max(waiting, key=lambda each: each.accepted, default=None)
    if latest and (change := undo.next_to_undo(campaign)) and change.at < latest.accepted:
        return render_dialog(
            request, campaign, "play/undo_which.html", form=form, waiting=latest, change=change
        )
    return None

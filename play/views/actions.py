"""Playing an action from its form, or from a button that carries the form's values in its address."""

from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from calendars.dates import dates_of
from campaigns import access
from campaigns.base_forms import OnceForm, made_earlier
from campaigns.models import Campaign
from journal import reading, store, undo
from journal.display import EntryDisplay, hidden_in
from journal.errors import WouldReveal
from journal.perform import perform_once
from play.forms import form_class
from play.forms.base import SUBJECTS, ActionForm
from play.forms.context import FormContext
from play.views.responses import done, show
from rules.actions import ACTIONS
from rules.errors import Refused
from rules.events import EventKind


def act(request: HttpRequest, campaign_id: str, type: str) -> HttpResponse:
    campaign = access.campaign(request, campaign_id)
    in_row = "in_row" in request.POST
    form = action_form(campaign, type, request.GET, _sent(request), auto_id="hit_%s" if in_row else "act_%s")
    if form.is_bound and form.is_ready():
        try:
            return _play(request, campaign, form)
        except Refused as refusal:
            form.refuse(refusal)
    elif form.is_bound and (entry := made_earlier(request)):
        # A retry's form can be invalid because the first try was stored, as when it retired a foe.
        return _report(request, campaign, form, reading.line(campaign, entry), repeated=True)
    return show(request, campaign, "play/form.html", form=form, url=_form_url(request), in_row=in_row)


def action_form(
    campaign: Campaign, type: str, query: QueryDict, data: QueryDict | None = None, auto_id: str = "act_%s"
) -> ActionForm:
    if type not in ACTIONS or ACTIONS[type].system not in (None, campaign.system):
        raise Http404
    about = {name: query.getlist(name) if name == "characters" else query[name] for name in query}
    about |= {name: data[name] for name in SUBJECTS if data and name in data and name in about}
    state, named = store.present(campaign), str(about.get("character", ""))
    if named.isalnum() and named not in state.characters:
        state = store.load(campaign, also=[named])
    return form_class(type)(
        ACTIONS[type], FormContext(campaign, state, dates_of(campaign), about), data, auto_id=auto_id
    )


def _sent(request: HttpRequest) -> QueryDict | None:
    if request.method != "POST":
        return None
    data = request.POST.copy()
    if "tap" in data:
        data.update(request.GET)
    return data


def _form_url(request: HttpRequest) -> str:
    """Keeps what the form is about, and drops the values that are now in its fields."""
    query = request.GET.copy()
    for name in query.keys() - {*SUBJECTS, "back"}:
        del query[name]
    return f"{request.path}?{query.urlencode()}"


def _play(request: HttpRequest, campaign: Campaign, form: ActionForm) -> HttpResponse:
    author = access.account(request)
    line, repeated = perform_once(
        partial(form.once, request), campaign, author, form.action, form.context.table_set
    )
    return _report(request, campaign, form, line, repeated)


def _report(
    request: HttpRequest, campaign: Campaign, form: ActionForm, line: reading.JournalEntry, repeated: bool
) -> HttpResponse:
    entry_display = EntryDisplay(
        line, form.context.dates, most=200, hidden=hidden_in(store.present(campaign))
    )
    made = line.revision.entry.number
    return done(
        request, campaign, entry_display, made=made, repeated=repeated, **_names(campaign, form, line)
    )


def _names(campaign: Campaign, form: ActionForm, line: reading.JournalEntry) -> dict[str, Any]:
    """Names to offer for a new wound that has only its severity and place."""
    wounds = [event.wound for event in line.events if event.kind == EventKind.WOUNDED]
    if len(wounds) != 1 or campaign.system != "severity":
        return {}
    context = FormContext(campaign, store.present(campaign), form.context.dates, {"wound": wounds[0]})
    context.table_set = form.context.table_set
    return {
        "wound": wounds[0],
        "names": [] if context.wound and context.wound.renamed else context.wound_names(),
    }


@require_POST
def turn(request: HttpRequest, campaign_id: str, version: int, way: str) -> HttpResponse:
    """Undo or redo, from a page that showed that `version`."""
    campaign, step = access.campaign(request, campaign_id), undo.undo if way == "undo" else undo.redo
    form = OnceForm(request.POST)
    try:
        summary = step(campaign, version, "go_ahead" in request.POST, partial(form.once, request)).summary
    except Refused as refusal:
        context = {
            "way": way,
            "refusal": refusal,
            "can_go_ahead": isinstance(refusal, WouldReveal),
            "form": form,
        }
        return show(request, campaign, "play/turn.html", **context)
    campaign.refresh_from_db()
    did, opposite = ("Undone", "redo") if way == "undo" else ("Redone", "undo")
    return done(request, campaign, f"{did}: {summary}.", made=version + 1, way=opposite)

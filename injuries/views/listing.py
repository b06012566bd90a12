"""The list of tables, and the buttons on it."""

from collections import Counter
from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.fields import OnceForm
from injuries.forms import SourceForm
from injuries.models import WoundTable
from injuries.tables import drafting, picks
from injuries.tables.bookcase import Bookcase
from injuries.views.pages import page, reporting


class Listed(NamedTuple):
    table: WoundTable
    kept: bool
    used: bool
    usual: bool
    # Another table from the same source has its name.
    has_a_twin: bool


def tables(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    bookcase = Bookcase.open(request, campaign_id)
    shelf = bookcase.shelf()
    used = {pick.key for pick in shelf.picked}
    groups: dict[str, list[Listed]] = {
        name: [] for name in ("In play", "Drafts", "Published", "Built in", "Retired")
    }
    names = Counter((table.name, table.source) for table in bookcase.tables.values())
    for key, table in bookcase.tables.items():
        usual = key in used and picks.is_usual(shelf, key)
        listed = Listed(table, bookcase.keeps(table), key in used, usual, names[table.name, table.source] > 1)
        if listed.kept or listed.used or not table.retired:
            groups[_group(listed)].append(listed)
    forms = {"once": OnceForm(auto_id=False), "form": SourceForm()}
    return page(request, bookcase, "tables.html", groups=groups.items(), **forms)


@require_POST
def start(request: HttpRequest, campaign_id: str | None = None) -> HttpResponse:
    bookcase = Bookcase.open_to_change(request, campaign_id)
    done = OnceForm().once(request, lambda: drafting.start(bookcase).key)
    return redirect(bookcase.url("edit_table", done.made))


@require_POST
def copy(request: HttpRequest, key: str, number: int, campaign_id: str | None = None) -> HttpResponse:
    bookcase = Bookcase.open_to_change(request, campaign_id)
    done = OnceForm().once(request, lambda: drafting.copy(bookcase, key, number).key)
    return redirect(bookcase.url("edit_table", done.made))


@require_POST
def use(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    bookcase, how = Bookcase.open(request, campaign_id), request.POST.get("use")
    with reporting(request):
        picks.use(bookcase, key, picked=how != "no", for_everyone=how == "everyone")
        messages.success(request, f"{bookcase.tables[key].name} is {'out of' if how == 'no' else 'in'} play.")
    return redirect(bookcase.url())


@require_POST
def retire(request: HttpRequest, key: str, campaign_id: str | None = None) -> HttpResponse:
    bookcase, retired = Bookcase.open_to_change(request, campaign_id), request.POST.get("retired") != "no"
    with reporting(request):
        table = drafting.retire(bookcase, key, retired)
        fate = "back" if not retired else "retired" if table.version else "deleted"
        messages.success(request, f"{table.name} is {fate}.")
    return redirect(bookcase.url())


def _group(listed: Listed) -> str:
    if listed.used:
        return "In play"
    if listed.table.retired:
        return "Retired"
    if listed.table.source == "built-in":
        return "Built in"
    return "Published" if listed.table.version else "Drafts"
